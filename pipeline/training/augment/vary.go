package augment

import (
	"bayan/models/body"
)

// These are standard deviations. They were chosen by how well the encoder then knew strangers.
const (
	handTurn = 0.12 // radians
	headMove = 0.05 // shoulder widths
	curling  = 0.15
)

// Vary returns a motion in a number of postures, as another signer before another camera might
// make it.
func Vary(d Dice, m body.Motion, frames int) body.Motion {
	m = retime(d, m, frames)
	both, turn := d.point(0.07), d.point(handTurn)
	yaw := d.normal(0.25)
	turn.Y += yaw
	both.X -= 0.5 * yaw
	vigour := d.factor(0.2)
	head := d.point(headMove).Flat().Add(body.Point{Y: d.normal(0.04)})
	nod := d.point(headMove).Flat()
	for _, s := range body.Sides {
		var centre body.Point
		for i := range m {
			centre = centre.Add(m[i].Hands[s][body.HandWrist].Scale(1 / float32(len(m))))
		}
		if centre.Y > 1.1 {
			fidget(d, m, s)
			continue
		}
		// A hand at the face goes where the face does.
		shift := both.Add(d.point(0.05)).Flat().Toward(head, 0.6*clamp(0.5-2*centre.Y))
		elbow, drift := d.point(0.15).Flat(), d.point(0.05).Flat()
		style := newStyle(d, turn)
		for i := range m {
			progress := float32(i) / float32(len(m))
			wrist := m[i].Hands[s][body.HandWrist]
			raised := clamp((1.2 - wrist.Y) / 0.4) // A resting hand stays at rest.
			moved := centre.Toward(wrist, vigour).Add(shift).Add(drift.Scale(2*progress - 1))
			style.apply(&m[i].Hands[s], wrist.Toward(moved, raised), progress)
			m[i].Elbows[s] = m[i].Elbows[s].Add(elbow)
		}
		mistrack(d, m, s)
	}
	right, down := camera(d)
	for i := range m {
		m[i].Nose = m[i].Nose.Add(head).Add(nod.Scale(float32(i)/float32(len(m)) - 0.5))
		m[i] = m[i].Map(func(p body.Point) body.Point {
			return body.Point{X: right.X*p.X + down.X*p.Y, Y: right.Y*p.X + down.Y*p.Y, Z: p.Z}
		})
	}
	return m
}

// camera returns where the picture's axes go for a signer of another build, seen from elsewhere.
func camera(d Dice) (right, down body.Point) {
	const stretch = 0.1
	tilt := d.normal(0.08)
	right = body.Point{X: 1 + d.normal(stretch), Y: d.normal(0.04)}.Turn(tilt)
	down = body.Point{X: d.normal(0.06), Y: 1 + d.normal(stretch)}.Turn(tilt)
	return right, down
}

// fidget sometimes leaves an idle hand on a lap or a counter, where it is half in view.
func fidget(d Dice, m body.Motion, s body.Side) {
	if !d.Chance(0.15) {
		return
	}
	at := body.Point{X: body.Resting.Shoulders[s].X * d.Between(0.2, 1.3), Y: d.Between(0.85, 1.15)}
	hand := relaxed(d, s).At(at)
	if d.Chance(0.3) {
		hand = body.Hand{}.At(at)
	}
	for i := range m {
		m[i].Hands[s] = hand.At(at.Add(d.point(0.005).Flat()))
	}
}

// mistrack adds a tracker's faults: points that tremble, and a hand that is lost or misread for a while.
func mistrack(d Dice, m body.Motion, s body.Side) {
	tremor := 0.02 * d.Float32()
	for i := range m {
		if h := &m[i].Hands[s]; h.Found() {
			for finger := body.ThumbBase; finger < body.HandPoints; finger += 4 {
				slip := body.Point{X: d.within(tremor), Y: d.within(tremor), Z: d.within(2 * tremor)}
				for joint := range 4 {
					h[finger+joint] = h[finger+joint].Add(slip.Scale(float32(1 + joint)))
				}
			}
		}
	}
	touching := middle(m).Hands[0][9].Distance(middle(m).Hands[1][9]) < 0.3
	if !d.Chance(0.14) && !(touching && d.Chance(0.25)) {
		return
	}
	first := d.IntN(len(m))
	stale := m[first].Hands[s]
	if d.Chance(0.5) && stale.Found() {
		stale = anyPosture(d).Hands[body.Right]
		if s == body.Left {
			stale = mirrorHand(stale)
		}
	}
	for i := first; i < min(first+1+d.IntN(len(m)/2+1), len(m)); i++ {
		m[i].Hands[s] = stale.At(m[i].Hands[s][body.HandWrist])
	}
}

// style is one signer's way with one hand.
type style struct {
	first, last rotation                    // of the whole hand, at the start and the end
	bones       [body.HandPoints]body.Point // added to each bone, in its own lengths
	curl        [5]float32                  // of each finger, toward straight or bent
	size, depth float32
	unseen      bool
}

func newStyle(d Dice, turn body.Point) *style {
	turn = turn.Add(d.point(handTurn))
	twist := d.point(0.1)
	s := &style{
		first:  rotate(turn.Sub(twist)),
		last:   rotate(turn.Add(twist)),
		size:   1 + d.normal(0.1),
		depth:  0.9 + d.normal(0.35),
		unseen: d.Chance(0.02),
	}
	for i := range s.bones {
		s.bones[i] = d.point(0.16)
		if body.Parent(i) == body.HandWrist {
			s.bones[i] = s.bones[i].Scale(0.3)
		}
	}
	all := d.normal(curling)
	for i := range s.curl {
		s.curl[i] = all + d.normal(curling)
	}
	return s
}

func (s *style) apply(h *body.Hand, wrist body.Point, progress float32) {
	if !h.Found() || s.unseen {
		*h = body.Hand{}.At(wrist)
		return
	}
	var turn rotation
	for i := range turn {
		turn[i] = s.first[i].Toward(s.last[i], progress).Scale(s.size)
	}
	old := *h
	h[body.HandWrist] = wrist
	for finger, curl := range s.curl {
		root := body.ThumbBase + 4*finger
		outward := old[root].Sub(old[body.HandWrist]).Unit()
		for i := root; i < root+4; i++ {
			parent := body.Parent(i)
			bone := old[i].Sub(old[parent])
			length := bone.Length()
			if i > root {
				bone = bone.Toward(outward.Scale(length), curl).Unit().Scale(length)
			}
			bone = turn.apply(bone.Add(s.bones[i].Scale(length)))
			bone.Z *= s.depth
			h[i] = h[parent].Add(bone)
		}
	}
}
