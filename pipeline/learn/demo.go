package learn

import (
	"cmp"
	"context"
	"slices"

	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline"
	"bayan/pipeline/classify"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

const (
	// demoEntries is how many entries a demonstration needs.
	demoEntries = 6
	// margin is the confidence to spare that keeps an entry sure when a live run drops frames.
	margin = 0.12
)

// MarkDemo has the drawn signer perform guides before the real landmark networks. It marks the
// first few entries that are sure and right, at the rates of a fast board and a slow one, and
// one that is as dependably unsure.
func MarkDemo(ctx context.Context, book *phrasebook.Book) error {
	nets, err := vision.Load(vision.Options{})
	if err != nil {
		return err
	}
	defer nets.Close()
	classifier, err := classify.New(book)
	if err != nil {
		return err
	}
	defer classifier.Close()

	entries := book.Classes(phrasebook.Moving)
	if entries == nil {
		entries = book.Classes(phrasebook.Static)
	}
	const mostTried, stride = 50, 7919 // a prime, so that the entries tried are spread through the book
	var order []*phrasebook.Entry
	for i := range min(len(entries), mostTried) {
		order = append(order, entries[i*stride%len(entries)])
	}
	// Whole sentences come first, since they are what a counter is for.
	slices.SortStableFunc(order, func(a, b *phrasebook.Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	sure, doubtful := 0, false
	for _, e := range order {
		e.Demo, e.Doubtful = e.Guide != nil && sure < demoEntries, e.Guide != nil && !doubtful
		for _, fps := range []float64{track.Rate, 8.5, 7} {
			if !e.Demo && !e.Doubtful {
				break
			}
			s, err := pipeline.Rehearse(ctx, nets, classifier, e.Guide, fps)
			if err != nil {
				return err
			}
			e.Demo = e.Demo && s.Entry == e.ID && s.Confidence >= min(e.Sure+margin, mostSure)
			e.Doubtful = e.Doubtful && s.Outcome == sentence.Unsure && s.Candidates[0].Entry == e.ID &&
				s.Confidence >= e.Unsure+margin/2 && s.Confidence < e.Sure-margin/2
		}
		if doubtful = doubtful || e.Doubtful; e.Demo {
			sure++
		}
	}
	return nil
}
