package augment

import (
	"math"

	"bayan/models/body"
)

// design is an invented sign, as its hand shape, place, direction and movement, and what the other
// hand does.
type design struct {
	shapes   [2]handshape // at the start and the end
	place    place
	contact  int // the joint of the hand that is at the place
	attitude rotation

	rhythm            rhythm
	path              body.Point // from the start to the end
	arc               float32    // how far the path bows, over its length
	twist             body.Point // how the hand turns on its way, about its own axes
	waver             body.Point // a quick to and fro on the way
	arrives, together bool
	flutter           bool // the fingers wiggle

	other      support
	otherShape handshape
	otherAim   rotation
}

// rhythm is how a movement unfolds.
type rhythm int

const (
	once rhythm = iota
	repeated
	circling
)

// support is what the other hand does.
type support int

const (
	idle support = iota
	mirroring
	alternating
	base // It is still, and the leading hand acts on it.
)

// place is a point of the signing space. Signers agree closely on places on the face, and loosely
// on those in the air.
type place struct {
	at    body.Point
	slack float32
}

func anyPlace(d Dice, other support) place {
	nose := body.Resting.Nose
	switch roll := d.Float32(); {
	case other == base:
		return place{body.Point{X: d.normal(0.12) - 0.05, Y: d.Between(0, 0.55)}, 0.13}
	case roll < 0.4 && other == idle || roll < 0.15:
		return place{nose.Add(body.Point{X: d.Between(-0.4, 0.03), Y: d.Between(-0.4, 0.4)}), 0.02}
	case roll < 0.6 && other == idle:
		return place{body.Point{X: d.Between(-0.45, 0.35), Y: d.Between(-0.1, 0.6)}, 0.05}
	case other == idle:
		return place{body.Point{X: d.Between(-1, -0.15), Y: d.Between(-0.7, 0.55)}, 0.13}
	}
	return place{body.Point{X: -max(d.Between(-0.3, 0.7), 0.03), Y: d.Between(-0.3, 0.6)}, 0.08}
}

// anyAttitude returns a way in which an arm can hold its hand at a place.
func anyAttitude(d Dice, at body.Point) rotation {
	forearm := at.Sub(body.Point{X: -0.65, Y: 0.7})
	forearm.Z = -d.Between(0.2, 1) * clamp(at.Y+0.7)
	along := forearm.Unit().Add(d.point(0.42))
	palmOut := aiming(along, body.Point{X: 1, Y: 0.3, Z: -0.1})
	return palmOut.after(rotate(body.Point{Y: -min(max(1.4+d.normal(1), -0.4), 3.5)}))
}

func anyDesign(d Dice) design {
	s := design{other: Pick(d, []support{idle, idle, idle, idle, idle, mirroring, mirroring, alternating, base, base})}
	s.shapes[0] = anyHandshape(d)
	s.place = anyPlace(d, s.other)
	s.contact = Pick(d, []int{8, 8, 8, 12, 4, body.MiddleKnuckle})
	s.attitude = anyAttitude(d, s.place.at)
	s.newMovement(d)
	s.newSupport(d)
	return s
}

func (s *design) newSupport(d Dice) {
	s.otherShape = Pick(d, []handshape{
		s.shapes[0], {fingers: [4]flexion{straight, straight, straight, straight}, thumb: thumbBeside}, anyHandshape(d),
	})
	s.together = d.Chance(0.2)
	s.otherAim = anyAttitude(d, body.Point{Y: 0.6})
}

func (s *design) newMovement(d Dice) {
	s.rhythm = Pick(d, []rhythm{once, once, once, once, once, repeated, repeated, repeated, circling})
	s.shapes[1], s.path, s.arc, s.twist, s.waver = s.shapes[0], body.Point{}, 0, body.Point{}, body.Point{}
	if d.Chance(0.75) || s.rhythm == circling {
		axis := Pick(d, []body.Point{{X: 1}, {X: -1}, {X: -1}, {Y: 1}, {Y: 1}, {Y: -1}, d.direction(), d.direction()})
		length := d.Between(0.2, 0.8)
		if s.rhythm != once {
			length = d.Between(0.08, 0.4)
		}
		s.path = axis.Add(d.point(0.2).Flat()).Scale(length)
		if d.Chance(0.3) {
			s.arc = d.within(0.5)
		}
	}
	if d.Chance(0.3) {
		axis := Pick(d, []body.Point{{X: 1}, {Y: 1.5}, {Z: 0.7}})
		s.twist = axis.Scale(d.Between(0.6, 1.3) * Pick(d, []float32{-1, 1}))
	}
	if d.Chance(0.22) {
		s.shapes[1] = s.shapes[0].changed(d)
	}
	if s.rhythm == once && d.Chance(0.07) {
		s.waver = d.direction().Scale(0.08)
	}
	s.flutter = d.Chance(0.04)
	s.arrives = d.Chance(0.4)
}

