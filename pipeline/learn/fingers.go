package learn

import (
	"math"

	"bayan/models/body"
)

// fingering gives, for each finger of a right hand that is to change, how far each of its three
// bones is bent toward the palm.
type fingering map[int][3]float32

var (
	straight = [3]float32{0.05, 0.1, 0.15}
	folded   = [...][3]float32{{1.2, 2.9, 3.8}, {1.2, 2.9, 3.8}, {0.3, 1.8, 2.8}, {1.4, 1.7, 1.9}} // a fist, a hook, a beak
)

// refinger folds some of a hand's straight fingers, and straightens some of its folded ones.
func refinger(d dice, h *body.Hand, count int) fingering {
	changes := fingering{}
	fold := folded[d.IntN(len(folded))]
	for _, finger := range d.Perm(5)[:count] {
		root := body.ThumbBase + 4*finger
		changes[root] = straight
		if h[root+3].Sub(h[root+2]).Unit().Dot(h[root].Sub(h[body.HandWrist]).Unit()) > 0.4 {
			changes[root] = fold
		}
	}
	return changes
}

// anyHand returns a right hand that points more or less up, with each finger straight or folded.
func anyHand(d dice) (h body.Hand) {
	const size = 0.27 // shoulder widths
	bends, fold := fingering{}, folded[d.IntN(len(folded))]
	for finger, knuckle := range [5]body.Point{{X: 0.25, Y: -0.18}, {X: 0.28, Y: -0.95}, {Y: -1}, {X: -0.2, Y: -0.93}, {X: -0.4, Y: -0.8}} {
		root := body.ThumbBase + 4*finger
		if h[root], bends[root] = knuckle.Scale(size), straight; d.chance(0.55) {
			bends[root] = fold
		}
	}
	bends.apply(&h)
	twist, lean := rotate(body.Point{Y: d.between(-math.Pi, 0.6)}), rotate(body.Point{X: d.between(-0.2, 1), Z: 0.3 + d.normal(0.6)})
	return h.Map(twist.apply).Map(lean.apply)
}

func (f fingering) apply(h *body.Hand) {
	if !h.Found() {
		return
	}
	wrist, size := h[body.HandWrist], h.Size()
	along, thumbward := h[body.MiddleKnuckle].Sub(wrist).Unit(), h[body.IndexKnuckle].Sub(h[body.PinkyKnuckle]).Unit()
	palmward := thumbward.Cross(along).Unit()
	for root, bends := range f {
		out, in := h[root].Sub(wrist).Unit().Toward(along, 0.4).Unit(), palmward
		lengths := [3]float32{0.44, 0.27, 0.22} // in palms
		if root == body.ThumbBase {             // it stands out to the side, and folds across the palm
			out, in = thumbward.Toward(along, 0.45).Unit(), along.Sub(thumbward).Add(palmward.Scale(0.7)).Unit()
			lengths, bends = [3]float32{0.4, 0.33, 0.26}, [3]float32{bends[0] / 2, bends[1] / 2, bends[2] / 2}
		}
		for i, bend := range bends {
			bone := out.Scale(sin(bend + math.Pi/2)).Add(in.Scale(sin(bend)))
			h[root+i+1] = h[root+i].Add(bone.Scale(lengths[i] * size))
		}
	}
}
