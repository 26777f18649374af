package store

import (
	"context"
	"errors"
	"fmt"

	"bayan/device/link"
)

// MostTakes may be pooled from one counter, and as many through the API.
const MostTakes = 20_000

// ErrFull is for one more.
var ErrFull = fmt.Errorf("the pool holds %d takes from here, which is the limit", MostTakes)

// AddTake pools a take from a counter. One that it has, or whose signer had it deleted, is left as it is.
func (s *Store) AddTake(ctx context.Context, counter string, t link.Take) error {
	known, err := one(ctx, s, alone[int], `SELECT COUNT(*) FROM takes WHERE id = ? AND (counter = ? OR signer = '')`, t.ID, counter)
	if err != nil || known > 0 {
		return err
	}
	pooled, err := one(ctx, s, alone[int], `SELECT COUNT(*) FROM takes WHERE counter = ?`, counter)
	if err != nil {
		return err
	} else if pooled >= MostTakes {
		return ErrFull
	}
	if t.Shake {
		if err := s.exec(ctx, `REPLACE INTO shakes VALUES (?)`, t.ID); err != nil {
			return err
		}
	}
	err = s.exec(ctx, `INSERT INTO takes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, t.ID, counter, t.Signer, t.Text, t.English, t.Speech, t.Kind, now(), t.Motion)
	if errors.Is(err, ErrTaken) { // by another hub, this moment
		return nil
	}
	return err
}

// Withdraw deletes a take that its counter no longer shares.
func (s *Store) Withdraw(ctx context.Context, counter, id string) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		signer, err := one(ctx, tx, alone[string], `SELECT signer FROM takes WHERE id = ? AND counter = ?`, id, counter)
		if errors.Is(err, ErrMissing) || err == nil && signer == "" {
			return nil
		}
		return errors.Join(err, tx.exec(ctx, `DELETE FROM takes WHERE id = ? AND counter = ?`, id, counter),
			tx.dropShakes(ctx), tx.exec(ctx, `DELETE FROM signers WHERE name = ? AND name NOT IN (SELECT signer FROM takes)`, signer))
	})
}

// Forget deletes a signer's name and takes. Each take's id stays, so that no counter can send it again.
func (s *Store) Forget(ctx context.Context, signer string) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		return errors.Join(tx.change(ctx, `UPDATE takes SET signer = '', arabic = '', english = '', speech = '', made = 0, motion = NULL WHERE signer = ?`, signer),
			tx.dropShakes(ctx), tx.exec(ctx, `DELETE FROM signers WHERE name = ?`, signer))
	})
}

// dropShakes forgets whether the head shook in the takes that are gone.
func (s *Store) dropShakes(ctx context.Context) error {
	return s.exec(ctx, `DELETE FROM shakes WHERE take NOT IN (SELECT id FROM takes WHERE signer <> '')`)
}

// Takes returns those of the signers who are held out, or of those who are learnt from, by id.
// One that two counters share is there twice.
func (s *Store) Takes(ctx context.Context, held bool) ([]link.Take, error) {
	return all(ctx, s, func(t *link.Take) []any {
		return []any{&t.ID, &t.Signer, &t.Text, &t.English, &t.Speech, &t.Kind, &t.Motion, &t.Shake}
	},
		`SELECT id, signer, arabic, english, speech, kind, motion, take IS NOT NULL
		 FROM takes JOIN signers ON name = signer LEFT JOIN shakes ON take = id WHERE held = ? ORDER BY id`, held)
}

// Signer is somebody with takes in the pool.
type Signer struct {
	Name    string `json:"name"`
	Takes   int    `json:"takes"`
	Entries int    `json:"entries"`
	Held    *bool  `json:"held"` // out of training, for good; nil until the next one
}

// Signers returns them in the order in which they came.
func (s *Store) Signers(ctx context.Context) ([]Signer, error) {
	return all(ctx, s, func(v *Signer) []any { return []any{&v.Name, &v.Takes, &v.Entries, &v.Held} },
		`SELECT signer, COUNT(DISTINCT id), COUNT(DISTINCT arabic), MAX(held) FROM takes LEFT JOIN signers ON name = signer
		 WHERE signer <> '' GROUP BY signer ORDER BY MIN(made), signer`)
}

// Hold settles whether a signer is held out.
func (s *Store) Hold(ctx context.Context, signer string, held bool) error {
	return s.exec(ctx, `INSERT INTO signers VALUES (?, ?)`, signer, held)
}
