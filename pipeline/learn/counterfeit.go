package learn

import (
	"slices"

	"bayan/models/body"
	"bayan/pipeline/feature"
)

// counterfeit alters a take until it is no entry. Softmax alone answers every motion with its
// nearest entry; these teach the network what "none of them" looks like.
func (l *lesson) counterfeit(d dice, m body.Motion, class int) body.Motion {
	other := l.take(d, (class+1+d.IntN(max(len(l.takes)-1, 1)))%len(l.takes))
	m, other = slices.Clone(rightHanded(m)), rightHanded(other).Resample(len(m))
	switch d.IntN(4) {
	case 0: // another entry's hand shapes
		for i := range m {
			for s := range m[i].Hands {
				m[i].Hands[s] = other[i].Hands[s].At(m[i].Hands[s][body.HandWrist])
			}
		}
	case 1: // in another place
		shift := body.Point{Y: d.between(0.5, 0.9)}.Turn(d.within(3.2))
		for i := range m {
			hand := &m[i].Hands[body.Right]
			wrist := hand[body.HandWrist].Add(shift)
			wrist.Y = min(wrist.Y, 0.9)
			*hand = hand.At(wrist)
		}
	case 2: // turned another way
		turn := rotate(d.point(1).Unit().Scale(d.between(1.3, 3)))
		for i := range m {
			hand := &m[i].Hands[body.Right]
			*hand = hand.Map(turn.apply).At(hand[body.HandWrist])
		}
	default: // with the other hand doing something else
		for i, p := range other.Mirror() {
			m[i].Hands[body.Left], m[i].Elbows[body.Left] = p.Hands[body.Left], p.Elbows[body.Left]
		}
	}
	return m
}

func rightHanded(m body.Motion) body.Motion {
	if feature.Lead(m) < 0 {
		return m.Mirror()
	}
	return m
}
