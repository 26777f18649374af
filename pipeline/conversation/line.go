package conversation

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Part is one place in a line: a word, or an open place where something was signed and not surely read.
type Part struct {
	Entry *phrasebook.Entry // nil for an open place
	// Candidates are what an open place may be, best first. They are offered if the word is Unsure.
	Candidates []*phrasebook.Entry
	Word       sentence.Word // as it was read

	awaited bool // The next sign goes here, whatever it is.
}

// Line is what the visitor has signed that is not yet spoken.
type Line []Part

// LineOf returns a segment's words as parts. A segment that could not be judged is one open place.
func LineOf(book *phrasebook.Book, answer sentence.Sentence) (line Line) {
	words := answer.Words
	if answer.Outcome == sentence.Unknown {
		words = []sentence.Word{{Outcome: sentence.Unknown, Candidates: answer.Candidates}}
	}
	for _, word := range words {
		part := Part{Word: word}
		for _, c := range word.Candidates {
			if at := book.Index(c.Entry); at >= 0 {
				part.Candidates = append(part.Candidates, &book.Entries[at])
			}
		}
		if at := book.Index(word.Entry); at >= 0 && word.Outcome == sentence.Sure {
			part.Entry = &book.Entries[at]
		}
		line = append(line, part)
	}
	return line
}

func (p Part) open() bool { return p.Entry == nil }

// guess returns the entry that a part is or most likely is, if any.
func (p Part) guess() *phrasebook.Entry {
	if p.open() && len(p.Candidates) > 0 {
		return p.Candidates[0]
	}
	return p.Entry
}

// place returns that of the first open part, or -1.
func (l Line) place() int { return slices.IndexFunc(l, Part.open) }

// Whole reports whether the line has no open place.
func (l Line) Whole() bool { return l.place() < 0 }

// Shaken reports whether the head shook during any part, in a way that may negate it.
func (l Line) Shaken() bool {
	return slices.ContainsFunc(l, func(p Part) bool { return p.Word.Shake })
}

// Entries returns each part's, with nil for an open place.
func (l Line) Entries() (entries []*phrasebook.Entry) {
	for _, part := range l {
		entries = append(entries, part.Entry)
	}
	return entries
}

// Sentence returns a whole line as it is spoken.
func (l Line) Sentence() sentence.Sentence {
	s := sentence.Of(l.Entries()...)
	var longest float64
	for _, part := range l {
		word := part.Word
		word.Outcome, word.Entry, word.Text = sentence.Sure, part.Entry.ID, part.Entry.Text
		s.Words = append(s.Words, word)
		s.Confidence = min(s.Confidence, word.Confidence)
		if word.End-word.Start > longest {
			longest, s.Candidates = word.End-word.Start, word.Candidates
		}
	}
	return s
}

// spelled reports whether a segment is a run of letters or digits, most of which were read.
func (l Line) spelled() bool {
	read := 0
	for _, part := range l {
		if guess := part.guess(); part.Word.Outcome != sentence.Unknown && guess != nil && !guess.Spells() {
			return false
		}
		if !part.open() {
			read++
		}
	}
	return 2*read >= len(l)
}

// shares reports whether two lines have a word in common, counting the guesses for open places.
func (l Line) shares(other Line) bool {
	return slices.ContainsFunc(l, func(a Part) bool {
		return !a.open() && slices.ContainsFunc(other, func(b Part) bool { return a.Entry == b.guess() })
	})
}
