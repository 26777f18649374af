package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"bayan/device/link"
)

// Rollout is a signed order, with what is known of it.
type Rollout struct {
	link.Order
	// Back is the serial of the one that a rollback returns to, if any.
	Back int64 `json:"-"`
	// Action is "trial", "rollout" or "rollback". Who gave the order, and Name is its version's.
	Action string `json:"action"`
	Who    string `json:"who,omitempty"`
	Name   string `json:"name,omitempty"`
	// Only has the counters that a trial is for.
	Only names `json:"only,omitempty"`
}

// names are stored as JSON.
type names []string

func (n *names) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), n)
}

// Rollouts returns every group's, oldest first.
func (s *Store) Rollouts(ctx context.Context) ([]Rollout, error) {
	fields := func(r *Rollout) []any {
		return []any{&r.Group, &r.Serial, &r.Phrasebook, &r.Size, &r.Signature, &r.Back, &r.Action, &r.Who, &r.Name, &r.Only}
	}
	return all(ctx, s, fields, `SELECT grp, serial, hash, rollouts.size, signature, back, COALESCE(action, 'rollout'),
		COALESCE(who, ''), COALESCE(phrasebooks.name, rollout_notes.name, ''), COALESCE(counters, 'null')
		FROM rollouts LEFT JOIN rollout_notes USING (grp, serial) LEFT JOIN phrasebooks USING (hash) ORDER BY serial`)
}

// AddRollout adds one.
func (s *Store) AddRollout(ctx context.Context, r Rollout) error {
	only, _ := json.Marshal(r.Only) // They are strings.
	return s.transact(ctx, nil, func(tx *Store) error {
		return errors.Join(
			tx.exec(ctx, `INSERT INTO rollouts VALUES (?, ?, ?, ?, ?, ?)`, r.Group, r.Serial, r.Phrasebook, r.Size, r.Signature, r.Back),
			tx.exec(ctx, `INSERT INTO rollout_notes VALUES (?, ?, ?, ?, ?, ?)`, r.Group, r.Serial, r.Action, r.Who, r.Name, string(only)))
	})
}
