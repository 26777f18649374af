package store

import (
	"context"
	"errors"
	"strings"
)

// Erasure is something that has been revoked or deleted. It holds no secret and no signer's name.
type Erasure struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Made    int64  `json:"made"`
}

// The kinds of erasure, and the subject of each.
const (
	erasedToken   = "token"     // its digest
	revokedCamera = "revoked"   // its id
	erasedCamera  = "camera"    // its id
	erasedVersion = "version"   // its hash
	withdrawnTake = "withdrawn" // its id, a space and its counter's name
	erasedTake    = "take"      // its id, which stays in the pool with nothing else so that it is refused
	erasedMotion  = "motion"    // the id of its landmarks
)

// Record is the erasures of a fleet up to a time. Each hub keeps a copy outside the database, for a restore.
type Record struct {
	Key      string    `json:"key"` // the fleet's
	Until    int64     `json:"until"`
	Erasures []Erasure `json:"erasures"`
}

// Record returns it as it is now.
func (s *Store) Record(ctx context.Context) (r Record, err error) {
	r.Until = now()
	r.Key, err = s.Key(ctx)
	if err != nil {
		return r, err
	}
	fields := func(e *Erasure) []any { return []any{&e.Kind, &e.Subject, &e.Made} }
	r.Erasures, err = all(ctx, s, fields, `SELECT kind, subject, made FROM erasures ORDER BY made`)
	return r, err
}

// Merge adds the erasures of another record that this one lacks.
func (r *Record) Merge(other Record) {
	has := map[[2]string]bool{}
	for _, e := range r.Erasures {
		has[[2]string{e.Kind, e.Subject}] = true
	}
	for _, e := range other.Erasures {
		if !has[[2]string{e.Kind, e.Subject}] {
			r.Erasures = append(r.Erasures, e)
		}
	}
}

// LastErasure returns the time of the latest, or zero.
func (s *Store) LastErasure(ctx context.Context) (int64, error) {
	return one(ctx, s, alone[int64], `SELECT COALESCE(MAX(made), 0) FROM erasures`)
}

func (s *Store) erase(ctx context.Context, kind, subject string) error {
	return s.replay(ctx, []Erasure{{kind, subject, now()}}, 0)
}

// replay notes and carries out the erasures from a time on.
func (s *Store) replay(ctx context.Context, erasures []Erasure, from int64) error {
	for _, e := range erasures {
		if e.Made < from {
			continue
		}
		err := s.exec(ctx, `REPLACE INTO erasures VALUES (?, ?, ?)`, e.Kind, e.Subject, e.Made)
		if err := errors.Join(err, s.carryOut(ctx, e)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) carryOut(ctx context.Context, e Erasure) error {
	run := func(queries ...string) (err error) {
		for _, query := range queries {
			err = errors.Join(err, s.exec(ctx, query, e.Subject))
		}
		return err
	}
	switch e.Kind {
	case erasedToken:
		return run(`DELETE FROM tokens WHERE token = ?`, `UPDATE cameras SET token = NULL WHERE token = ?`)
	case revokedCamera:
		return run(`UPDATE cameras SET revoked = 1, token = NULL, code = NULL WHERE id = ?`)
	case erasedCamera:
		return run(`DELETE FROM cameras WHERE id = ?`, `DELETE FROM counters WHERE name = ?`, `DELETE FROM counts WHERE counter = ?`,
			`DELETE FROM events WHERE counter = ?`, `DELETE FROM places WHERE counter = ?`)
	case erasedVersion:
		return run(`DELETE FROM phrasebooks WHERE hash = ?`, `DELETE FROM pieces WHERE hash = ?`)
	case erasedTake:
		return run(`UPDATE takes SET signer = '', arabic = '', english = '', speech = '', made = 0, motion = NULL WHERE id = ?`)
	case withdrawnTake:
		id, counter, _ := strings.Cut(e.Subject, " ")
		return s.exec(ctx, `DELETE FROM takes WHERE id = ? AND counter = ? AND signer <> ''`, id, counter)
	}
	return nil
}

// scrubbed follows a deletion that has not failed. SQLite zeroes deleted rows, but its log keeps them until
// it is emptied.
func (s *Store) scrubbed(ctx context.Context, failure error) error {
	if failure != nil || s.mysql {
		return failure
	}
	return s.exec(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}
