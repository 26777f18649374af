package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"bayan/device/link"
)

// Version is one phrasebook file, which is known by its SHA-256.
type Version struct {
	Hash    string `json:"hash"`
	Name    string `json:"name"`
	Made    int64  `json:"made"`
	Size    int    `json:"size"`
	Entries int    `json:"entries"`
}

const selectVersions = `SELECT hash, name, made, size, entries FROM phrasebooks `

func (v *Version) fields() []any {
	return []any{&v.Hash, &v.Name, &v.Made, &v.Size, &v.Entries}
}

// Versions returns them all, newest first.
func (s *Store) Versions(ctx context.Context) ([]Version, error) {
	return all(ctx, s, (*Version).fields, selectVersions+`ORDER BY made DESC`)
}

// Version returns one.
func (s *Store) Version(ctx context.Context, hash string) (Version, error) {
	return one(ctx, s, (*Version).fields, selectVersions+`WHERE hash = ?`, hash)
}

// AddVersion keeps a file in the pieces that counters fetch, each well within MySQL's limit on a
// packet. A file that is there already stays as it is.
func (s *Store) AddVersion(ctx context.Context, name string, entries int, file []byte) (Version, error) {
	hash := fmt.Sprintf("%x", sha256.Sum256(file))
	err := s.transact(ctx, nil, func(tx *Store) error {
		err := tx.exec(ctx, `INSERT INTO phrasebooks VALUES (?, ?, ?, ?, ?)`, hash, name, now(), len(file), entries)
		for i, piece := range slices.Collect(slices.Chunk(file, link.PieceSize)) {
			if err == nil {
				err = tx.exec(ctx, `INSERT INTO pieces VALUES (?, ?, ?)`, hash, i, piece)
			}
		}
		return err
	})
	if err != nil && !errors.Is(err, ErrTaken) {
		return Version{}, err
	}
	return s.Version(ctx, hash)
}

// Piece returns part of a version's file.
func (s *Store) Piece(ctx context.Context, hash string, piece int) ([]byte, error) {
	return one(ctx, s, alone[[]byte], `SELECT content FROM pieces WHERE hash = ? AND piece = ?`, hash, piece)
}

// File returns all of it.
func (s *Store) File(ctx context.Context, hash string) ([]byte, error) {
	pieces, err := all(ctx, s, alone[[]byte], `SELECT content FROM pieces WHERE hash = ? ORDER BY piece`, hash)
	if err == nil && len(pieces) == 0 {
		err = ErrMissing
	}
	return bytes.Join(pieces, nil), err
}

// DeleteVersion deletes one, with its file.
func (s *Store) DeleteVersion(ctx context.Context, hash string) error {
	return s.scrubbed(ctx, s.transact(ctx, nil, func(tx *Store) error {
		if _, err := tx.Version(ctx, hash); err != nil {
			return err
		}
		return tx.erase(ctx, erasedVersion, hash)
	}))
}
