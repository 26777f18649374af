package figure

import (
	"image"
	"math"

	"bayan/models/body"
)

// framing is a picture's size, and the signer's size and place in it, in pixels.
type framing struct {
	width, height int
	shoulders     float32
	neck          body.Point
}

// camera is the view of one that stands where a counter's would.
var camera = framing{800, 640, 200, at(400, 270)}

// portrait returns the closest square view that has all of a signer in it, throughout a motion.
func portrait(m body.Motion) framing {
	const (
		side   = 360
		margin = 0.16 // shoulder widths, which is more than any limb's radius
		crown  = 0.45 // above the nose
	)
	var least, most body.Point
	include := func(p body.Point) {
		least = at(min(least.X, p.X-margin), min(least.Y, p.Y-margin))
		most = at(max(most.X, p.X+margin), max(most.Y, p.Y+margin))
	}
	for _, posture := range m {
		p := possible(posture)
		include(p.Nose.Sub(at(0, crown-margin/2)))
		for _, s := range body.Sides {
			include(p.Elbows[s])
			for _, joint := range p.Hands[s] {
				include(joint)
			}
		}
	}
	shoulders := side / max(most.X-least.X, most.Y-least.Y)
	middle := least.Toward(most, 0.5)
	return framing{side, side, shoulders, at(side/2-middle.X*shoulders, -least.Y*shoulders)}
}

type colour struct{ r, g, b float32 }

// canvas paints shapes, given in shoulder widths, over one another.
type canvas struct {
	*image.RGBA
	framing
}

// capsule paints a rounded limb from a to b, shaded as if lit from the front and above.
func (c canvas) capsule(a, b body.Point, radiusA, radiusB float32, paint colour) {
	c.shape(a, b, radiusA, radiusB, paint, 0.45)
}

// stroke paints a flat line with round ends.
func (c canvas) stroke(a, b body.Point, radius float32, paint colour) {
	c.shape(a, b, radius, radius, paint, 0)
}

func (c canvas) shape(a, b body.Point, radiusA, radiusB float32, paint colour, relief float32) {
	a, b = a.Flat().Scale(c.shoulders).Add(c.neck), b.Flat().Scale(c.shoulders).Add(c.neck)
	radiusA, radiusB = radiusA*c.shoulders, radiusB*c.shoulders
	margin := max(radiusA, radiusB) + 2
	box := image.Rect(int(min(a.X, b.X)-margin), int(min(a.Y, b.Y)-margin), int(max(a.X, b.X)+margin), int(max(a.Y, b.Y)+margin))
	box = box.Intersect(c.Rect)

	axis := b.Sub(a)
	inverse := 1 / max(axis.Dot(axis), 1e-6)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := body.Point{X: float32(x), Y: float32(y)}.Sub(a)
			along := min(max(p.Dot(axis)*inverse, 0), 1)
			out, radius := p.Sub(axis.Scale(along)), radiusA+along*(radiusB-radiusA)
			distance := out.Length()
			cover := min(radius+0.5-distance, 1)
			if !(cover > 0) {
				continue
			}
			facing := float32(math.Sqrt(float64(max(1-distance*distance/(radius*radius), 0))))
			light := 1 - relief*(1-facing+0.15*out.Y/radius)
			pixel := c.Pix[c.PixOffset(x, y):]
			for i, level := range [3]float32{paint.r, paint.g, paint.b} {
				pixel[i] = uint8(float32(pixel[i]) + cover*(min(level*light, 255)-float32(pixel[i])))
			}
		}
	}
}
