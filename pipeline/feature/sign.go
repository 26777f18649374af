// Package feature turns a segment into a motion, and a motion into the encoders' input.
package feature

import (
	"cmp"

	"bayan/models/body"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
)

// Sign is a segment made ready for reading.
type Sign struct {
	Start, End float64
	Motion     body.Motion    // none for a photo
	Photo      *Shape         // the hand that a photo is of
	Lost       []segment.Span // the times at which a raised hand was not seen
	Shakes     []segment.Span // of the head
	Flaw       string         // why nothing may be spoken for it, if so
}

// Extract prepares a segment.
func Extract(s *segment.Segment) Sign {
	if len(s.Bodies) == 1 {
		return Sign{Photo: pictured(&s.Bodies[0])}
	}
	lost, flaw := blindness(s)
	return Sign{Start: s.Start(), End: s.End(), Motion: motion(s), Lost: lost, Shakes: s.Shakes, Flaw: cmp.Or(s.Flaw, flaw)}
}

// SignOf returns the sign of a motion that was kept from one.
func SignOf(m body.Motion, shake bool) Sign {
	sign := Sign{End: m.Seconds(), Motion: m}
	if shake {
		sign.Shakes = []segment.Span{{End: sign.End}}
	}
	return sign
}

// blindness returns the times at which a raised hand was not seen, and says why too little was
// seen to speak for the segment, if so.
func blindness(s *segment.Segment) (spans []segment.Span, flaw string) {
	const (
		longest  = 0.8 // seconds for which a raised hand may be lost
		seenPart = 0.3 // of the time for which hands are raised
		sparse   = 5   // frames a second
	)
	var lost [2]float64
	var seen, total, longestLost float64
	for i := 1; i < len(s.Bodies); i++ {
		b, before := s.Bodies[i].Relative(), s.Bodies[i-1].Time
		step := b.Time - before
		for _, side := range body.Sides {
			found := b.Hands[side].Found()
			if found {
				lost[side] = 0
			}
			if s.Parked[side] || b.Wrist(side).Y >= segment.Raised {
				continue
			}
			total += step
			if found {
				seen += step
				continue
			}
			lost[side] += step
			longestLost = max(longestLost, lost[side])
			spans = append(spans, segment.Span{Start: before, End: b.Time})
		}
	}
	switch {
	case float64(len(s.Bodies)) < sparse*(s.End()-s.Start()):
		return spans, sentence.FewFrames
	case longestLost > longest:
		return spans, sentence.HandLost
	case seen <= seenPart*total:
		return spans, sentence.HandsUnseen
	}
	return spans, ""
}
