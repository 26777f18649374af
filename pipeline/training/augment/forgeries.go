package augment

import (
	"math"
	"slices"

	"bayan/models/body"
)

// edit changes a take in place.
type edit func(d Dice, m body.Motion)

// A sign is its hand shape, place, direction and movement, and what the other hand does. Each
// forgery plans a change to one of these, by more than signers differ, from an example of the
// sign. It returns nil if the example does not lend itself to that.
var forgeries = []func(d Dice, example body.Motion, donor Sign) edit{
	reshape, borrowShape, borrowShape, displace, redirect, addMovement, changeMovement, changeOtherHand,
}

// Forge returns a sign that differs from another in one respect, which it may take from a donor.
func Forge(d Dice, sign, donor Sign) Sign {
	example := sign(d)
	var change edit
	for change == nil {
		change = Pick(d, forgeries)(d, example, donor)
	}
	return func(d Dice) body.Motion {
		m := sign(d)
		change(d, m)
		return m
	}
}

func leading(p *body.Posture) *body.Hand { return &p.Hands[body.Right] }

func wrist(p *body.Posture) body.Point { return p.Hands[body.Right][body.HandWrist] }

func middle(m body.Motion) *body.Posture { return &m[len(m)/2] }

// unlike is the mean distance between the leading hands of two takes.
func unlike(m, other body.Motion) (mean float32) {
	const moments = 5
	for i := range moments {
		t := 0.2 + 0.6*float32(i)/(moments-1)
		a, b := m.At(t), other.At(t)
		mean += leading(&a).Distance(leading(&b)) / moments
	}
	return mean
}

// move shifts the leading hand, and less so its elbow, without dropping it to rest.
func move(p *body.Posture, by body.Point) {
	to := wrist(p).Add(by)
	to.Y = min(to.Y, max(wrist(p).Y, 0.85))
	p.Elbows[body.Right] = p.Elbows[body.Right].Add(to.Sub(wrist(p)).Scale(0.4))
	*leading(p) = leading(p).At(to)
}

// fingersApart is the furthest that any fingertip of one hand is from another's, in palms, with
// both hands turned the same way.
func fingersApart(a, b body.Hand) (most float32) {
	a, b = upright(a), upright(b)
	for tip := 8; tip < body.HandPoints; tip += 4 {
		most = max(most, a[tip].Sub(b[tip]).Length()/palm)
	}
	return most
}

// upright returns a right hand with its palm to the camera, at the usual size.
func upright(h body.Hand) body.Hand {
	h = h.At(body.Point{})
	attitude(&h).inverse().turn(&h)
	scale := palm / max(h.Size(), 1e-3)
	return h.Map(func(p body.Point) body.Point { return p.Scale(scale) })
}

// wear gives a hand the fingers of an upright one.
func wear(h *body.Hand, fingers body.Hand) {
	if h.Found() {
		attitude(h).turn(&fingers)
		*h = fingers.At(h[body.HandWrist])
	}
}

const otherFingers = 0.8 // palms by which a fingertip must differ

func reshape(d Dice, example body.Motion, _ Sign) edit {
	shape := anyHandshape(d)
	if fingersApart(*leading(middle(example)), shape.build(d)) < otherFingers {
		return nil
	}
	return func(d Dice, m body.Motion) {
		fingers := shape.build(d)
		for i := range m {
			wear(leading(&m[i]), fingers)
		}
	}
}

// borrowShape takes the donor's hand, with its direction or without.
func borrowShape(d Dice, example body.Motion, donor Sign) edit {
	if fingersApart(*leading(middle(example)), *leading(middle(donor(d)))) < otherFingers {
		return nil
	}
	whole := d.Chance(0.6)
	return func(d Dice, m body.Motion) {
		other := donor(d).Resample(len(m))
		for i := range m {
			if whole {
				*leading(&m[i]) = leading(&other[i]).At(wrist(&m[i]))
			} else {
				wear(leading(&m[i]), upright(*leading(&other[i])))
			}
		}
	}
}

func displace(d Dice, example body.Motion, _ Sign) edit {
	shift := d.direction().Scale(d.Between(0.45, 0.9))
	to := wrist(middle(example)).Add(shift)
	if to.Y > 0.85 || to.Y < -1 || to.X > 0.4 || to.X < -1.2 {
		return nil
	}
	return func(_ Dice, m body.Motion) {
		for i := range m {
			move(&m[i], shift)
		}
	}
}

func redirect(d Dice, _ body.Motion, _ Sign) edit {
	turn := rotate(d.point(1).Unit().Scale(d.Between(1.2, 2.6)))
	return func(_ Dice, m body.Motion) {
		for i := range m {
			turn.turn(leading(&m[i]))
		}
	}
}

// addMovement sweeps, waves or circles the hand.
func addMovement(d Dice, _ body.Motion, _ Sign) edit {
	way, round := d.direction().Scale(d.Between(0.2, 0.4)), max(0, d.within(1))
	sweeps := d.Chance(0.5)
	return func(d Dice, m body.Motion) {
		way, cycles := way.Scale(d.factor(0.2)), d.Between(1.5, 3)
		if sweeps {
			way, cycles = way.Scale(1.4), 0.5
		}
		for i := range m {
			angle := 2 * math.Pi * cycles * float32(i) / float32(len(m))
			move(&m[i], way.Scale(cos(angle)).Add(way.Turn(math.Pi/2).Scale(round*sin(angle))))
		}
	}
}

// changeMovement holds a moving sign still, runs it backward, or sends it along the donor's path.
func changeMovement(d Dice, example body.Motion, donor Sign) edit {
	moment := d.Between(0.2, 0.8)
	change := Pick(d, []edit{
		func(_ Dice, m body.Motion) {
			held := m.At(moment)
			for i := range m {
				m[i] = held
			}
		},
		func(_ Dice, m body.Motion) { slices.Reverse(m) },
		func(d Dice, m body.Motion) {
			other := donor(d).Resample(len(m))
			for i := range m {
				move(&m[i], wrist(&other[i]).Sub(wrist(&m[i])))
			}
		},
	})
	changed := slices.Clone(example)
	change(d, changed)
	if unlike(example, changed) < 0.3 {
		return nil
	}
	return change
}

// changeOtherHand lowers a hand that takes part, or raises one that does not.
func changeOtherHand(d Dice, example body.Motion, donor Sign) edit {
	height := middle(example).Hands[body.Left][body.HandWrist].Y
	if height >= 0.6 && height < 1 {
		return nil
	}
	copies := d.Chance(0.6)
	return func(d Dice, m body.Motion) {
		var other body.Motion
		switch {
		case height < 0.6:
			other = slices.Repeat(body.Motion{body.Resting}, len(m))
		case copies:
			other = m.Mirror()
		default:
			other = donor(d).Resample(len(m)).Mirror()
		}
		for i := range m {
			m[i].Hands[body.Left], m[i].Elbows[body.Left] = other[i].Hands[body.Left], other[i].Elbows[body.Left]
		}
	}
}
