package body

// Points of a hand. Each finger has four, from its knuckle to its tip.
const (
	HandWrist     = 0
	ThumbBase     = 1
	IndexKnuckle  = 5
	MiddleKnuckle = 9
	RingKnuckle   = 13
	PinkyKnuckle  = 17

	HandPoints = 21
)

// Hand is the wrist and five fingers, thumb first. Depth is measured from the wrist.
type Hand [HandPoints]Point

// Parent is the joint that joint i hangs from.
func Parent(i int) int {
	if i%4 == 1 {
		return HandWrist
	}
	return i - 1
}

// Found reports whether the hand holds landmarks.
func (h *Hand) Found() bool { return h[HandWrist] != h[MiddleKnuckle] }

// Palm is the length from the wrist to the middle knuckle, as the picture shows it.
func (h *Hand) Palm() float32 { return h[HandWrist].Distance(h[MiddleKnuckle]) }

// Size is a palm length that holds when the hand points at the camera.
func (h *Hand) Size() float32 {
	var sum float32
	for k := IndexKnuckle; k <= PinkyKnuckle; k += 4 {
		sum += h[k].Sub(h[HandWrist]).Length()
	}
	return (sum + h[IndexKnuckle].Sub(h[PinkyKnuckle]).Length()) / 4.4
}

// Distance is the mean distance between the two hands' matching points.
func (h *Hand) Distance(other *Hand) float32 {
	var sum float32
	for i, p := range h {
		sum += p.Distance(other[i])
	}
	return sum / HandPoints
}

// Map returns the hand with f applied to every point.
func (h Hand) Map(f func(Point) Point) Hand {
	for i, p := range h {
		h[i] = f(p)
	}
	return h
}

// Toward returns the hand that is the fraction t of the way to another.
func (h Hand) Toward(other *Hand, t float32) Hand {
	for i, p := range h {
		h[i] = p.Toward(other[i], t)
	}
	return h
}
