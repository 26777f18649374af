package learn

import (
	"context"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline"
	"bayan/pipeline/classify"
)

const (
	// demoEntries is how many entries a demonstration needs.
	demoEntries = 6
	// margin is the confidence to spare that keeps an entry sure when a live run drops frames.
	margin = 0.12
)

// MarkDemo has the drawn signer perform guides before the real landmark networks, and marks the
// first few entries that are sure and right at the rates of a fast board and a slow one.
func MarkDemo(ctx context.Context, book *phrasebook.Book) error {
	nets, err := vision.Load()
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
	count := 0
	for i := 0; i < min(len(entries), mostTried) && count < demoEntries; i++ {
		e := entries[i*stride%len(entries)]
		e.Demo = e.Guide != nil
		for _, fps := range []float64{body.Rate, 11, 7} {
			if e.Demo {
				confidence, err := pipeline.Rehearse(ctx, nets, classifier, e, fps)
				if err != nil {
					return err
				}
				e.Demo = confidence >= min(e.Sure+margin, mostSure)
			}
		}
		if e.Demo {
			count++
		}
	}
	return nil
}
