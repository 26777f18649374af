package recognise

import (
	"cmp"
	"math"
	"slices"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

const (
	// Sure is the chance of being right from which a word may be spoken.
	Sure = 0.93
	// unread is the chance below which a word's best candidate is not worth showing as a guess.
	unread = 0.1
	// offered is how many candidates a word has at most.
	offered = 3
)

// word is a word of the answer, with its best candidate's template, if it has one.
type word struct {
	sentence.Word
	template *template
}

// judge answers a segment from the words of its best path.
func (m *Model) judge(sign *feature.Sign, stretches []Stretch) sentence.Sentence {
	words := m.words(sign, stretches)
	if len(words) == 0 {
		return sentence.Blank(sentence.Unknown, "it was too short to read")
	}
	s := sentence.Blank(sentence.Unknown, sign.Flaw)
	s.Confidence = 1
	var entries []*phrasebook.Entry
	whole := 1.0 // the chance that every word is right
	for _, w := range words {
		whole *= w.Confidence
		s.Words = append(s.Words, w.Word)
		s.Confidence = min(s.Confidence, w.Confidence)
		if w.Outcome != sentence.Unknown {
			s.Outcome = sentence.Unsure
		}
		if w.Outcome == sentence.Sure {
			entries = append(entries, w.template.entry)
		}
	}
	longest := slices.MaxFunc(words, func(a, b word) int { return cmp.Compare(a.End-a.Start, b.End-b.Start) })
	s.Candidates = longest.Candidates
	switch {
	case len(m.index.templates) == 0:
		s.Reason = "the phrasebook is empty"
	case len(s.Candidates) == 0:
		s.Reason = cmp.Or(s.Reason, "the phrasebook has no signs of this kind, moving or still")
	case sign.Flaw != "", len(entries) == 0 && whole < unread: // A line of poor guesses is not worth mending word by word.
		s.Outcome = sentence.Unknown
	case s.Shaken():
		s.Reason = sentence.HeadShake
	case len(entries) == len(words):
		said := sentence.Of(entries...)
		s.Outcome, s.Entry, s.Text, s.English, s.Speech = sentence.Sure, said.Entry, said.Text, said.English, said.Speech
	}
	return s
}

// words judges each stretch, and joins the neighbours that are one word.
func (m *Model) words(sign *feature.Sign, stretches []Stretch) (words []word) {
	for _, stretch := range stretches {
		stretch.Candidates = withoutTwins(stretch, sign)
		next := m.word(stretch)
		if sign.Flaw != "" { // It may be only a part of what was signed.
			next.doubt()
		}
		if last := len(words) - 1; last >= 0 && words[last].Entry == next.Entry && words[last].join(&next, sign) {
			continue
		}
		words = append(words, next)
	}
	markShakes(words, sign.Shakes)
	return words
}

// word ranks a stretch's candidates by their chances.
func (m *Model) word(stretch Stretch) word {
	w := word{Start: round(stretch.Start), End: round(stretch.End), Candidates: []sentence.Candidate{}}
	var best float64
	for i, chance := range m.calibrator.Chances(stretch.Candidates) {
		c := stretch.Candidates[i]
		if c.Entry == nil {
			continue
		}
		w.Candidates = append(w.Candidates, sentence.Candidate{Entry: c.Entry.ID, Text: c.Entry.Text, Confidence: chance})
		if chance > best {
			best, w.template = chance, c.template
		}
	}
	slices.SortStableFunc(w.Candidates, func(a, b sentence.Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	w.Candidates = w.Candidates[:min(len(w.Candidates), offered)]
	for i := range w.Candidates {
		w.Candidates[i].Confidence = round(w.Candidates[i].Confidence)
	}
	if best < unread {
		w.Outcome, w.template = sentence.Unknown, nil
		return w
	}
	w.Entry, w.Text, w.Confidence = w.template.entry.ID, w.template.entry.Text, round(best)
	w.Outcome = sentence.Unsure
	if w.Confidence >= Sure && !w.template.entry.Ambiguous {
		w.Outcome = sentence.Sure
	}
	return w
}

// join makes the next word a part of this one, which is of the same entry, unless it is that entry made a
// second time. It reports whether it did.
func (w *word) join(next *word, sign *feature.Sign) bool {
	start, end := w.Start, next.End
	kept := *w
	switch {
	case w.template == nil: // Neither was read, and the longer one's candidates stand.
		if next.End-next.Start > w.End-w.Start {
			kept = *next
		}
	case w.template.still: // A dip or a slide doubles a letter. One that drifts as it is held counts at its clearest.
		middle := func(w *word) int { return int(((w.Start+w.End)/2 - sign.Start) * body.Rate) }
		if feature.Bounces(sign.Motion[middle(w) : middle(next)+1]) {
			return false
		}
		if next.Confidence > w.Confidence {
			kept = *next
		}
	default: // A sign that repeats its movement may fill two windows. Only the visitor knows if a long one was two.
		const once, twice = 1.5, 2 // times the entry's usual length
		length := (end - start) / float64(w.template.Seconds)
		if length > once {
			w.doubt()
			next.doubt()
		}
		if length > twice {
			return false
		}
		kept = *w
		if next.Confidence < w.Confidence {
			kept = *next
		}
	}
	kept.Start, kept.End = start, end
	*w = kept
	return true
}

// doubt keeps a word from being sure, whatever its chance.
func (w *word) doubt() {
	if w.Outcome == sentence.Sure {
		w.Outcome = sentence.Unsure
	}
}

func round(x float64) float64 { return math.Round(x*1e3) / 1e3 }
