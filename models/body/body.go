// Package body is the shared vocabulary of landmarks: a pose, two hands and their geometry.
//
// Points are numbered as MediaPipe numbers them. They are measured in picture heights along
// every axis, so that a shape is the same whatever the picture's aspect ratio.
package body

// Side is the signer's own left or right, not the picture's.
type Side int

// The two sides, in the order in which a row of landmarks holds them.
const (
	Left Side = iota
	Right
)

// Sides is for ranging over both.
var Sides = [2]Side{Left, Right}

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// Points of the pose. Where there are two, the left one is named and the right one follows it:
// Pose[Wrist+Right].
const (
	Nose     Side = 0
	Ear      Side = 7
	Mouth    Side = 9
	Shoulder Side = 11
	Elbow    Side = 13
	Wrist    Side = 15
	Pinky    Side = 17
	Index    Side = 19
	Hip      Side = 23

	PosePoints = 33
)

// Eye returns the pose's point for the middle of an eye. The eyes alone do not come in pairs.
func Eye(s Side) Side { return 2 + 3*s }

// Body is what one frame shows of the signer. Whatever was not found is zero.
type Body struct {
	Time       float64 // seconds, on the source's own clock
	Aspect     float32 // the picture's width over its height
	Pose       [PosePoints]Point
	Visibility [PosePoints]float32
	Hands      [2]Hand
}

// Present reports whether anybody was found.
func (b *Body) Present() bool {
	return b.Pose[Shoulder+Left] != b.Pose[Shoulder+Right] && b.Width() > 0
}

// Centre is midway between the shoulders.
func (b *Body) Centre() Point {
	return b.Pose[Shoulder+Left].Toward(b.Pose[Shoulder+Right], 0.5).Flat()
}

// Width is the distance between the shoulders. It narrows as a signer turns aside, and the
// height of the eyes above them then stands in for it.
func (b *Body) Width() float32 {
	eyes := b.Pose[Eye(Left)].Toward(b.Pose[Eye(Right)], 0.5)
	return max(b.Pose[Shoulder+Left].Distance(b.Pose[Shoulder+Right]), 1.2*eyes.Distance(b.Centre()))
}

// Wrist is the hand's own wrist or, without a hand, the pose's coarser one.
func (b *Body) Wrist(s Side) Point {
	if b.Hands[s].Found() {
		return b.Hands[s][HandWrist].Flat()
	}
	return b.Pose[Wrist+s].Flat()
}

// Map returns the body with f applied to every point that was found.
func (b Body) Map(f func(Point) Point) Body {
	if b.Present() {
		for i, p := range b.Pose {
			b.Pose[i] = f(p)
		}
	}
	for s := range b.Hands {
		if b.Hands[s].Found() {
			b.Hands[s] = b.Hands[s].Map(f)
		}
	}
	return b
}

// Relative returns the body in shoulder widths from between its shoulders. Its Aspect is zero,
// since it no longer stands in a picture, and so it mirrors about its own middle.
func (b Body) Relative() Body {
	if !b.Present() {
		return Body{Time: b.Time}
	}
	centre, scale := b.Centre(), 1/b.Width()
	b.Aspect = 0
	return b.Map(func(p Point) Point { return p.Sub(centre).Scale(scale) })
}

// Mirror returns the body as a flipped picture shows it: the sides swap too.
func (b Body) Mirror() Body {
	m := b.Map(func(p Point) Point { return Point{b.Aspect - p.X, p.Y, p.Z} })
	swap := func(i, j Side) {
		m.Pose[i], m.Pose[j] = m.Pose[j], m.Pose[i]
		m.Visibility[i], m.Visibility[j] = m.Visibility[j], m.Visibility[i]
	}
	for corner := Side(-1); corner <= 1; corner++ {
		swap(Eye(Left)+corner, Eye(Right)+corner)
	}
	for i := Ear; i < PosePoints; i += 2 {
		swap(i, i+1)
	}
	m.Hands[Left], m.Hands[Right] = m.Hands[Right], m.Hands[Left]
	return m
}
