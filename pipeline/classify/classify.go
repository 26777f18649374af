// Package classify says which entry of a phrasebook a sign is, and whether it may be spoken.
package classify

import (
	"cmp"
	"math"
	"slices"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

const (
	candidates = 3
	// rival is the confidence in a word from which a held hand is not sure as a letter. A letter
	// has no such say over a word, whose network also knows where the hand is.
	rival = 0.5
)

// Classifier serves one goroutine.
type Classifier struct{ routes []*route }

// New loads a book's networks.
func New(book *phrasebook.Book) (*Classifier, error) {
	c := new(Classifier)
	for _, kind := range phrasebook.Routes {
		if book.Networks[kind] == nil {
			continue
		}
		r := newRoute(book, kind)
		if err := r.load(book.Networks[kind]); err != nil {
			c.Close()
			return nil, err
		}
		c.routes = append(c.routes, r)
	}
	return c, nil
}

// NewFloat answers with the float32 networks, by route, that a book's own are made from.
func NewFloat(book *phrasebook.Book, networks [len(phrasebook.Routes)]*nn.Network) *Classifier {
	c := new(Classifier)
	for _, kind := range phrasebook.Routes {
		if n := networks[kind]; n != nil {
			r := newRoute(book, kind)
			r.frames, r.input = n.Frames, make([]float32, nn.Views*n.Frames*n.Features)
			r.run = func() (logits []float32, _ error) {
				for view := range slices.Chunk(r.input, n.Frames*n.Features) {
					logits = append(logits, n.Logits(view)...)
				}
				return logits, nil
			}
			c.routes = append(c.routes, r)
		}
	}
	return c
}

// Close frees the networks.
func (c *Classifier) Close() {
	for _, r := range c.routes {
		r.close()
	}
}

// IsStatic reports whether an entry is a hand shape.
func (c *Classifier) IsStatic(id string) bool {
	return slices.ContainsFunc(c.routes, func(r *route) bool {
		return slices.ContainsFunc(r.entries, func(e *phrasebook.Entry) bool { return e.Static && e.ID == id })
	})
}

// Score is the confidence that a sign is an entry.
type Score struct {
	Entry      *phrasebook.Entry
	Confidence float64

	sure bool // enough to be spoken, if it comes first
}

func rank(scores []Score) {
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(b.Confidence, a.Confidence) })
}

// Scores returns every entry's, best first. A route that does not suit the sign gives zeros.
func (c *Classifier) Scores(sign *feature.Sign) (scores []Score, err error) {
	var taught []Score
	for _, r := range c.routes {
		probabilities, err := r.probabilities(sign)
		if err != nil {
			return nil, err
		}
		for i, e := range r.entries {
			if s := (Score{Entry: e, Confidence: float64(probabilities[i])}); r.kind == phrasebook.Taught {
				taught = append(taught, s)
			} else {
				scores = append(scores, s)
			}
		}
	}
	rank(scores)
	rank(taught)
	if len(scores) > 0 {
		best := &scores[0]
		best.sure = best.Confidence >= best.Entry.Sure && !(best.Entry.Static && len(scores) > 1 && scores[1].Confidence >= rival)
	}
	// A deleted entry still keeps its sign from being sure as another.
	scores = slices.DeleteFunc(scores, func(s Score) bool { return s.Entry.Retired })
	switch {
	case taught == nil:
		return scores, nil
	case sign.Motion == nil:
		return merge(taught, scores), nil
	}
	return weigh(sign, taught, scores), nil
}

// Classify answers one sign.
func (c *Classifier) Classify(sign *feature.Sign) (sentence.Sentence, error) {
	s := sentence.Sentence{Outcome: sentence.Unknown, Reason: sign.Flaw, Candidates: []sentence.Candidate{}}
	scores, err := c.Scores(sign)
	if err != nil || len(scores) == 0 {
		s.Reason = "the phrasebook is empty"
		return s, err
	}
	for _, score := range scores[:min(candidates, len(scores))] {
		rounded := math.Round(score.Confidence*1e4) / 1e4
		s.Candidates = append(s.Candidates, sentence.Candidate{Entry: score.Entry.ID, Text: score.Entry.Text, Confidence: rounded})
	}
	if s.Confidence = s.Candidates[0].Confidence; scores[0].Confidence == 0 {
		s.Reason = cmp.Or(s.Reason, "the phrasebook has no signs of this kind, moving or still")
	}

	switch e := scores[0].Entry; {
	case sign.Flaw != "":
	case e.Longest > 0 && sign.End-sign.Start > e.Longest: // the network reads every length alike
		s.Reason = "it went on for much longer than the nearest entry does"
	case scores[0].sure:
		s.Outcome, s.Entry, s.Text, s.English, s.Speech = sentence.Sure, e.ID, e.Text, e.English, cmp.Or(e.Speech, e.Text)
	case s.Confidence >= e.Unsure:
		s.Outcome = sentence.Unsure
	}
	return s, nil
}
