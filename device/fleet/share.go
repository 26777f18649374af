package fleet

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	"bayan/device/link"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// mostPostures is 20 seconds, which fits in one message.
const mostPostures = 20 * body.Rate

// Share returns a take as hubs pool it. The same take has the same id, wherever it comes from.
func Share(w site.Words, take phrasebook.Take) link.Take {
	t := link.Take{Signer: take.Signer, Text: w.Text, English: w.English, Speech: w.Speech, Kind: string(w.Kind), Motion: take.Motion.Bytes(), Shake: take.Shake}
	t.ID = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %s", t.Signer, t.Text, t.Motion)))
	return t
}

// Unpack is the reverse of Share. It refuses what no lesson makes.
func Unpack(t link.Take) (site.Words, phrasebook.Take, error) {
	words := site.Words{Text: t.Text, English: t.English, Speech: t.Speech, Kind: phrasebook.Kind(t.Kind)}
	motion, err := body.ParseMotion(t.Motion)
	take := phrasebook.Take{Signer: t.Signer, Motion: motion, Shake: t.Shake}
	switch {
	case err != nil || len(motion) < 2 || len(motion) > mostPostures:
		return words, take, fmt.Errorf("a take must be landmarks of up to %d s", mostPostures/body.Rate)
	case t.Signer == "" || t.Signer != strings.TrimSpace(t.Signer) || !utf8.ValidString(t.Signer) || utf8.RuneCountInString(t.Signer) > 64:
		return words, take, errors.New("the signer needs a name, of at most 64 characters")
	case Share(words, take).ID != t.ID:
		return words, take, errors.New("its id is not that of its content")
	}
	return words.Clean(), take, words.Check()
}

// share keeps the pool equal to the book's shared takes. It sends one change at a time, and again
// until a hub says that it is stored.
func (f *Follower) share(ctx context.Context) {
	stored := map[string]bool{} // false for one that was sent or withdrawn with no answer yet, which the pool may hold
	f.recall("shared.json", &stored)
	var last *phrasebook.Book
	var waiting []link.Take
	for again, wait := time.After(0), patience; ; {
		select {
		case <-ctx.Done():
			return
		case <-again:
			if book, err := f.Book(); err == nil && book != last {
				last, waiting, wait = book, changes(book, stored), patience
			}
			if again = time.After(wait); len(waiting) > 0 {
				if answered, sent := stored[waiting[0].ID]; answered || !sent {
					stored[waiting[0].ID] = false
					f.note("shared.json", stored)
				}
				f.link.Share(waiting[0])
				wait = min(2*wait, 8*patience) // or a fleet would bury a hub that is behind
			}
		case receipt := <-f.link.Receipts:
			if len(waiting) == 0 || receipt.ID != waiting[0].ID || receipt.Withdrawn != (waiting[0].Motion == nil) {
				continue
			}
			if receipt.Error != "" {
				slog.Warn("a hub refused a take", "cause", receipt.Error)
			}
			if stored[receipt.ID] = true; receipt.Withdrawn || receipt.Error != "" {
				delete(stored, receipt.ID)
			}
			f.note("shared.json", stored)
			waiting, again, wait = waiting[1:], time.After(0), patience
		}
	}
}

// changes returns the withdrawals, and then the takes that are not yet stored.
func changes(book *phrasebook.Book, stored map[string]bool) (all []link.Take) {
	var fresh []link.Take
	shared := map[string]bool{}
	for _, e := range book.Entries {
		for _, take := range e.Takes {
			if take.Shared && len(take.Motion) <= mostPostures {
				t := Share(site.WordsOf(&e), take)
				if shared[t.ID] = true; !stored[t.ID] {
					fresh = append(fresh, t)
				}
			}
		}
	}
	for id := range stored {
		if !shared[id] {
			all = append(all, link.Take{ID: id})
		}
	}
	return append(all, fresh...)
}
