package feature

import "bayan/models/body"

// ShapeSize is the number of values for a still hand.
const ShapeSize = 2 + 4*(body.HandPoints-1) + body.HandPoints*(body.HandPoints-1)/2

// Shape is a still hand. Its depth is not used, since most tables of letters lack it.
type Shape struct {
	Hand   body.Hand
	Turned bool // by whoever recorded it, so that which way it pointed is not known
}

// Mirror returns the shape as the other hand makes it.
func (s Shape) Mirror() Shape {
	s.Hand = s.Hand.Map(func(p body.Point) body.Point { return body.Point{X: -p.X, Y: p.Y} })
	return s
}

// Encode fills a row of ShapeSize values: which way the hand points and, with it stood upright
// at a fixed size, its points, the directions of its bones, and the distances between its points.
func (s Shape) Encode(into []float32) {
	row := values(into[:0:ShapeSize])
	wrist := s.Hand[body.HandWrist]
	axis := s.Hand[body.MiddleKnuckle].Sub(wrist).Flat().Unit()
	if s.Turned {
		row.flat(axis, 0)
	} else {
		row.flat(axis, 2)
	}
	var spread float32
	for _, p := range s.Hand {
		spread += p.Distance(wrist) / body.HandPoints
	}
	angle := axis.Bearing()
	h := s.Hand.Map(func(p body.Point) body.Point { return p.Sub(wrist).Flat().Turn(-angle).Scale(1 / max(spread, 1e-9)) })
	for i := 1; i < body.HandPoints; i++ {
		row.flat(h[i].Add(body.Point{Y: 1}), 2.5)
		bone := h[i].Sub(h[body.Parent(i)])
		row.flat(bone, 1.2/(bone.Length()+0.05))
		for j := range i {
			row.add(3 * (h[i].Distance(h[j]) - 0.6))
		}
	}
}

// pictured returns the hand that a photo is of: the higher one.
func pictured(b *body.Body) *Shape {
	left, right := b.Hands[body.Left], b.Hands[body.Right]
	if !right.Found() || left.Found() && left[body.MiddleKnuckle].Y < right[body.MiddleKnuckle].Y {
		return &Shape{Hand: left}
	}
	return &Shape{Hand: right}
}
