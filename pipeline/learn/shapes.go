package learn

import (
	"bayan/models/body"
	"bayan/pipeline/feature"
)

func bearing(h *body.Hand) float32 { return h[body.MiddleKnuckle].Sub(h[body.HandWrist]).Bearing() }

// aim points a turned hand as another take of its entry does, or else roughly up.
func aim(d dice, shape, example feature.Shape) feature.Shape {
	angle := d.normal(0.9)
	if !example.Turned {
		angle = bearing(&example.Hand) * pick(d, []float32{-1, 1}) // its chirality is not known either
	}
	angle -= bearing(&shape.Hand)
	return feature.Shape{Hand: shape.Hand.Map(func(p body.Point) body.Point { return p.Turn(angle) })}
}

// varyShape returns a still hand as another signer's might look to another camera.
func varyShape(d dice, shape feature.Shape) feature.Shape {
	old, h := shape.Hand.Map(body.Point.Flat), body.Hand{}
	size, rough := old.Size(), d.between(0, 2)
	for root := body.ThumbBase; root < body.HandPoints; root += 4 {
		h[root] = old[root].Sub(old[body.HandWrist]).Add(d.point(rough * 0.03 * size).Flat())
		angle, length := d.normal(rough*0.08), 1+d.normal(0.12)
		for joint := root + 1; joint < root+4; joint++ {
			angle += d.normal(rough * 0.08 / 2)
			bone := old[joint].Sub(old[joint-1]).Turn(angle).Scale(length)
			h[joint] = h[joint-1].Add(bone).Add(d.point(rough * 0.02 * size).Flat())
		}
	}
	// A hand that turns from the camera is squeezed along some line.
	line, squeeze, tilt := d.within(3.2), 1-d.between(0, 0.6), d.normal(0.25)
	shape.Hand = h.Map(func(p body.Point) body.Point {
		p = p.Turn(line)
		return body.Point{X: p.X * squeeze, Y: p.Y}.Turn(tilt - line)
	})
	shape.Turned = d.chance(0.3)
	if d.chance(0.5) {
		return shape.Mirror()
	}
	return shape
}

// counterfeitShape returns a hand that is most likely no entry: one with other fingers, or any at all.
func counterfeitShape(d dice, shape feature.Shape) feature.Shape {
	if d.chance(0.5) {
		return feature.Shape{Hand: anyHand(d)}
	}
	refinger(d, &shape.Hand, 1+d.IntN(4)).apply(&shape.Hand)
	return shape
}
