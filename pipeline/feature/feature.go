package feature

import (
	"math"

	"bayan/models/body"
)

const (
	// Size is the number of values for each frame.
	Size = 2*perHand + between
	// Limit bounds every value, so that int8 holds them all at one scale.
	Limit = 4

	perHand = 1 + 12 + 4 + 3*len(joints) + 9 + 2*20 + len(spans)
	between = 2 + 2*4
)

var (
	// joints are those whose place, as the camera sees them, is given.
	joints = [...]int{2, 4, 6, 8, 10, 12, 16, 20}
	// spans are pairs of points whose distance tells hand shapes apart however the hand is turned.
	spans = [...][2]int{
		{0, 4}, {0, 8}, {0, 12}, {0, 16}, {0, 20}, {4, 8}, {4, 12}, {4, 16}, {4, 20}, {8, 12}, {12, 16}, {16, 20},
		{5, 8}, {9, 12}, {13, 16}, {17, 20}, {4, 5}, {4, 13}, {4, 6}, {4, 10},
	}
)

// Lead is how much more the right hand signs than the left: from -1 to 1.
func Lead(m body.Motion) float32 {
	var effort [2]float32
	for i := 1; i < len(m); i++ {
		for s := range effort {
			hand := &m[i].Hands[s]
			step := hand[body.MiddleKnuckle].Distance(m[i-1].Hands[s][body.MiddleKnuckle])
			effort[s] += activity(hand) * (1.2 - hand[body.HandWrist].Y + body.Rate*step/2)
		}
	}
	return (effort[body.Right] - effort[body.Left]) / max(effort[body.Right]+effort[body.Left], 1e-6)
}

// RightHanded returns a motion with its leading hand on the right.
func RightHanded(m body.Motion) body.Motion {
	if Lead(m) < 0 {
		return m.Mirror()
	}
	return m
}

// activity fades from 1 to 0 as a hand comes down to rest, where its shape and place mean nothing.
func activity(h *body.Hand) float32 { return min(max((1.15-h[body.HandWrist].Y)/0.25, 0), 1) }

// Encode fills rows of Size values, one for each posture of a motion already resampled.
// Each row starts stride values after the last.
func Encode(m body.Motion, rows []float32, stride int) {
	for i := range m {
		row := values(rows[i*stride : i*stride : i*stride+Size])
		p, before, after := &m[i], &m[max(i-1, 0)], &m[min(i+1, len(m)-1)]
		for _, s := range body.Sides {
			if activity(&p.Hands[s]) == 0 { // which scales every value of its own
				row = append(row, make([]float32, perHand)...)
				continue
			}
			row.hand(p, s)
			row.change(&before.Hands[s], &p.Hands[s], &after.Hands[s], float32(len(m))/16)
		}
		left, right := &p.Hands[body.Left], &p.Hands[body.Right]
		row.flat(p.Nose.Sub(body.Resting.Nose), 2)
		for _, pair := range [...][2]int{{0, 0}, {9, 9}, {8, 8}, {9, 8}} {
			row.flat(left[pair[0]].Sub(right[pair[1]]), 2*activity(left)*activity(right))
		}
	}
}

// values is a row being filled. Each is scaled to vary by about one.
type values []float32

func (v *values) add(x float32) {
	if x*x > Limit*Limit { // which is seldom, and quicker to ask than min and max are
		x = min(max(x, -Limit), Limit)
	}
	*v = append(*v, x)
}

func (v *values) flat(p body.Point, scale float32) {
	v.add(p.X * scale)
	v.add(p.Y * scale)
}

func (v *values) solid(p body.Point, scale float32) {
	v.flat(p, scale)
	v.add(p.Z * scale)
}

// change gives how the hand travels, and how much it and its fingers stir: a tap or a wiggle
// averages to no travel at all.
func (v *values) change(before, h, after *body.Hand, pace float32) {
	pace *= activity(h)
	v.flat(after[body.MiddleKnuckle].Sub(before[body.MiddleKnuckle]), 5*pace)
	root := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	v.add(3 * root(pace*(h.Distance(before)+h.Distance(after))))
	v.add(5 * root(pace*(h.Distance(new(before.At(h[body.HandWrist])))+h.Distance(new(after.At(h[body.HandWrist]))))))
	v.flat(after[8].Sub(after[body.HandWrist]).Sub(before[8].Sub(before[body.HandWrist])), 8*pace)
}

func (v *values) hand(p *body.Posture, s body.Side) {
	h := &p.Hands[s]
	wrist, active := h[body.HandWrist], activity(h)
	v.add(active)
	v.flat(wrist, 2.5*active)
	v.flat(p.Elbows[s].Sub(body.Resting.Elbows[s]), 2*active)
	for _, joint := range [...]int{body.MiddleKnuckle, 4, 8} {
		v.flat(h[joint].Sub(p.Nose), 2.5*active)
	}

	if !h.Found() {
		active = 0
	}
	size := max(h.Size(), 1e-3)
	scale := active / size
	for _, joint := range joints {
		v.solid(h[joint].Sub(wrist), scale)
	}
	// The hand's own axes: toward the fingers, out of the palm, and toward the thumb.
	along := h[body.MiddleKnuckle].Sub(wrist).Unit()
	out := along.Cross(h[body.IndexKnuckle].Sub(h[body.PinkyKnuckle])).Unit()
	across := out.Cross(along)
	for _, axis := range [...]body.Point{along, out, across} {
		v.solid(axis, 1.5*active)
	}
	for joint := 1; joint < body.HandPoints; joint++ {
		bone := h[joint].Sub(h[body.Parent(joint)]).Unit()
		v.add(1.5 * active * (bone.Dot(along) - 0.5))
		if joint <= 4 {
			v.add(1.5 * active * bone.Dot(across))
		} else {
			v.add(1.5 * active * bone.Dot(out))
		}
	}
	for _, span := range spans {
		length := h[span[0]].Sub(h[span[1]]).Length() / size
		v.add(3 * active * (float32(math.Sqrt(float64(length))) - 0.85))
	}
}
