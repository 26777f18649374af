package segment

import "bayan/models/body"

// stroke is the path of a wrist through a segment, without its tremor.
type stroke struct {
	begun       bool
	first, last body.Point
	length      float32
}

func (s *stroke) add(wrist body.Point) {
	if !s.begun {
		*s = stroke{begun: true, first: wrist, last: wrist}
	}
	if step := wrist.Distance(s.last); step > twitch {
		s.last, s.length = wrist, s.length+step
	}
}

// direct reports whether the wrist only went from one place to another.
func (s *stroke) direct() bool { return s.length <= 1.2*s.first.Distance(s.last)+twitch }
