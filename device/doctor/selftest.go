package doctor

import (
	"context"
	"errors"
	"slices"

	"bayan/device/counter/governor"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/recognise"
	"bayan/pipeline/track"
)

// mostTried bounds the self-test, each of whose tries takes a slow board some seconds.
const mostTried = 6

// SelfTest takes the drawn signer from pixels to one of a book's entries, and says which networks
// ran. An entry that training rehearsed must be sure. In a book with none, one must come first,
// and a book with no guides need only load.
func SelfTest(ctx context.Context, book *phrasebook.Book) (networks string, err error) {
	model, err := recognise.Load(book)
	if err != nil {
		return "", err
	}
	defer model.Close()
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
		return "", errors.New("the drawn signer was not understood")
	}
	return nets.String(), nil
}
