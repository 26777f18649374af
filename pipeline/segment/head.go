package segment

import (
	"slices"

	"bayan/models/body"
)

const (
	// prelude is the seconds before a segment from which a shake of the head may belong to it.
	prelude = 1.0
	// swing is how far the nose must move between the ears, over their distance.
	swing = 0.12
	// slowest is the seconds that one swing of a shake may take.
	slowest = 1.0
	// swings is how many make a shake. A glance aside and back is two.
	swings = 3
)

// Span is a stretch of time, in seconds.
type Span struct{ Start, End float64 }

// Overlap returns the seconds of the span that lie between two times.
func (s Span) Overlap(start, end float64) float64 { return max(min(s.End, end)-max(s.Start, start), 0) }

// facing is where the head pointed at one time.
type facing struct {
	time float64
	yaw  float32
}

// head remembers which way the head has lately pointed.
type head []facing

// add notes a body's head, and forgets what came before a time.
func (h *head) add(b *body.Body, since float64) {
	*h = slices.DeleteFunc(*h, func(f facing) bool { return f.time < since })
	left, right := b.Pose[body.Ear+body.Left], b.Pose[body.Ear+body.Right]
	across := left.Sub(right).Flat()
	if across.Length() > 0 {
		nose := b.Pose[body.Nose].Sub(left.Toward(right, 0.5))
		*h = append(*h, facing{b.Time, nose.Dot(across) / across.Dot(across)})
	}
}

// turns returns the moments at which the head stopped going one way, and the one at which it set off.
func (h head) turns() (turns []facing) {
	var direction float32 // of the swing under way: 1, -1, or 0 before the first
	for i, now := range h {
		if direction == 0 {
			for _, earlier := range slices.Backward(h[:i]) {
				if change := now.yaw - earlier.yaw; max(change, -change) > swing {
					turns, direction = []facing{earlier, now}, change/max(change, -change)
					break
				}
			}
			continue
		}
		switch furthest := &turns[len(turns)-1]; {
		case (now.yaw-furthest.yaw)*direction > 0:
			*furthest = now
		case (furthest.yaw-now.yaw)*direction > swing:
			turns, direction = append(turns, now), -direction
		}
	}
	return turns
}

// shakes returns the times at which the head swung from side to side.
func (h head) shakes() (spans []Span) {
	turns := h.turns()
	first := 0
	for i := 1; i <= len(turns); i++ {
		if i < len(turns) && turns[i].time-turns[i-1].time <= slowest {
			continue
		}
		if i-first > swings {
			spans = append(spans, Span{turns[first].time, turns[i-1].time})
		}
		first = i
	}
	return spans
}
