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
var backedUp = []string{
	"facts", "tokens", "cameras", "phrasebooks", "pieces", "rollouts", "rollout_notes", "takes", "shakes", "signers",
	"counters", "counts", "places", "events", "days", "totals", "entry_totals", "journal", "erasures",
}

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
	began := now()
	err = file.fill(ctx, s, func(to *Store) error {
		return to.exec(ctx, `REPLACE INTO facts VALUES ('backed up', ?)`, fmt.Sprint(began))
	})
	file.Close()
	if err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// Restore fills an empty database from a backup, wholly or not at all. Nothing that has been revoked or deleted
// since comes back. If a record of erasures reaches past the backup, it says what that is. Without one, no token
// and no pooled take is restored, unless the caller vouches that there were none. It reports whether it kept them.
func (s *Store) Restore(ctx context.Context, path string, record Record, vouched bool) (kept bool, err error) {
	if _, err := os.Stat(path); err != nil {
		return false, err
	}
	file, err := Open(ctx, path)
	if err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close()
	key, _ := file.Key(ctx) // Fill refuses a file that has none.
	made, err := one(ctx, file, alone[int64], `SELECT fact FROM facts WHERE name = 'backed up'`)
	kept = vouched || err == nil && record.Key == key && record.Until > made
	return kept, s.scrubbed(ctx, s.fill(ctx, file, func(to *Store) error {
		if record.Key != key {
			record = Record{}
		}
		err := to.replay(ctx, record.Erasures, made)
		if err == nil && !kept {
			err = errors.Join(
				to.exec(ctx, `DELETE FROM tokens`),
				to.exec(ctx, `UPDATE cameras SET revoked = 1, token = NULL, code = NULL`),
				to.exec(ctx, `DELETE FROM takes WHERE signer <> ''`))
		}
		return errors.Join(err, to.dropOrphans(ctx))
	}))
}

// fill copies another database into this one, and then changes the copy, in one transaction.
func (s *Store) fill(ctx context.Context, from *Store, amend func(to *Store) error) error {
	if _, err := from.Key(ctx); errors.Is(err, ErrMissing) { // The state folder may not be the hub's.
		return errors.New("there is nothing to copy: no hub has used that database")
	}
	return from.transact(ctx, &sql.TxOptions{ReadOnly: true}, func(from *Store) error {
		return s.transact(ctx, nil, func(to *Store) error {
			for _, table := range backedUp {
				if err := to.copyTable(ctx, from, table); err != nil {
					return fmt.Errorf("table %s: %w", table, err)
				}
			}
			return amend(to)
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
