package augment

import (
	"bayan/models/body"
	"bayan/pipeline/feature"
)

// Still makes another showing of one hand shape each time that it is called.
type Still func(d Dice) feature.Shape

// InventStill returns a new hand shape, seen from some side, and one that differs from it in its
// fingers or its direction.
func InventStill(d Dice) [2]Still {
	shape, aim := anyStillShape(d), anyAttitude(d, body.Point{X: -0.7, Y: -0.2})
	for {
		other, otherAim := shape, aim
		switch d.IntN(5) {
		case 0:
			otherAim = rotate(body.Point{Z: Pick(d, []float32{-1, 1}) * d.Between(1.1, 2)}).after(aim)
			return [2]Still{shape.held(aim), other.held(otherAim)}
		case 1:
			other.thumb = thumbing(d.IntN(int(thumbings)))
		case 2:
			other.fingers[d.IntN(4)] = Pick(d, []flexion{straight, closed, curved})
		case 3:
			other.spread = 1 - other.spread
		default:
			other = anyStillShape(d)
		}
		if outlinesApart(shape, other, aim) {
			return [2]Still{shape.held(aim), other.held(otherAim)}
		}
	}
}

// anyStillShape has more variety than a moving sign's, since an alphabet needs thirty shapes.
func anyStillShape(d Dice) handshape {
	shape := anyHandshape(d)
	if d.Chance(0.3) {
		shape.fingers[d.IntN(4)] = Pick(d, []flexion{straight, closed, curved, flat, hooked})
	}
	return shape
}

// outlinesApart reports whether a camera would see a difference between two shapes.
func outlinesApart(a, b handshape, aim rotation) bool {
	first, second := a.build(Seeded(0)), b.build(Seeded(0))
	aim.turn(&first)
	aim.turn(&second)
	for tip := 4; tip < body.HandPoints; tip += 4 {
		if first[tip].Distance(second[tip]) > 0.3*palm {
			return true
		}
	}
	return false
}

func (s handshape) held(aim rotation) Still {
	return func(d Dice) feature.Shape {
		h := s.build(d)
		rotate(d.point(0.25)).after(aim).turn(&h)
		return feature.Shape{Hand: h}
	}
}

// ForgeStill returns a hand shape that has one or two of another's fingers bent otherwise.
func ForgeStill(d Dice, still Still) Still {
	fingers := d.Perm(4)[:1+d.IntN(2)]
	return func(d Dice) feature.Shape {
		shape := still(d)
		h := &shape.Hand
		for _, finger := range fingers {
			root := body.IndexKnuckle + 4*finger
			outward := h[root].Sub(h[body.HandWrist])
			reach := [3]float32{0.45, 0.72, 0.95}
			if h[root+3].Sub(h[root]).Dot(outward) > 0.4*outward.Dot(outward) {
				reach = [3]float32{0.15, -0.1, -0.3}
			}
			for joint, length := range reach {
				h[root+1+joint] = h[root].Add(outward.Scale(length))
			}
		}
		return shape
	}
}

func bearing(h *body.Hand) float32 { return h[body.MiddleKnuckle].Sub(h[body.HandWrist]).Bearing() }

// Aim points a hand whose direction is not known as an example of its entry points. Without such
// an example it stays as it is.
func Aim(d Dice, shape, example feature.Shape) feature.Shape {
	if !shape.Turned || example.Turned {
		return shape
	}
	angle := bearing(&example.Hand)*Pick(d, []float32{-1, 1}) - bearing(&shape.Hand) // It may be either hand.
	return feature.Shape{Hand: shape.Hand.Map(func(p body.Point) body.Point { return p.Turn(angle) })}
}

// VaryStill returns a still hand as another signer's might look to another camera.
func VaryStill(d Dice, shape feature.Shape) feature.Shape {
	old, h := shape.Hand.Map(body.Point.Flat), body.Hand{}
	size, rough := old.Size(), d.Between(0, 2)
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
	line, squeeze, tilt := d.direction(), d.Between(0, 0.6), rotate(body.Point{Z: d.normal(0.25)})
	shape.Hand = h.Map(func(p body.Point) body.Point { return tilt.apply(p.Sub(line.Scale(squeeze * p.Dot(line)))) })
	if shape.Turned { // Or the encoder would learn that this shape points nowhere.
		turn := rotate(body.Point{Z: d.normal(0.9)})
		turn.turn(&shape.Hand)
	}
	shape.Turned = d.Chance(0.3)
	if d.Chance(0.5) {
		return shape.Mirror()
	}
	return shape
}
