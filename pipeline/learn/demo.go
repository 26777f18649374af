package learn

import (
	"context"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline"
	"bayan/pipeline/classify"
)

// demoEntries is how many entries a demonstration needs.
const demoEntries = 8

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

	const mostTried, stride = 40, 7919 // a prime, so that the entries tried are spread through the book
	count := 0
	for i := 0; i < min(len(book.Entries), mostTried) && count < demoEntries; i++ {
		e := &book.Entries[i*stride%len(book.Entries)]
		for _, fps := range []float64{body.Rate, 11, 7} {
			if e.Demo, err = pipeline.Rehearse(ctx, nets, classifier, e, fps); err != nil {
				return err
			}
			if !e.Demo {
				break
			}
		}
		if e.Demo {
			count++
		}
	}
	return nil
}
