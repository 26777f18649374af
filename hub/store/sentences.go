package store

import (
	"context"
	"errors"
	"time"

	"bayan/device/link"
)

// Sentence is something that a visitor said.
type Sentence struct {
	ID   string `json:"id"`
	Made int64  `json:"made"`
	Text string `json:"text"`
}

// AddSentence keeps one for a time. A retraction blanks what it retracts, so that no repeat brings it back.
func (s *Store) AddSentence(ctx context.Context, counter string, said link.Sentence, keep time.Duration) error {
	if said.Retracts != "" {
		return s.scrubbed(ctx, s.exec(ctx, `UPDATE sentences SET arabic = '' WHERE counter = ? AND id = ?`, counter, said.Retracts))
	}
	err := s.exec(ctx, `INSERT INTO sentences VALUES (?, ?, ?, ?, ?)`, counter, said.ID, now(), now()+keep.Milliseconds(), said.Text)
	if errors.Is(err, ErrTaken) { // it is a repeat, or another hub was first
		return nil
	}
	return err
}

// Sentences returns a counter's thousand latest before a time.
func (s *Store) Sentences(ctx context.Context, counter string, before int64) ([]Sentence, error) {
	return all(ctx, s, func(v *Sentence) []any { return []any{&v.ID, &v.Made, &v.Text} },
		`SELECT id, made, arabic FROM sentences WHERE counter = ? AND made < ? AND ends > ? AND arabic <> '' ORDER BY made DESC LIMIT 1000`, counter, before, now())
}

// Expire deletes the sentences, the counters' events and the lines of the journal whose time is over.
func (s *Store) Expire(ctx context.Context) error {
	const eventLife, journalLife = 90 * day, 730 * day
	return s.scrubbed(ctx, errors.Join(
		s.exec(ctx, `DELETE FROM sentences WHERE ends <= ?`, now()),
		s.exec(ctx, `DELETE FROM events WHERE made <= ?`, now()-eventLife.Milliseconds()),
		s.exec(ctx, `DELETE FROM journal WHERE made <= ?`, now()-journalLife.Milliseconds())))
}
