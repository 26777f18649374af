package learn

import (
	"math"
	"slices"

	"bayan/models/body"
)

// retime returns a take at another pace, cut as another clip or a live camera might cut it.
func retime(d dice, m body.Motion, frames int) body.Motion {
	// Up to a fifth of a sign goes from each end, and no more than that from a sentence.
	crop := 0.2 * min(float32(len(m)), 2*body.Rate)
	from, to := int(max(0, d.within(crop)+crop/4)*0.8), int(max(0, d.within(crop)+crop/4)*0.8)
	m = m[from : len(m)-to]
	// Published clips are often trimmed to the sign, where a camera sees the hands rise and fall.
	if d.chance(0.4) {
		rise := visible(body.Lowering(m[0], 4+d.IntN(6)))
		slices.Reverse(rise)
		m = append(rise, m...)
	}
	if d.chance(0.4) {
		m = slices.Concat(m, visible(body.Lowering(m[len(m)-1], 4+d.IntN(6))))
	}
	slow, quick := d.within(0.2), d.within(0.07)
	out := make(body.Motion, frames)
	for i := range out {
		t := float32(i) / float32(frames-1)
		out[i] = m.At(t + slow*sin(math.Pi*t) + quick*sin(2*math.Pi*t))
	}
	return out
}

// visible cuts a lowering where the segmenter would.
func visible(m body.Motion) body.Motion {
	return slices.DeleteFunc(m, func(p body.Posture) bool {
		return min(p.Hands[body.Left][body.HandWrist].Y, p.Hands[body.Right][body.HandWrist].Y) > 1
	})
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// vary changes a motion, in place, as another signer before another camera might.
func vary(d dice, m body.Motion) body.Motion {
	const stretch = 0.1
	tilt := d.normal(0.08)
	right := body.Point{X: 1 + d.normal(stretch), Y: d.normal(0.04)}.Turn(tilt)
	down := body.Point{X: d.normal(0.06), Y: 1 + d.normal(stretch)}.Turn(tilt)
	camera := func(p body.Point) body.Point { return right.Scale(p.X).Add(down.Scale(p.Y)).Add(body.Point{Z: p.Z}) }

	head, both, turn := d.point(0.04).Flat(), d.point(0.07), d.point(0.15)
	vigour := float32(math.Exp(float64(d.normal(0.2))))
	for _, s := range body.Sides {
		var centre body.Point
		for i := range m {
			centre = centre.Add(m[i].Hands[s][body.HandWrist].Scale(1 / float32(len(m))))
		}
		shift, elbow := both.Add(d.point(0.05)).Flat(), d.point(0.1).Flat()
		drift := d.point(0.05).Flat()
		style := newStyle(d, turn)
		for i := range m {
			wrist := m[i].Hands[s][body.HandWrist]
			raised := min(max((1.2-wrist.Y)/0.4, 0), 1) // a resting hand stays at rest
			moved := centre.Toward(wrist, vigour).Add(shift).Add(drift.Scale(2*float32(i)/float32(len(m)) - 1))
			style.apply(&m[i].Hands[s], wrist.Toward(moved, raised), float32(i)/float32(len(m)))
			m[i].Elbows[s] = m[i].Elbows[s].Add(elbow)
		}
	}
	for i := range m {
		m[i].Nose = m[i].Nose.Add(head)
		m[i] = m[i].Map(camera)
	}
	return m
}

// style is one signer's way with one hand.
type style struct {
	first, last rotation                    // of the whole hand, at the start and the end
	bones       [body.HandPoints]body.Point // added to each bone, in its own lengths
	curl        [5]float32                  // of each finger, toward straight or bent
	size, depth float32
	unseen      bool
}

func newStyle(d dice, turn body.Point) *style {
	turn = turn.Add(d.point(0.15))
	twist := d.point(0.1)
	s := &style{
		first: rotate(turn.Sub(twist)), last: rotate(turn.Add(twist)),
		size: 1 + d.normal(0.1), depth: 1 + d.normal(0.2), unseen: d.chance(0.03),
	}
	for i := range s.bones {
		s.bones[i] = d.point(0.12)
		if body.Parent(i) == body.HandWrist {
			s.bones[i] = s.bones[i].Scale(0.3)
		}
	}
	all := d.normal(0.15)
	for i := range s.curl {
		s.curl[i] = all + d.normal(0.15)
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
		turn[i] = s.first[i].Toward(s.last[i], progress)
	}
	old := *h
	h[body.HandWrist] = wrist
	for i := 1; i < body.HandPoints; i++ {
		parent := body.Parent(i)
		bone := old[i].Sub(old[parent])
		length := bone.Length()
		if parent != body.HandWrist {
			root := (i-1)/4*4 + 1
			straight := old[root].Sub(old[body.HandWrist]).Unit().Scale(length)
			bone = bone.Toward(straight, s.curl[(i-1)/4]).Unit().Scale(length)
		}
		bone = bone.Add(s.bones[i].Scale(length))
		bone.Z *= s.depth
		h[i] = h[parent].Add(turn.apply(bone).Scale(s.size))
	}
}

// rotation is where the three axes go.
type rotation [3]body.Point

// rotate returns the rotation about an axis, by the axis's length in radians.
func rotate(axis body.Point) (r rotation) {
	s, c := math.Sincos(float64(axis.Length()))
	k := axis.Unit()
	for i, v := range [3]body.Point{{X: 1}, {Y: 1}, {Z: 1}} {
		r[i] = v.Scale(float32(c)).Add(k.Cross(v).Scale(float32(s))).Add(k.Scale(k.Dot(v) * float32(1-c)))
	}
	return r
}

func (r *rotation) apply(p body.Point) body.Point {
	return r[0].Scale(p.X).Add(r[1].Scale(p.Y)).Add(r[2].Scale(p.Z))
}
