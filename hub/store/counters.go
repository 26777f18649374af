package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"bayan/device/link"
	"bayan/pipeline/sentence"
)

// Counter is what a counter last told the hubs.
type Counter struct {
	Name    string        `json:"name"`
	Seen    int64         `json:"seen"`
	State   link.State    `json:"state"`
	Stats   link.Stats    `json:"stats"`
	Release link.Standing `json:"release"`
}

const day = 24 * time.Hour

// SaveCounters keeps their reports, and the counts in them. Those are totals since the counter
// started, so it does no harm that every hub saves them, or that one misses some.
func (s *Store) SaveCounters(ctx context.Context, counters []Counter) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		for _, c := range counters {
			report, err := json.Marshal(c)
			if err == nil {
				err = tx.exec(ctx, `REPLACE INTO counters VALUES (?, ?, ?)`, c.Name, c.Seen, string(report))
			}
			if n := c.Stats.Outcomes; err == nil && len(n) > 0 {
				err = tx.exec(ctx, `REPLACE INTO counts VALUES (?, ?, ?, ?, ?, ?)`,
					c.Name, c.Stats.Run, c.Seen/day.Milliseconds(), n[sentence.Sure], n[sentence.Unsure], n[sentence.Unknown])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Counters returns every one that has been heard, by name.
func (s *Store) Counters(ctx context.Context) (map[string]Counter, error) {
	reports, err := all(ctx, s, alone[[]byte], `SELECT report FROM counters`)
	counters := map[string]Counter{}
	for _, report := range reports {
		var c Counter
		err = errors.Join(err, json.Unmarshal(report, &c))
		counters[c.Name] = c
	}
	return counters, err
}

// DeleteCounter deletes one, with its counts.
func (s *Store) DeleteCounter(ctx context.Context, name string) error {
	return errors.Join(s.change(ctx, `DELETE FROM counters WHERE name = ?`, name), s.exec(ctx, `DELETE FROM counts WHERE counter = ?`, name))
}

// Count is how a counter's segments ended.
type Count struct {
	Counter string `json:"-"`
	Sure    int    `json:"sure"`
	Unsure  int    `json:"unsure"`
	Unknown int    `json:"unknown"`
}

// Counts returns those of the last days, of which today in UTC is the first.
func (s *Store) Counts(ctx context.Context, days int) ([]Count, error) {
	before := now()/day.Milliseconds() - int64(days)
	return all(ctx, s, func(c *Count) []any { return []any{&c.Counter, &c.Sure, &c.Unsure, &c.Unknown} },
		`SELECT counter, SUM(s), SUM(u), SUM(a) FROM (SELECT counter,
		   MAX(sure) - MAX(sure * (day <= ?)) AS s, MAX(unsure) - MAX(unsure * (day <= ?)) AS u, MAX(again) - MAX(again * (day <= ?)) AS a
		 FROM counts GROUP BY counter, run) AS runs GROUP BY counter`, before, before, before)
}

// Sentence is something that a visitor said.
type Sentence struct {
	ID   string `json:"id"`
	Made int64  `json:"made"`
	Text string `json:"text"`
}

// AddSentence keeps one for a time. A retraction blanks what it retracts, so that no repeat brings it back.
func (s *Store) AddSentence(ctx context.Context, counter string, said link.Sentence, keep time.Duration) error {
	if said.Retracts != "" {
		return s.exec(ctx, `UPDATE sentences SET arabic = '' WHERE counter = ? AND id = ?`, counter, said.Retracts)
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

// Expire deletes the sentences whose time is over.
func (s *Store) Expire(ctx context.Context) error {
	return s.exec(ctx, `DELETE FROM sentences WHERE ends <= ?`, now())
}
