package doctor

import (
	"context"
	"slices"
	"strings"

	"bayan/device/counter/governor"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

// mostTried bounds the self-test, each of whose tries takes a slow board some seconds.
const mostTried = 6

// SelfTest checks that a book understands its own guides. It then takes the drawn signer from pixels to one of its
// entries, and says which networks ran. An entry that training rehearsed must be sure. In a book with none, one must come first,
// and a book with no guides need only load.
func SelfTest(ctx context.Context, book *phrasebook.Book) (networks string, err error) {
	model, err := recognise.Load(book)
	if err != nil {
		return "", err
	}
	defer model.Close()
	if err := checkGuides(ctx, book, model); err != nil {
		return "", err
	}
	nets, err := vision.Load(governor.Networks())
	if err != nil {
		return "", err
	}
	defer nets.Close()
	rehearsed := slices.ContainsFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Demo })
	entries := slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return e.Guide == nil || rehearsed && !e.Demo })
	for _, e := range entries[:min(len(entries), mostTried)] {
		s, err := recognise.Rehearse(ctx, nets, model, e.Guide, track.Rate)
		if err != nil || s.Entry == e.ID || !rehearsed && len(s.Candidates) > 0 && s.Candidates[0].Entry == e.ID {
			return nets.String(), err
		}
	}
	if len(entries) > 0 {
		return "", problem.New("the drawn signer was not understood")
	}
	return nets.String(), nil
}

// checkGuides reads the landmarks of up to a hundred guides, from all through a book. A guide is a mean of takes
// and a few come out blurred, so it fails only if more than a tenth are not offered or are spoken as another entry.
func checkGuides(ctx context.Context, book *phrasebook.Book, model *recognise.Model) error {
	const most, named = 100, 5
	entries := slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return e.Guide == nil })
	tried := min(len(entries), most)
	var failed []string
	for i := 0; i < tried && ctx.Err() == nil; i++ {
		e := entries[i*len(entries)/tried]
		s, err := model.Read(new(feature.SignOf(e.Guide, false)))
		if err != nil {
			return err
		}
		offered := slices.ContainsFunc(s.Candidates, func(c sentence.Candidate) bool { return c.Entry == e.ID })
		if !offered || s.Outcome == sentence.Sure && s.Entry != e.ID {
			failed = append(failed, e.Text)
		}
	}
	if 10*len(failed) > tried {
		examples := strings.Join(failed[:min(len(failed), named)], "، ")
		return problem.New("%d of %d entries were not understood from their own guides, such as %s", len(failed), tried, examples)
	}
	return ctx.Err()
}
