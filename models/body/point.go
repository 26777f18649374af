package body

import "math"

// Point is a place or a displacement. X runs right, Y down and Z away from the camera.
type Point struct{ X, Y, Z float32 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Scale returns k times p.
func (p Point) Scale(k float32) Point { return Point{p.X * k, p.Y * k, p.Z * k} }

// Toward returns the point that is the fraction t of the way from p to q.
func (p Point) Toward(q Point, t float32) Point { return p.Add(q.Sub(p).Scale(t)) }

// Dot returns the scalar product.
func (p Point) Dot(q Point) float32 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z }

// Cross returns the vector product.
func (p Point) Cross(q Point) Point {
	return Point{p.Y*q.Z - p.Z*q.Y, p.Z*q.X - p.X*q.Z, p.X*q.Y - p.Y*q.X}
}

// Length counts all three dimensions.
func (p Point) Length() float32 { return float32(math.Sqrt(float64(p.Dot(p)))) }

// Unit returns p at length one. The origin stays where it is.
func (p Point) Unit() Point { return p.Scale(1 / max(p.Length(), 1e-9)) }

// Flat drops the depth, which one camera can only guess.
func (p Point) Flat() Point { return Point{X: p.X, Y: p.Y} }

// Distance is measured in the picture's plane.
func (p Point) Distance(q Point) float32 { return p.Sub(q).Flat().Length() }

// Turn rotates p about the origin, clockwise in the picture, by an angle in radians.
func (p Point) Turn(angle float32) Point {
	s, c := math.Sincos(float64(angle))
	sin, cos := float32(s), float32(c)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos, p.Z}
}

// Bearing is the angle by which straight up must Turn to point along p.
func (p Point) Bearing() float32 { return float32(math.Atan2(float64(p.X), float64(-p.Y))) }

// Region is a square of the picture, turned about its centre.
type Region struct {
	Centre      Point
	Size, Angle float32
}

// Place maps a point given in fractions of the region, from its top left corner, into the picture.
func (r Region) Place(p Point) Point {
	return p.Sub(Point{X: 0.5, Y: 0.5}).Scale(r.Size).Turn(r.Angle).Add(r.Centre.Flat())
}
