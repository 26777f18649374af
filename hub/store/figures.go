package store

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"bayan/pipeline/usage"
)

// Scope is what some figures are of. Totals are kept up for each as the days come in, so that a year of a large
// fleet is read as quickly as a day.
type Scope struct{ Kind, Name string }

// The kinds of scope. The fleet has no name.
const (
	OfFleet   = "fleet"
	OfSite    = "site"
	OfCounter = "counter"
)

// AddDay takes a counter's figures for a day so far, and adds what is new in them to the totals. It does no harm
// that a day is told again, or by every hub.
func (s *Store) AddDay(ctx context.Context, counter, site string, day usage.Day) error {
	key := []any{counter, day.Source, day.Date}
	const where = ` WHERE counter = ? AND source = ? AND day = ?`
	stored, err := one(ctx, s, alone[string], `SELECT tally FROM days`+where, key...)
	var tally usage.Tally
	if err == nil {
		err = json.Unmarshal([]byte(stored), &tally)
	}
	if err != nil && !errors.Is(err, ErrMissing) {
		return err
	}
	more := day.Tally.Since(tally)
	if more.IsZero() {
		return nil
	}
	tally.Add(more)
	latest, _ := json.Marshal(tally) // It is numbers.
	err = s.transact(ctx, nil, func(tx *Store) (err error) {
		if stored == "" {
			err = tx.change(ctx, `INSERT INTO days VALUES (?, ?, ?, ?)`, append(key, string(latest))...)
		} else {
			err = tx.change(ctx, `UPDATE days SET tally = ?`+where+` AND tally = ?`, slices.Concat([]any{string(latest)}, key, []any{stored})...)
		}
		if errors.Is(err, ErrTaken) {
			return ErrMissing
		}
		for _, scope := range []Scope{{OfFleet, ""}, {OfSite, site}, {OfCounter, counter}} {
			if err == nil {
				err = tx.addToTotals(ctx, scope, day.Date, more)
			}
		}
		return err
	})
	if errors.Is(err, ErrMissing) { // Another hub was first.
		return nil
	}
	return err
}

func (s *Store) addToTotals(ctx context.Context, scope Scope, date string, more usage.Tally) error {
	month, year := date[:len(usage.MonthLayout)], date[:len(usage.YearLayout)]
	for _, period := range []string{year, month, date} {
		key := map[string]any{"scope": scope.Kind, "name": scope.Name, "period": period}
		if err := s.increment(ctx, "totals", key, usage.CountNames, more.Fields()); err != nil {
			return err
		}
		if period == date {
			break
		}
		for _, id := range slices.Sorted(maps.Keys(more.Entries)) {
			key["entry"] = id
			if err := s.increment(ctx, "entry_totals", key, usage.EntryCountNames, new(more.Entries[id]).Fields()); err != nil {
				return err
			}
		}
	}
	return nil
}

// increment adds to some columns of a row, which it makes if need be.
func (s *Store) increment(ctx context.Context, table string, key map[string]any, columns []string, amounts []*int) error {
	var additions, conditions []string
	var values []any
	for i, column := range columns {
		additions, values = append(additions, column+" = "+column+" + ?"), append(values, *amounts[i])
	}
	keys := slices.Sorted(maps.Keys(key))
	for _, column := range keys {
		conditions, values = append(conditions, column+" = ?"), append(values, key[column])
	}
	err := s.change(ctx, `UPDATE `+table+` SET `+strings.Join(additions, ", ")+` WHERE `+strings.Join(conditions, " AND "), values...)
	if !errors.Is(err, ErrMissing) {
		return err
	}
	names, places := strings.Join(slices.Concat(columns, keys), ", "), "?"+strings.Repeat(", ?", len(values)-1)
	return s.change(ctx, `INSERT INTO `+table+` (`+names+`) VALUES (`+places+`)`, values...)
}

func rowFields(r *usage.Row) []any { return withCounts(&r.Name, r.Fields()) }

func withCounts(name *string, counts []*int) []any {
	fields := []any{name}
	for _, count := range counts {
		fields = append(fields, count)
	}
	return fields
}

var countColumns = strings.Join(usage.CountNames, ", ")

// Steps returns the totals of a scope for the days or the months from one to another.
func (s *Store) Steps(ctx context.Context, scope Scope, first, last string) ([]usage.Row, error) {
	return all(ctx, s, rowFields, `SELECT period, `+countColumns+` FROM totals
		WHERE scope = ? AND name = ? AND period BETWEEN ? AND ? AND LENGTH(period) = ?`, scope.Kind, scope.Name, first, last, len(first))
}

// Totals returns those of every site or every counter for a period, the busiest first.
func (s *Store) Totals(ctx context.Context, kind, period string) ([]usage.Row, error) {
	return all(ctx, s, rowFields, `SELECT name, `+countColumns+` FROM totals WHERE scope = ? AND period = ? ORDER BY visits DESC`, kind, period)
}

// EntryTotals returns those of a scope for a month or a year, by id.
func (s *Store) EntryTotals(ctx context.Context, scope Scope, period string) (map[string]usage.EntryCounts, error) {
	fields := func(r *usage.EntryRow) []any { return withCounts(&r.ID, r.Fields()) }
	rows, err := all(ctx, s, fields, `SELECT entry, `+strings.Join(usage.EntryCountNames, ", ")+` FROM entry_totals
		WHERE scope = ? AND name = ? AND period = ?`, scope.Kind, scope.Name, period)
	totals := map[string]usage.EntryCounts{}
	for _, row := range rows {
		totals[row.ID] = row.EntryCounts
	}
	return totals, err
}
