package augment

import (
	"math"

	"bayan/models/body"
)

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

func (r rotation) apply(p body.Point) body.Point {
	return body.Point{
		X: r[0].X*p.X + r[1].X*p.Y + r[2].X*p.Z,
		Y: r[0].Y*p.X + r[1].Y*p.Y + r[2].Y*p.Z,
		Z: r[0].Z*p.X + r[1].Z*p.Y + r[2].Z*p.Z,
	}
}

// after returns the rotation that makes another, and then this one.
func (r rotation) after(first rotation) rotation {
	return rotation{r.apply(first[0]), r.apply(first[1]), r.apply(first[2])}
}

func (r rotation) inverse() rotation {
	return rotation{
		{X: r[0].X, Y: r[1].X, Z: r[2].X},
		{X: r[0].Y, Y: r[1].Y, Z: r[2].Y},
		{X: r[0].Z, Y: r[1].Z, Z: r[2].Z},
	}
}

// turn rotates a hand about its wrist.
func (r rotation) turn(h *body.Hand) {
	wrist := h[body.HandWrist]
	for i := range h {
		h[i] = wrist.Add(r.apply(h[i].Sub(wrist)))
	}
}

// aiming returns the rotation that takes an upright right hand, with its palm to the camera, to
// one whose fingers point along a line and whose thumb is to one side of it.
func aiming(along, thumbward body.Point) rotation {
	down := along.Unit().Scale(-1)
	back := thumbward.Cross(down).Unit()
	return rotation{down.Cross(back), down, back}
}

// attitude returns how a right hand is turned.
func attitude(h *body.Hand) rotation {
	return aiming(h[body.MiddleKnuckle].Sub(h[body.HandWrist]), h[body.IndexKnuckle].Sub(h[body.PinkyKnuckle]))
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }

func cos(x float32) float32 { return float32(math.Cos(float64(x))) }

func clamp(x float32) float32 { return min(max(x, 0), 1) }

// ease goes from 0 to 1 as a limb does, slowly at both ends.
func ease(t float32) float32 {
	t = clamp(t)
	return t * t * (3 - 2*t)
}
