package store

import (
	"context"
	"crypto/rand"
)

// Caller is a program that has a token for the API.
type Caller struct {
	Name  string `json:"name"`
	Scope string `json:"scope"`
}

func (c *Caller) fields() []any { return []any{&c.Name, &c.Scope} }

// Callers returns them all.
func (s *Store) Callers(ctx context.Context) ([]Caller, error) {
	return all(ctx, s, (*Caller).fields, `SELECT name, scope FROM tokens ORDER BY name`)
}

// CallerOf returns the caller that has a token.
func (s *Store) CallerOf(ctx context.Context, token string) (Caller, error) {
	return one(ctx, s, (*Caller).fields, `SELECT name, scope FROM tokens WHERE token = ?`, digest(token))
}

// AddCaller returns its token, which cannot be had again.
func (s *Store) AddCaller(ctx context.Context, c Caller) (string, error) {
	token := rand.Text()
	return token, s.exec(ctx, `INSERT INTO tokens VALUES (?, ?, ?)`, c.Name, c.Scope, digest(token))
}

// DeleteCaller revokes its token.
func (s *Store) DeleteCaller(ctx context.Context, name string) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		token, err := one(ctx, tx, alone[string], `SELECT token FROM tokens WHERE name = ?`, name)
		if err != nil {
			return err
		}
		return tx.erase(ctx, erasedToken, token)
	})
}
