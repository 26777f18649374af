package store

import (
	"context"
	"crypto/rand"
	"errors"
)

// Deed is a line of the journal of who did what.
type Deed struct {
	Made    int64  `json:"made"`
	Who     string `json:"who"`
	Action  string `json:"action"`
	Subject string `json:"subject"`
}

// AddDeed notes one that has just been done.
func (s *Store) AddDeed(ctx context.Context, d Deed) error {
	return s.exec(ctx, `INSERT INTO journal VALUES (?, ?, ?, ?, ?)`, now(), rand.Text(), d.Who, d.Action, d.Subject)
}

// Deeds returns the latest five hundred before a time.
func (s *Store) Deeds(ctx context.Context, before int64) ([]Deed, error) {
	fields := func(d *Deed) []any { return []any{&d.Made, &d.Who, &d.Action, &d.Subject} }
	return all(ctx, s, fields, `SELECT made, who, action, subject FROM journal WHERE made < ? ORDER BY made DESC LIMIT 500`, before)
}

// Event is a change in what is wrong with a counter.
type Event struct {
	Counter string `json:"-"`
	Made    int64  `json:"made"`
	Causes  string `json:"causes"` // Their names are joined by spaces. With none, it is working again.
	Detail  string `json:"detail,omitempty"`
}

// AddEvents notes each that differs from its counter's last, so that it does no harm that every hub tells of it.
func (s *Store) AddEvents(ctx context.Context, events []Event) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		for _, e := range events {
			last, err := one(ctx, tx, alone[string], `SELECT causes FROM events WHERE counter = ? ORDER BY made DESC LIMIT 1`, e.Counter)
			if errors.Is(err, ErrMissing) {
				err = nil
			}
			if err == nil && last != e.Causes {
				err = tx.exec(ctx, `REPLACE INTO events VALUES (?, ?, ?, ?)`, e.Counter, e.Made, e.Causes, e.Detail)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Events returns a counter's latest hundred.
func (s *Store) Events(ctx context.Context, counter string) ([]Event, error) {
	fields := func(e *Event) []any { return []any{&e.Made, &e.Causes, &e.Detail} }
	return all(ctx, s, fields, `SELECT made, causes, detail FROM events WHERE counter = ? ORDER BY made DESC LIMIT 100`, counter)
}
