package learn

import (
	"math"
	"slices"

	"bayan/models/body"
)

// A sign is its hand shape, place, direction and movement, and what the other hand does.
// Each forgery changes one of these in a right-handed take, in place, by more than signers
// differ. It reports false if the take does not lend itself to that.
var forgeries = []func(d dice, m, other body.Motion) bool{
	reshape, reshape, borrowShape, displace, redirect, addMovement, changeMovement, changeOtherHand, splice,
}

func leading(p *body.Posture) *body.Hand { return &p.Hands[body.Right] }

func wrist(p *body.Posture) body.Point { return p.Hands[body.Right][body.HandWrist] }

// core is the middle of a take, without the rise and fall that all signs share.
func core(m body.Motion) body.Motion { return m[len(m)/5 : len(m)-len(m)/5] }

// unlike is the mean distance between the leading hands of two takes, as some measure has it.
func unlike(m, other body.Motion, measure func(a, b *body.Hand) float32) (mean float32) {
	m, other = core(m), core(other)
	for i := range m {
		mean += measure(leading(&m[i]), leading(&other[i])) / float32(len(m))
	}
	return mean
}

// move shifts the leading hand, and half as much its elbow, without dropping it to rest.
func move(p *body.Posture, by body.Point) {
	to := wrist(p).Add(by)
	to.Y = min(to.Y, max(wrist(p).Y, 0.85))
	p.Elbows[body.Right] = p.Elbows[body.Right].Add(to.Sub(wrist(p)).Scale(0.4))
	*leading(p) = leading(p).At(to)
}

func reshape(d dice, m, _ body.Motion) bool {
	middle := leading(&m[len(m)/2])
	if !middle.Found() {
		return false
	}
	bends := refinger(d, middle, 1+d.IntN(4)+d.IntN(2))
	for i := range m {
		bends.apply(leading(&m[i]))
	}
	return true
}

func borrowShape(_ dice, m, other body.Motion) bool {
	if unlike(m, other, func(a, b *body.Hand) float32 { return a.Distance(new(b.At(a[body.HandWrist]))) }) < 0.15 {
		return false
	}
	for i := range m {
		*leading(&m[i]) = leading(&other[i]).At(wrist(&m[i]))
	}
	return true
}

func displace(d dice, m, _ body.Motion) bool {
	shift := body.Point{Y: d.between(0.45, 0.9)}.Turn(d.within(math.Pi))
	if wrist(&m[len(m)/2]).Y+shift.Y > 0.9 {
		return false
	}
	for i := range m {
		move(&m[i], shift)
	}
	return true
}

func redirect(d dice, m, _ body.Motion) bool {
	turn := rotate(d.point(1).Unit().Scale(d.between(1.2, math.Pi)))
	for i := range m {
		*leading(&m[i]) = leading(&m[i]).Map(turn.apply).At(wrist(&m[i]))
	}
	return true
}

// addMovement sweeps, waves or circles the hand.
func addMovement(d dice, m, _ body.Motion) bool {
	reach, cycles, phase := d.between(0.25, 0.55), d.between(0.5, 3), d.within(math.Pi)
	way, round := body.Point{X: reach}.Turn(d.within(math.Pi)), max(0, d.within(1))
	if cycles < 1 {
		way, phase = way.Scale(1.4), -math.Pi/2
	}
	for i := range m {
		angle := phase + 2*math.Pi*cycles*float32(i)/float32(len(m))
		move(&m[i], way.Scale(sin(angle)).Add(way.Turn(math.Pi/2).Scale(round*sin(angle+math.Pi/2))))
	}
	return true
}

// changeMovement holds a moving sign still, runs it backward, or sends it along another's path.
func changeMovement(d dice, m, other body.Motion) bool {
	changed := slices.Clone(m)
	switch d.IntN(3) {
	case 0:
		changed = slices.Repeat(body.Motion{m.At(d.between(0.2, 0.8))}, len(m))
	case 1:
		slices.Reverse(changed)
	default:
		for i := range changed {
			move(&changed[i], wrist(&other[i]).Sub(wrist(&m[i])))
		}
	}
	if unlike(m, changed, (*body.Hand).Distance) < 0.3 {
		return false
	}
	copy(m, changed)
	return true
}

// changeOtherHand lowers a hand that takes part, or raises one that does not.
func changeOtherHand(d dice, m, other body.Motion) bool {
	height := m[len(m)/2].Hands[body.Left][body.HandWrist].Y
	switch {
	case height < 0.6:
		other = slices.Repeat(body.Motion{body.Resting}, len(m))
	case height < 1:
		return false
	case d.chance(0.5):
		other = m.Mirror()
	default:
		other = other.Mirror()
	}
	for i := range m {
		m[i].Hands[body.Left], m[i].Elbows[body.Left] = other[i].Hands[body.Left], other[i].Elbows[body.Left]
	}
	return true
}

// splice runs on into another sign, or comes out of one.
func splice(d dice, m, other body.Motion) bool {
	if unlike(m, other, (*body.Hand).Distance) < 0.3 {
		return false
	}
	parts := [2]body.Motion{core(m), core(other)}
	first := d.IntN(2)
	copy(m, slices.Concat(parts[first], parts[1-first]).Resample(len(m)))
	return true
}
