package store

import (
	"context"
	"errors"
	"slices"

	"bayan/device/link"
	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/models/phrasebook"
)

// MostTakes may be pooled from one counter, and as many through the API.
const MostTakes = 20_000

// ErrFull is for one more.
var ErrFull = problem.New("the pool holds %d takes from here, which is the limit", MostTakes)

// AddTake pools a take from a counter. One that it has is left as it is. One whose signer had it deleted is
// known by its motion, whatever its text or name now is, and is left out.
func (s *Store) AddTake(ctx context.Context, counter string, t link.Take) error {
	err := s.transact(ctx, nil, func(tx *Store) error {
		known, err := one(ctx, tx, alone[int], `SELECT COUNT(*) FROM takes WHERE id = ? AND (counter = ? OR signer = '')`, t.ID, counter)
		if err != nil || known > 0 {
			return err
		}
		erased, err := tx.IsErased(ctx, motionID(t.Motion))
		if err != nil || erased {
			return err
		}
		pooled, err := one(ctx, tx, alone[int], `SELECT COUNT(*) FROM takes WHERE counter = ?`, counter)
		if err != nil {
			return err
		}
		if pooled >= MostTakes {
			return ErrFull
		}
		if t.Shake {
			if err := tx.exec(ctx, `REPLACE INTO shakes VALUES (?)`, t.ID); err != nil {
				return err
			}
		}
		return tx.exec(ctx, `INSERT INTO takes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			t.ID, counter, t.Signer, t.Text, t.English, t.Speech, t.Kind, now(), t.Motion)
	})
	if errors.Is(err, ErrTaken) { // Another hub has stored it this moment.
		return nil
	}
	return err
}

// motionID is the id that a phrasebook gives a take's landmarks.
func motionID(data []byte) string {
	motion, _ := body.ParseMotion(data) // Each was checked as it came.
	return phrasebook.LandmarksOf(motion).ID
}

// IsErased reports whether the signer of the landmarks with an id has had them deleted.
func (s *Store) IsErased(ctx context.Context, landmarks string) (bool, error) {
	count, err := one(ctx, s, alone[int], `SELECT COUNT(*) FROM erasures WHERE kind = ? AND subject = ?`, erasedMotion, landmarks)
	return count > 0, err
}

// Withdraw deletes a take that its counter no longer shares.
func (s *Store) Withdraw(ctx context.Context, counter, id string) error {
	err := s.transact(ctx, nil, func(tx *Store) error {
		_, err := one(ctx, tx, alone[string], `SELECT id FROM takes WHERE id = ? AND counter = ? AND signer <> ''`, id, counter)
		if err != nil {
			return err
		}
		return errors.Join(tx.erase(ctx, withdrawnTake, id+" "+counter), tx.dropOrphans(ctx))
	})
	if errors.Is(err, ErrMissing) {
		return nil
	}
	return s.scrubbed(ctx, err)
}

// Forget deletes a signer's name and takes, under every spelling. No counter can send those takes again.
func (s *Store) Forget(ctx context.Context, signer string) error {
	names, err := all(ctx, s, alone[string], `SELECT DISTINCT signer FROM takes WHERE signer <> ''`)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !phrasebook.SameName(name, signer) })
	if len(names) == 0 {
		return ErrMissing
	}
	return s.scrubbed(ctx, s.transact(ctx, nil, func(tx *Store) error {
		for _, name := range names {
			fields := func(t *link.Take) []any { return []any{&t.ID, &t.Motion} }
			takes, err := all(ctx, tx, fields, `SELECT id, motion FROM takes WHERE signer = ?`, name)
			for _, t := range takes {
				err = errors.Join(err, tx.erase(ctx, erasedTake, t.ID), tx.erase(ctx, erasedMotion, motionID(t.Motion)))
			}
			if err != nil {
				return err
			}
		}
		return tx.dropOrphans(ctx)
	}))
}

// dropOrphans deletes what was kept beside the takes that are gone.
func (s *Store) dropOrphans(ctx context.Context) error {
	return errors.Join(
		s.exec(ctx, `DELETE FROM shakes WHERE take NOT IN (SELECT id FROM takes WHERE signer <> '')`),
		s.exec(ctx, `DELETE FROM signers WHERE name NOT IN (SELECT signer FROM takes)`))
}

// PooledTexts returns each text that the pool has takes of.
func (s *Store) PooledTexts(ctx context.Context) ([]string, error) {
	return all(ctx, s, alone[string], `SELECT DISTINCT arabic FROM takes WHERE signer <> ''`)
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
