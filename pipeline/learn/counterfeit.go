package learn

import (
	"slices"

	"bayan/models/body"
	"bayan/pipeline/feature"
)

// long is the seconds beyond which a take is of several signs.
const long = 3

// counterfeit alters a take until it is no entry. Softmax alone answers every motion with its
// nearest entry; these teach the network where each entry ends.
func counterfeit(d dice, m, other body.Motion) body.Motion {
	m = slices.Clone(rightHanded(m))
	other = rightHanded(other).Resample(len(m))
	if d.chance(0.3) {
		return invent(d, m)
	}
	part, donor := m, other
	if n := len(m); m.Seconds() > long && d.chance(0.6) { // a sentence is another if one of its signs is
		length := int(d.between(0.35, 0.5) * float32(n))
		from := d.IntN(n - length + 1)
		if d.chance(0.3) {
			return slices.Delete(m, from, from+length)
		}
		part, donor = m[from:][:length], other[from:][:length]
	}
	for done := false; !done || d.chance(0.35); {
		done = forgeries[d.IntN(len(forgeries))](d, part, donor) || done
	}
	return m
}

func rightHanded(m body.Motion) body.Motion {
	if feature.Lead(m) < 0 {
		return m.Mirror()
	}
	return m
}

// invent gives a take's arm a hand of any shape, held as arms can hold one, still or moving.
func invent(d dice, m body.Motion) body.Motion {
	first := anyHand(d)
	last := first
	if d.chance(0.25) {
		refinger(d, &last, 1+d.IntN(4)).apply(&last)
	}
	if d.chance(0.5) {
		m = slices.Repeat(body.Motion{m.At(d.between(0.2, 0.8))}, len(m))
	}
	shift, both := d.point(0.2).Flat(), m[len(m)/2].Hands[body.Left][body.HandWrist].Y < 0.8
	for i := range m {
		tremor := func(p body.Point) body.Point { return p.Add(d.point(0.006)) }
		*leading(&m[i]) = first.Toward(&last, float32(i)/float32(len(m))).Map(tremor).At(wrist(&m[i]))
		move(&m[i], shift)
	}
	if d.chance(0.3) {
		addMovement(d, m, nil)
	}
	if both && d.chance(0.5) {
		for i, p := range m.Mirror() {
			m[i].Hands[body.Left], m[i].Elbows[body.Left] = p.Hands[body.Left], p.Elbows[body.Left]
		}
	}
	return m
}