// neighbour returns a design that differs from this one in one respect.
func (s design) neighbour(d Dice) design {
	for {
		n := s
		switch d.IntN(7) {
		case 0, 1, 2:
			n.shapes[0] = anyHandshape(d)
			n.shapes[1] = n.shapes[0]
			if s.shapes[0] != s.shapes[1] {
				n.shapes[1] = n.shapes[0].changed(d)
			}
			if n.shapes[0].fingers != s.shapes[0].fingers {
				return n
			}
		case 3:
			n.place = anyPlace(d, s.other)
			if n.place.at.Distance(s.place.at) > 0.25+2*(n.place.slack+s.place.slack) {
				return n
			}
		case 4:
			n.attitude = anyAttitude(d, s.place.at)
			if min(n.attitude[1].Dot(s.attitude[1]), n.attitude[2].Dot(s.attitude[2])) < 0.2 {
				return n
			}
		case 5:
			n.newMovement(d)
			if n.path.Distance(s.path) > 0.35 || n.twist.Sub(s.twist).Length() > 0.9 || n.shapes[1] != s.shapes[1] {
				return n
			}
		default:
			n.other = support(d.IntN(int(base) + 1))
			if (n.other == idle) != (s.other == idle) {
				return n
			}
		}
	}
}

// perform returns one signer's take.
func (s design) perform(d Dice) body.Motion {
	seconds, cycles := d.Between(0.5, 1.2), float32(1)
	if s.rhythm != once {
		cycles = Pick(d, []float32{1.5, 1.5, 2, 2, 2.5, 3, 3.5})
		seconds = cycles * d.Between(0.3, 0.6)
	}
	before, after := d.Between(0, 0.25), d.Between(0, 0.55) // the holds, as shares of the take
	origin := s.place.at.Add(d.point(s.place.slack).Flat())
	size := d.factor(0.25)
	swing := d.Between(0, 2) // how far the wrist bends along the path
	path := s.path.Scale(size).Turn(d.normal(0.2))
	twist := s.twist.Scale(d.factor(0.25)).Add(d.point(0.1))
	attitude := rotate(d.point(0.15)).after(s.attitude)
	first, last := s.shapes[0].build(d), s.shapes[1].build(d)
	if s.place.slack > 0.05 {
		origin = origin.Sub(path.Scale(0.5))
	} else if s.arrives {
		origin = origin.Sub(path)
	}

	// leading returns the leading hand at a time from 0 to 1.
	leading := func(t, lag float32) body.Hand {
		angle := 2 * math.Pi * (cycles*t + lag)
		progress := (1 - cos(angle)) / 2
		bow := 4 * s.arc * progress * (1 - progress)
		switch s.rhythm {
		case once:
			progress = ease((t - before) / (1 - before - after))
			progress += 2 * lag * (1 - 2*progress)
			bow = 4 * s.arc * progress * (1 - progress)
		case circling:
			bow = sin(angle) / 2
		}
		h := first.Toward(&last, progress)
		for joint := body.IndexKnuckle; s.flutter && joint < body.HandPoints; joint++ {
			h[joint].Z -= 0.03 * float32((joint-1)%4) * (0.5 + sin(25*t*seconds+float32((joint-1)/4*2)))
		}
		upright := h[s.contact]
		attitude.after(rotate(twist.Scale(progress - 0.5))).turn(&h)
		rotate(body.Point{Z: swing * (progress - 0.5) * path.X, X: -swing * (progress - 0.5) * path.Y}).turn(&h)
		at := origin.Add(path.Scale(progress)).Add(body.Point{X: -path.Y, Y: path.X}.Scale(bow))
		at = at.Add(s.waver.Scale(sin(20 * t)))
		return h.At(at.Sub(attitude.apply(upright)).Flat())
	}

	still := s.otherShape.build(d)
	rotate(d.point(0.15)).after(s.otherAim).turn(&still)
	still = mirrorHand(still)
	still = still.At(origin.Add(path.Scale(0.5)).Add(body.Point{Y: 0.1}).Sub(still[body.MiddleKnuckle]).Flat())
	drift := d.point(0.06).Flat()

	m := make(body.Motion, 2+int(seconds*body.Rate))
	for i := range m {
		t := float32(i) / float32(len(m)-1)
		p := &m[i]
		*p = body.Resting
		p.Hands[body.Right] = leading(t, 0)
		switch s.other {
		case mirroring:
			p.Hands[body.Left] = mirrorHand(p.Hands[body.Right])
		case alternating:
			p.Hands[body.Left] = mirrorHand(leading(t, 0.5))
		case base:
			p.Hands[body.Left] = still
			if s.together {
				p.Hands[body.Left] = still.At(still[0].Add(wrist(p).Sub(leading(0.5, 0)[0])))
			}
		}
		for _, side := range body.Sides {
			if hand := &p.Hands[side]; hand.Found() {
				wrist := hand[body.HandWrist].Add(drift.Scale(s.place.slack / 0.1))
				wrist.Y = min(wrist.Y, 0.9)
				*hand = hand.At(wrist)
				p.Elbows[side] = elbowFor(side, wrist)
			}
		}
	}
	return m
}

func mirrorHand(h body.Hand) body.Hand {
	for i := range h {
		h[i].X = -h[i].X
	}
	return h
}

// elbowFor guesses where an elbow is from its wrist.
func elbowFor(side body.Side, wrist body.Point) body.Point {
	rest := body.Resting.Elbows[side]
	return body.Point{X: 1.25*rest.X + 0.3*(wrist.X-0.6*rest.X), Y: rest.Y - 0.4*max(0.4-wrist.Y, 0)}
}
