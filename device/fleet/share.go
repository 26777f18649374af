package fleet

import (
	"context"
	"log/slog"
	"time"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// sharer keeps the pool equal to a book's shared takes.
type sharer struct {
	// stored has the id of each take that was sent. It is false while no hub has answered for the take, or
	// for its withdrawal, since the pool may then hold it or not.
	stored map[string]bool
	// ids saves reading every take again whenever the book changes.
	ids     map[takeKey]string
	waiting []change
}

type takeKey struct{ signer, text, landmarks string }

// change is a take to send, or with only an id one to withdraw.
type change struct {
	id    string
	words site.Words
	take  *phrasebook.Take
}

func (c change) message() (link.Take, error) {
	if c.take == nil {
		return link.Take{ID: c.id}, nil
	}
	return Pack(c.words, *c.take)
}

// compare works out what is waiting: the withdrawals, and then the takes that are not yet stored.
func (s *sharer) compare(book *phrasebook.Book) error {
	var fresh []change
	ids, shared := map[takeKey]string{}, map[string]bool{}
	for _, e := range book.Entries {
		for _, take := range e.Takes {
			if !take.Shared || take.Landmarks.Postures > mostPostures {
				continue
			}
			key := takeKey{take.Signer, e.Text, take.Landmarks.ID}
			c := change{s.ids[key], site.WordsOf(&e), &take}
			if c.id == "" {
				message, err := c.message()
				if err != nil {
					return err
				}
				c.id = message.ID
			}
			ids[key], shared[c.id] = c.id, true
			if !s.stored[c.id] {
				fresh = append(fresh, c)
			}
		}
	}
	s.ids, s.waiting = ids, nil
	for id := range s.stored {
		if !shared[id] {
			s.waiting = append(s.waiting, change{id: id})
		}
	}
	s.waiting = append(s.waiting, fresh...)
	return nil
}

// acknowledge takes a hub's answer, and reports whether it was for the change that is under way.
func (s *sharer) acknowledge(receipt link.Stored) bool {
	if len(s.waiting) == 0 || receipt.ID != s.waiting[0].id || receipt.Withdrawn != (s.waiting[0].take == nil) {
		return false
	}
	s.waiting = s.waiting[1:]
	s.stored[receipt.ID] = true
	if receipt.Error != "" {
		slog.Warn("a hub refused a take", "cause", receipt.Error)
	}
	if receipt.Withdrawn || receipt.Error != "" {
		delete(s.stored, receipt.ID)
	}
	return true
}

// share sends one change at a time, and again until a hub says that it is stored.
func (f *Follower) share(ctx context.Context) {
	s := sharer{stored: map[string]bool{}}
	f.recall("shared.json", &s.stored)
	var compared string // the hash of the book
	due, wait := time.After(0), patience
	for {
		select {
		case <-ctx.Done():
			return
		case receipt := <-f.link.Receipts:
			if s.acknowledge(receipt) {
				f.note("shared.json", s.stored)
				due, wait = time.After(0), patience
			}
		case <-due:
			book, err := f.Book()
			if err == nil && book.Hash != compared && s.compare(book) == nil {
				compared, wait = book.Hash, patience
			}
			due = time.After(wait)
			if len(s.waiting) > 0 {
				f.send(&s)
				wait = min(2*wait, 8*patience) // A fleet could otherwise bury a hub that is behind.
			}
		}
	}
}

func (f *Follower) send(s *sharer) {
	message, err := s.waiting[0].message()
	if err != nil {
		slog.Error("a shared take cannot be read", "cause", err)
		return
	}
	s.stored[message.ID] = false
	f.note("shared.json", s.stored)
	f.link.Share(message)
}
