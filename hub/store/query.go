package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/go-sql-driver/mysql"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

func now() int64 { return time.Now().UnixMilli() }

// digest is what is kept of a token or a pairing code. They are random, so it needs no salt.
func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	if err := s.change(ctx, query, args...); !errors.Is(err, ErrMissing) {
		return err
	}
	return nil
}

// change is exec for a statement that must find a row.
func (s *Store) change(ctx context.Context, query string, args ...any) error {
	const duplicateEntry = 1062
	result, err := s.q.ExecContext(ctx, query, args...)
	if e, ok := errors.AsType[*mysql.MySQLError](err); ok && e.Number == duplicateEntry {
		return ErrTaken
	} else if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY {
		return ErrTaken
	} else if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		return err
	}
	return ErrMissing
}

func (s *Store) transact(ctx context.Context, options *sql.TxOptions, work func(tx *Store) error) error {
	tx, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	if err := work(&Store{s.db, s.mysql, tx}); err != nil {
		_ = tx.Rollback() // or the connection is lost, which does the same
		return err
	}
	return tx.Commit()
}

// all returns a query's rows. Fields says where each column goes.
func all[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// one returns a query's first row, or ErrMissing.
func one[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (row T, err error) {
	rows, err := all(ctx, s, fields, query, args...)
	if err != nil {
		return row, err
	} else if len(rows) == 0 {
		return row, ErrMissing
	}
	return rows[0], nil
}

// alone is the fields of a row with one column.
func alone[T any](value *T) []any { return []any{value} }

// Fits reports whether a name suits the database's columns.
func Fits(name string) bool {
	return name != "" && utf8.ValidString(name) && utf8.RuneCountInString(name) <= 64
}
