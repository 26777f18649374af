// Package segment cuts a stream of bodies into stretches of signing, between rests.
//
// Time is in seconds and distance in shoulder widths, so neither the camera's rate nor where
// the signer sits or stands changes the cut.
package segment

import (
	"slices"

	"bayan/models/body"
	"bayan/pipeline/sentence"
)

const (
	// shortest is the seconds below which a raised hand is a twitch.
	shortest = 0.25
	// arrival is the seconds after which hands that lie on a counter as their owner comes into
	// view are at rest.
	arrival = 0.9
	// held is the seconds of a closing hold that belong to the sign.
	held = 0.5
)

// Segment is one stretch of signing.
type Segment struct {
	Bodies []body.Body // never empty
	Parked [2]bool     // the hand lay on a counter, or held something, throughout
	Shakes []Span      // of the head
	Flaw   string      // why it is only a part of what was signed, if it is
}

// Start is the time of the first body.
func (s *Segment) Start() float64 { return s.Bodies[0].Time }

// End is the time of the last body.
func (s *Segment) End() float64 { return s.Bodies[len(s.Bodies)-1].Time }

// Segmenter cuts one stream.
type Segmenter struct {
	Settings

	frames int
	first  body.Body // which is all that a photo has

	arms        [2]arm
	head        head
	present     bool
	came, seen  float64 // when the signer came into view, and was last seen
	aloft, busy float64 // when a hand last was raised, and last was not at rest
	flaw        string  // taints every segment until the hands have been seen at rest
	resumable   float64 // until when a sign that a hold ended might go on

	open     *Segment
	moved    float64 // when a signing hand last did
	strokes  [2]stroke
	unparked bool // the segment began with a hand leaving a raised spot
}

// State is Empty, Ready or Signing.
func (s *Segmenter) State() sentence.State {
	switch {
	case s.open != nil:
		return sentence.Signing
	case s.present:
		return sentence.Ready
	}
	return sentence.Empty
}

// Add takes the next body, and returns the segment that it ends, if any.
func (s *Segmenter) Add(b body.Body) *Segment {
	if s.frames++; s.frames == 1 {
		s.first = b
	}
	var ended *Segment
	if s.present && b.Time-s.seen > s.Lost {
		ended = s.leave()
	}
	if !b.Present() {
		return ended
	}
	if b.Time-s.seen > s.MaxLength {
		s.flaw = "" // whoever was lost, this is a new visit
	}
	if !s.present {
		s.came = b.Time
	}
	s.present, s.seen = true, b.Time

	if s.open == nil {
		s.head.add(&b, b.Time-prelude)
	} else {
		s.head.add(&b, s.open.Start()-prelude)
	}
	before, relative := s.arms, b.Relative()
	for _, side := range body.Sides {
		s.arms[side].update(&relative, side)
	}
	if s.any(func(a *arm) bool { return a.busy(b.Time) }) {
		s.busy = b.Time
	}
	if s.any((*arm).aloft) {
		s.aloft = b.Time
	}
	if s.open == nil && s.any(func(a *arm) bool { return a.up() && a.clear }) {
		s.open, s.strokes = &Segment{Parked: [2]bool{true, true}, Flaw: s.flaw}, [2]stroke{}
		s.moved = b.Time
		s.unparked = slices.ContainsFunc(before[:], func(a arm) bool { return a.parked && a.spot.Y < table })
		if s.unparked && b.Time < s.resumable {
			s.open.Flaw = sentence.AfterHold
		}
		s.resumable = 0
	}
	if s.open == nil {
		if b.Time-s.busy >= s.Rest {
			s.flaw = ""
		}
		return ended
	}
	if done := s.extend(b); done != nil {
		return done
	}
	return ended
}

// extend adds a body to the open segment, and ends it if a wait is over.
func (s *Segmenter) extend(b body.Body) *Segment {
	s.open.Bodies = append(s.open.Bodies, b)
	for side := range s.arms {
		a := &s.arms[side]
		s.open.Parked[side] = s.open.Parked[side] && a.atSpot()
		if a.busy(b.Time) {
			s.moved = max(s.moved, a.moved)
			s.strokes[side].add(a.wrist)
		}
	}
	rest := s.Rest
	if s.any(func(a *arm) bool { return a.lost }) {
		rest = s.Lost
	}
	direct := s.strokes[body.Left].direct() && s.strokes[body.Right].direct()
	onCounter := !s.any(func(a *arm) bool { return a.up() && a.wrist.Y < table })
	const rounding = 1e-3

	switch {
	case b.Time-s.busy >= rest-rounding:
		s.flaw = ""
		return s.close(s.aloft, !direct || !s.unparked) // lowering a held hand is no sign
	case s.busy < b.Time: // the wait at rest has begun
	case b.Time-s.moved >= s.Hold, b.Time-s.moved >= arrival && s.moved == s.came && onCounter:
		s.arms[body.Left].park()
		s.arms[body.Right].park()
		signed := !s.still() && (!direct || !onCounter)
		if signed {
			s.resumable = b.Time + s.MaxLength
		}
		return s.close(s.moved+held, signed)
	case b.Time-s.open.Start() >= s.MaxLength:
		s.flaw = sentence.TooLong
		s.open.Flaw = s.flaw
		return s.close(b.Time, true)
	}
	return nil
}

// still reports whether neither wrist has gone anywhere since the segment opened.
func (s *Segmenter) still() bool {
	return max(s.strokes[body.Left].length, s.strokes[body.Right].length) < 3*twitch
}

// leave forgets a signer who is no longer in view.
func (s *Segmenter) leave() *Segment {
	if s.open != nil && s.aloft == s.seen {
		s.flaw = sentence.SignerLost
		s.open.Flaw = s.flaw
	}
	ended := s.Flush()
	s.present, s.arms, s.head = false, [2]arm{}, nil
	return ended
}

// Flush returns the segment that is open at the end of a clip, if any. A photo, which is a clip
// of one frame, is a segment if it shows a hand.
func (s *Segmenter) Flush() *Segment {
	if hands := &s.first.Hands; s.frames == 1 && (hands[body.Left].Found() || hands[body.Right].Found()) {
		return &Segment{Bodies: []body.Body{s.first}}
	}
	if s.open == nil {
		return nil
	}
	return s.close(s.aloft, true)
}

// close ends the open segment at a time, and returns it if it is wanted and long enough.
func (s *Segmenter) close(end float64, wanted bool) *Segment {
	segment := s.open
	s.open = nil
	segment.Bodies = slices.DeleteFunc(segment.Bodies, func(b body.Body) bool { return b.Time > end })
	if !wanted || segment.End()-segment.Start() < shortest {
		return nil
	}
	segment.Shakes = slices.DeleteFunc(s.head.shakes(), func(shake Span) bool { return shake.End < segment.Start() })
	s.head = nil // One shake does not count against two segments.
	return segment
}

// Open returns the segment that is under way, if any. It is the segmenter's own, and goes on growing.
func (s *Segmenter) Open() *Segment { return s.open }

func (s *Segmenter) any(is func(*arm) bool) bool {
	return is(&s.arms[body.Left]) || is(&s.arms[body.Right])
}

// Cut returns the segments of a whole clip.
func (s Settings) Cut(bodies []body.Body) (segments []*Segment) {
	segmenter := Segmenter{Settings: s}
	for _, b := range bodies {
		if segment := segmenter.Add(b); segment != nil {
			segments = append(segments, segment)
		}
	}
	if segment := segmenter.Flush(); segment != nil {
		segments = append(segments, segment)
	}
	return segments
}
