package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
)

// backedUp is every table but sentences, which a backup would keep beyond their time.
var backedUp = []string{"facts", "tokens", "cameras", "phrasebooks", "pieces", "rollouts", "takes", "shakes", "signers", "counters", "counts"}

// Backup copies one moment of the database to a new SQLite file, while hubs go on working.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s is there already", path)
	}
	partial := fmt.Sprintf("%s.%d.partial", path, os.Getpid())
	defer os.Remove(partial)
	file, err := Open(ctx, partial)
	if err != nil {
		return err
	}
	err = file.fill(ctx, s)
	if file.Close(); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// Restore fills an empty database from a backup, wholly or not at all.
func (s *Store) Restore(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	file, err := Open(ctx, path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close()
	return s.fill(ctx, file)
}

func (s *Store) fill(ctx context.Context, from *Store) error {
	if _, err := from.Key(ctx); errors.Is(err, ErrMissing) { // as when the state folder is not the hub's
		return errors.New("there is nothing to copy: no hub has used that database")
	}
	return from.transact(ctx, &sql.TxOptions{ReadOnly: true}, func(from *Store) error {
		return s.transact(ctx, nil, func(to *Store) error {
			for _, table := range backedUp {
				if err := to.copyTable(ctx, from, table); err != nil {
					return fmt.Errorf("table %s: %w", table, err)
				}
			}
			return nil
		})
	})
}

func (s *Store) copyTable(ctx context.Context, from *Store, table string) error {
	if count, err := one(ctx, s, alone[int], `SELECT COUNT(*) FROM `+table); err != nil {
		return err
	} else if count > 0 {
		return errors.New("it is not empty: restore into a new database, before any hub uses it")
	}
	rows, err := from.q.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	row := make([]any, len(columns))
	for i, column := range columns { // MySQL gives text as bytes, which SQLite would never match with a name
		if row[i] = new(sql.NullString); strings.HasSuffix(column.DatabaseTypeName(), "BLOB") {
			row[i] = new(sql.Null[[]byte])
		}
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(row...); err == nil {
			err = s.exec(ctx, `INSERT INTO `+table+` VALUES (?`+strings.Repeat(", ?", len(row)-1)+`)`, row...)
		}
	}
	return errors.Join(err, rows.Err())
}
