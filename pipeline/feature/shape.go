package feature

import (
	"slices"

	"bayan/models/body"
)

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
func pictured(b *body.Body) []Shape {
	left, right := b.Hands[body.Left], b.Hands[body.Right]
	if !right.Found() || left.Found() && left[body.MiddleKnuckle].Y < right[body.MiddleKnuckle].Y {
		return []Shape{{Hand: left}}
	}
	return []Shape{{Hand: right}}
}

// held returns the shapes of a hand that was raised beside the body, held still and lowered, as
// in spelling. A hand at the head, or with the other for company, is making a word.
func held(m body.Motion) []Shape {
	const (
		briefest = body.Rate / 3   // postures
		around   = 1.4 * body.Rate // postures that the rise and fall may add
		wander   = 0.07            // shoulder widths
		head     = 0.28            // its radius
		highest  = -0.45
	)
	side := body.Right
	if Lead(m) < 0 {
		side = body.Left
	}
	var from, to int // the longest hold
	for start := range m {
		end := start
		for end < len(m) && m[end].Hands[side].Distance(&m[start].Hands[side]) < wander {
			end++
		}
		if end-start > to-from {
			from, to = start, end
		}
	}
	middle := &m[(from+to)/2]
	hand, other := &middle.Hands[side], &middle.Hands[side.Other()]
	wrist, eyes := hand[body.HandWrist], middle.Nose.Sub(body.Point{Y: 0.12})
	if to-from < briefest || len(m)-(to-from) > around || !hand.Found() || activity(other) > 0.9 || wrist.Y < highest ||
		slices.ContainsFunc(hand[:], func(p body.Point) bool { return p.Distance(eyes) < head }) {
		return nil
	}
	// On its way up and down, the hand goes nowhere else.
	for i := range m {
		if at := m[i].Hands[side][body.HandWrist]; at.Distance(wrist) > 0.15+2*max(at.Y-wrist.Y, 0) {
			return nil
		}
	}
	shapes := make([]Shape, 0, briefest)
	for _, p := range m[from:to].Resample(briefest) {
		shapes = append(shapes, Shape{Hand: p.Hands[side]})
	}
	return shapes
}
