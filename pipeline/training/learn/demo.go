package learn

import (
	"cmp"
	"context"
	"slices"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

const (
	// demoEntries is how many entries a demonstration needs, and lineWords how many make its line.
	demoEntries, lineWords = 6, 3
	// mostTried bounds the entries that are rehearsed.
	mostTried = 50
	// dependable is the confidence that keeps a word sure when a live run drops frames.
	dependable = recognise.Sure + 0.02
)

// rehearsal has the drawn signer perform before the real landmark networks.
type rehearsal struct {
	nets  *vision.Nets
	model *recognise.Model
}

// always reports whether something holds of the answer to a motion, at the rates of a fast board and a slow one.
func (r rehearsal) always(ctx context.Context, m body.Motion, holds func(sentence.Sentence) bool) (bool, error) {
	for _, fps := range []float64{track.Rate, 8.5, 7} {
		s, err := recognise.Rehearse(ctx, r.nets, r.model, m, fps)
		if err != nil || !holds(s) {
			return false, err
		}
	}
	return true, nil
}

// understood reports whether some entries, signed in a row, are dependably spoken.
func (r rehearsal) understood(ctx context.Context, line ...*phrasebook.Entry) (bool, error) {
	var guides []body.Motion
	for _, e := range line {
		guides = append(guides, e.Guide)
	}
	return r.always(ctx, figure.Line(guides...), func(s sentence.Sentence) bool {
		return s.Text == sentence.Of(line...).Text && s.Confidence >= dependable
	})
}

// MarkDemo rehearses a book's guides. It marks the first few entries that are sure and right, one that is
// as dependably unsure, and a line of words that is read when they are signed in a row.
func MarkDemo(ctx context.Context, book *phrasebook.Book) error {
	nets, err := vision.Load(vision.Options{})
	if err != nil {
		return err
	}
	defer nets.Close()
	model, err := recognise.Load(book)
	if err != nil {
		return err
	}
	defer model.Close()
	r := rehearsal{nets, model}

	var sure []*phrasebook.Entry
	doubtful := false
	for _, e := range auditions(book) {
		if len(sure) < demoEntries {
			e.Demo, err = r.understood(ctx, e)
		}
		if e.Demo {
			sure = append(sure, e)
		} else if !doubtful && err == nil {
			e.Doubtful, err = r.always(ctx, e.Guide, func(s sentence.Sentence) bool {
				return len(s.Words) == 1 && s.Words[0].Entry == e.ID && s.Confidence > 0.2 && s.Confidence < 0.8
			})
			doubtful = e.Doubtful
		}
		if err != nil {
			return err
		}
	}
	book.DemoLine, err = r.findLine(ctx, sure)
	return err
}

// auditions returns the entries to try, with whole sentences first, since they are what a counter is for.
func auditions(book *phrasebook.Book) (order []*phrasebook.Entry) {
	const stride = 7919 // It is a prime, so that the entries tried are spread through the book.
	moving := slices.ContainsFunc(book.Entries, func(e phrasebook.Entry) bool { return !e.Static })
	for i := range book.Entries {
		e := &book.Entries[i*stride%len(book.Entries)]
		if e.Guide != nil && e.Static != moving && len(order) < mostTried {
			order = append(order, e)
		}
	}
	slices.SortStableFunc(order, func(a, b *phrasebook.Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	return order
}

// findLine returns the longest line that is found by starting from each entry in turn.
func (r rehearsal) findLine(ctx context.Context, entries []*phrasebook.Entry) (ids []string, err error) {
	for first := 0; first < len(entries) && len(ids) < lineWords; first++ {
		line, err := r.extend(ctx, entries[first], entries)
		if err != nil {
			return nil, err
		}
		if len(line) > max(len(ids), 1) {
			ids = nil
			for _, e := range line {
				ids = append(ids, e.ID)
			}
		}
	}
	return ids, nil
}

// extend adds each entry in turn to a line, and keeps it if the line is still understood.
func (r rehearsal) extend(ctx context.Context, first *phrasebook.Entry, entries []*phrasebook.Entry) ([]*phrasebook.Entry, error) {
	line := []*phrasebook.Entry{first}
	for _, e := range entries {
		if e == first || len(line) == lineWords {
			continue
		}
		longer := append(slices.Clone(line), e)
		ok, err := r.understood(ctx, longer...)
		if err != nil {
			return nil, err
		}
		if ok {
			line = longer
		}
	}
	return line, nil
}
