package augment

import (
	"math"
	"slices"

	"bayan/models/body"
)

// Cut returns a take as a window may catch it: without a little of each end, or with some of the
// way from rest or from another sign.
func Cut(d Dice, m body.Motion) body.Motion {
	crop := 0.12 * min(float32(len(m)), 2*body.Rate)
	from := int(max(0, d.within(crop)+crop/4) * 0.8)
	to := int(max(0, d.within(crop)+crop/4) * 0.8)
	m = m[from : len(m)-to]
	rise := exit(d, m[0])
	slices.Reverse(rise)
	return slices.Concat(rise, m, exit(d, m[len(m)-1]))
}

// exit returns the first of the postures by which the hands leave a sign, if any.
func exit(d Dice, last body.Posture) body.Motion {
	const chance = 0.2    // of each way of leaving
	if d.Chance(chance) { // It is held.
		return slices.Repeat(body.Motion{last}, 1+d.IntN(4))
	}
	if d.Chance(chance) { // The hands fall to rest.
		next := last
		for side := range next.Hands {
			if next.Hands[side].Found() { // A hand relaxes as it falls.
				next.Hands[side] = relaxed(d, body.Side(side))
			}
			next.Hands[side] = next.Hands[side].At(body.Resting.Hands[side][body.HandWrist].Add(d.point(0.15).Flat()))
		}
		next.Elbows = body.Resting.Elbows
		return slices.DeleteFunc(body.Travel(last, next, 4+d.IntN(7)), func(p body.Posture) bool {
			return min(p.Hands[body.Left][body.HandWrist].Y, p.Hands[body.Right][body.HandWrist].Y) > 1
		})
	}
	if d.Chance(chance) { // They set off for another sign.
		next := anyPosture(d)
		way := body.Travel(last, next, 2+d.IntN(4))
		return way[:1+d.IntN(len(way)*2/3+1)]
	}
	return nil
}

// relaxed returns a hand that does nothing.
func relaxed(d Dice, side body.Side) body.Hand {
	loose := flexion{0.45, 0.5}
	h := handshape{fingers: [4]flexion{loose, loose, loose, loose}, spread: 0.3, thumb: thumbBeside}.build(d)
	aiming(body.Point{X: 0.6, Y: 0.3, Z: -0.7}.Add(d.point(0.4)), body.Point{X: 0.6, Y: -0.6}.Add(d.point(0.4))).turn(&h)
	if side == body.Left {
		return mirrorHand(h)
	}
	return h
}

// anyPosture is where some other sign might begin.
func anyPosture(d Dice) body.Posture {
	p := body.Resting
	for _, side := range body.Sides {
		if side == body.Left && d.Chance(0.6) {
			continue
		}
		at := anyPlace(d, idle).at.Add(body.Point{Y: 0.3})
		h := anyHandshape(d).build(d)
		anyAttitude(d, at).turn(&h)
		p.Hands[side] = h.At(at)
		if side == body.Left {
			p.Hands[side] = mirrorHand(p.Hands[side])
		}
		p.Elbows[side] = elbowFor(side, p.Hands[side][body.HandWrist])
	}
	return p
}

// retime samples a motion at an uneven pace.
func retime(d Dice, m body.Motion, frames int) body.Motion {
	slow, quick := d.within(0.2), d.within(0.07)
	out := make(body.Motion, frames)
	for i := range out {
		t := float32(i) / float32(frames-1)
		out[i] = m.At(t + slow*sin(math.Pi*t) + quick*sin(2*math.Pi*t))
	}
	return out
}

// RunTogether returns a sign that is two others in a row or, as a part of a sentence may be, the end
// of one and the start of the other.
func RunTogether(d Dice, first, second Sign) Sign {
	var skipped, dropped float32
	if d.Chance(0.4) {
		skipped, dropped = d.Between(0, 0.6), d.Between(0, 0.6)
	}
	return func(d Dice) body.Motion {
		a, b := first(d), second(d)
		a, b = a[int(skipped*float32(len(a))):], b[:len(b)-int(dropped*float32(len(b)))]
		return slices.Concat(a, body.Travel(a[len(a)-1], b[0], 1+d.IntN(5)), b)
	}
}
