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

// DeleteCounter deletes one, with its counts of segments and its history. Its visits stay in the figures.
func (s *Store) DeleteCounter(ctx context.Context, name string) error {
	return errors.Join(
		s.exec(ctx, `DELETE FROM counts WHERE counter = ?`, name),
		s.exec(ctx, `DELETE FROM events WHERE counter = ?`, name),
		s.exec(ctx, `DELETE FROM places WHERE counter = ?`, name),
		s.change(ctx, `DELETE FROM counters WHERE name = ?`, name))
}

// Place is what an operator has said of a counter.
type Place struct {
	Site string `json:"site"`
	Note string `json:"note"`
}

// Places returns them all, by counter.
func (s *Store) Places(ctx context.Context) (map[string]Place, error) {
	type row struct {
		counter string
		Place
	}
	fields := func(r *row) []any { return []any{&r.counter, &r.Site, &r.Note} }
	rows, err := all(ctx, s, fields, `SELECT counter, site, note FROM places`)
	places := map[string]Place{}
	for _, p := range rows {
		places[p.counter] = p.Place
	}
	return places, err
}

// SiteOf returns the site that a counter has been given, or else a camera's group.
func (s *Store) SiteOf(ctx context.Context, counter string) (string, error) {
	site, err := one(ctx, s, alone[string], `SELECT site FROM places WHERE counter = ? AND site <> ''`, counter)
	if !errors.Is(err, ErrMissing) {
		return site, err
	}
	return one(ctx, s, alone[string], `SELECT grp FROM cameras WHERE id = ?`, counter)
}

// SetPlace replaces one.
func (s *Store) SetPlace(ctx context.Context, counter string, p Place) error {
	return s.exec(ctx, `REPLACE INTO places VALUES (?, ?, ?)`, counter, p.Site, p.Note)
}

// Count is how a counter's segments ended.
type Count struct {
	Counter string `json:"-"`
	Sure    int    `json:"sure"`
	Unsure  int    `json:"unsure"`
	Unknown int    `json:"unknown"`
}

// Counts returns those of the last days, of which today in UTC is the first. Each row is a total since its run
// began, so a run's last row before those days is taken away.
func (s *Store) Counts(ctx context.Context, days int) ([]Count, error) {
	before := now()/day.Milliseconds() - int64(days)
	fields := func(c *Count) []any { return []any{&c.Counter, &c.Sure, &c.Unsure, &c.Unknown} }
	return all(ctx, s, fields, `SELECT late.counter, SUM(late.sure - COALESCE(early.sure, 0)),
		  SUM(late.unsure - COALESCE(early.unsure, 0)), SUM(late.again - COALESCE(early.again, 0))
		FROM (SELECT counter, run, MAX(sure) AS sure, MAX(unsure) AS unsure, MAX(again) AS again
		  FROM counts WHERE day > ? GROUP BY counter, run) AS late
		LEFT JOIN counts AS early ON early.counter = late.counter AND early.run = late.run
		  AND early.day = (SELECT MAX(day) FROM counts WHERE counter = late.counter AND run = late.run AND day <= ?)
		GROUP BY late.counter`, before, before)
}
