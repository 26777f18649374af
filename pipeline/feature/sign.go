// Package feature turns a segment into a motion, and a motion into the classifier's input.
package feature

import (
	"cmp"

	"bayan/models/body"
	"bayan/pipeline/segment"
)

// Sign is a segment made ready for the classifier.
type Sign struct {
	Start, End float64
	Motion     body.Motion // none for a photo
	Shapes     []Shape     // of a photo's hand or one held still, and otherwise none
	Flaw       string      // why nothing may be spoken for it, if so
}

// Extract prepares a segment.
func Extract(s *segment.Segment) Sign {
	if len(s.Bodies) == 1 {
		return Sign{Shapes: pictured(&s.Bodies[0])}
	}
	m := motion(s)
	return Sign{s.Start(), s.End(), m, held(m), cmp.Or(s.Flaw, blindness(s))}
}

// SignOf returns the sign of a motion that was kept from one.
func SignOf(m body.Motion) Sign { return Sign{End: m.Seconds(), Motion: m, Shapes: held(m)} }

// blindness says why too little of a segment was seen to speak for it, if so.
func blindness(s *segment.Segment) string {
	const (
		longest  = 0.8 // seconds for which a raised hand may be lost
		seenPart = 0.3 // of the time for which hands are raised
		sparse   = 5   // frames a second
	)
	if float64(len(s.Bodies)) < sparse*(s.End()-s.Start()) {
		return "too few frames were seen"
	}
	var lost [2]float64
	var seen, total float64
	for i := 1; i < len(s.Bodies); i++ {
		b, step := s.Bodies[i].Relative(), s.Bodies[i].Time-s.Bodies[i-1].Time
		for _, side := range body.Sides {
			switch up := !s.Parked[side] && b.Wrist(side).Y < segment.Raised; {
			case b.Hands[side].Found():
				if lost[side] = 0; up {
					seen, total = seen+step, total+step
				}
			case up:
				lost[side], total = lost[side]+step, total+step
			}
			if lost[side] > longest {
				return "a hand was lost from view"
			}
		}
	}
	if seen <= seenPart*total {
		return "the hands were hardly seen"
	}
	return ""
}
