// Package classify says which entry of a phrasebook a sign is, and whether it may be spoken.
package classify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bayan/models/body"
	"bayan/models/lite"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

const (
	candidates = 3
	// Even is the lead below which neither hand clearly leads, so that a sign is read both as it
	// is and mirrored. Any other is read with its leading hand on the right.
	Even = 0.25
)

// Classifier serves one goroutine.
type Classifier struct {
	// Float, if set, answers in place of the book's int8 network, to measure what int8 costs.
	Float *nn.Network

	book    *phrasebook.Book
	net     *lite.Net
	mirrors []int // for each class, the one that it becomes in a mirror
}

// New loads a book's network.
func New(book *phrasebook.Book) (*Classifier, error) {
	net, err := lite.Load(book.Network)
	if err != nil {
		return nil, fmt.Errorf("phrasebook: %w", err)
	}
	if len(net.Shape) != 3 || len(net.Input) != net.Shape[1]*feature.Size || len(net.Outputs[0]) != len(book.Entries)+1 {
		net.Close()
		return nil, fmt.Errorf("phrasebook: its network does not fit its %d entries", len(book.Entries))
	}
	return &Classifier{book: book, net: net, mirrors: Mirrors(book)}, nil
}

// Mirrors returns, for each class of a book's network, the one that it becomes in a mirror.
func Mirrors(book *phrasebook.Book) []int {
	mirrors := make([]int, len(book.Entries)+1)
	for i := range mirrors {
		mirrors[i] = i
		if i < len(book.Entries) && book.Entries[i].Mirror != "" {
			mirrors[i] = book.Index(book.Entries[i].Mirror)
		}
	}
	return mirrors
}

// Close frees the network.
func (c *Classifier) Close() { c.net.Close() }

// Classify answers one sign.
func (c *Classifier) Classify(sign *feature.Sign) (sentence.Sentence, error) {
	probabilities, err := c.probabilities(sign.Motion)
	if err != nil {
		return sentence.Sentence{}, err
	}
	s := sentence.Sentence{Outcome: sentence.Unknown, Reason: sign.Flaw}
	for i, e := range c.book.Entries {
		s.Candidates = append(s.Candidates, sentence.Candidate{Entry: e.ID, Text: e.Text, Confidence: float64(probabilities[i])})
	}
	slices.SortStableFunc(s.Candidates, func(a, b sentence.Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	s.Candidates = slices.Clone(s.Candidates[:min(candidates, len(s.Candidates))])
	for i := range s.Candidates {
		s.Candidates[i].Confidence = math.Round(s.Candidates[i].Confidence*1e4) / 1e4
	}
	s.Confidence = s.Candidates[0].Confidence

	switch {
	case sign.Flaw != "":
	case s.Confidence >= c.book.Thresholds.Sure:
		e := c.book.Entries[c.book.Index(s.Candidates[0].Entry)]
		s.Outcome, s.Entry, s.Text, s.English, s.Speech = sentence.Sure, e.ID, e.Text, e.English, cmp.Or(e.Speech, e.Text)
	case s.Confidence >= c.book.Thresholds.Unsure:
		s.Outcome = sentence.Unsure
	}
	return s, nil
}

// probabilities gives one for each entry, and a last one for anything else.
func (c *Classifier) probabilities(m body.Motion) ([]float32, error) {
	m = m.Resample(c.net.Shape[1])
	mirrored := min(max(0.5-feature.Lead(m)/(2*Even), 0), 1)
	sum := make([]float32, len(c.mirrors))
	for view, weight := range [2]float32{1 - mirrored, mirrored} {
		if view == 1 {
			m = m.Mirror()
		}
		if weight == 0 {
			continue
		}
		logits, err := c.logits(m)
		if err != nil {
			return nil, err
		}
		for class, logit := range logits {
			if view == 1 {
				class = c.mirrors[class]
			}
			sum[class] += weight * logit
		}
	}
	nn.Softmax(sum)
	return sum, nil
}

func (c *Classifier) logits(m body.Motion) ([]float32, error) {
	feature.Encode(m, c.net.Input, feature.Size)
	if c.Float != nil {
		return c.Float.Logits(c.net.Input), nil
	}
	return c.net.Outputs[0], c.net.Run()
}
