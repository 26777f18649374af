package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"bayan/models/phrasebook"
)

// Options add to what the data sets say of themselves.
type Options struct {
	Format Format
	Labels []string // tables whose texts win over the sets' own
}

// Scan lists the takes in data sets. Load then reads them.
func Scan(paths []string, options Options) (*Set, error) {
	set := &Set{Glosses: map[string]string{}}
	for i, path := range paths {
		takes, format, err := list(path, options.Format)
		if err != nil {
			return nil, err
		}
		for j := range takes {
			if len(paths) > 1 { // signer 01 of one set is not signer 01 of another
				takes[j].Signer = strings.TrimSuffix(fmt.Sprintf("%d:%s", i+1, takes[j].Signer), ":")
			}
		}
		entries, err := describe(path, takes, format, options.Labels)
		if err != nil {
			return nil, err
		}
		if err := set.add(path, takes, entries); err != nil {
			return nil, err
		}
		set.Language = cmp.Or(set.Language, format.Language)
	}
	slices.SortFunc(set.Entries, func(a, b phrasebook.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return set, nil
}

// list returns the takes of one data set, which is a folder or a table of hands, and its format.
func list(path string, given Format) (takes []Take, format Format, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, format, fmt.Errorf("data set %s: %w", path, errors.Unwrap(err))
	}
	dir := path
	if !info.IsDir() {
		dir = filepath.Dir(path)
	}
	if format, err = FormatOf(dir); err != nil {
		return nil, format, err
	}
	if format = given.Over(format); info.IsDir() {
		takes, err = walk(path, given)
	} else {
		takes, err = readHands(path, format)
	}
	return takes, format, err
}

// describe returns the entry for each label in a data set.
func describe(path string, takes []Take, format Format, overrides []string) (map[string]label, error) {
	own, ownPath, err := ownLabels(path, format)
	if err != nil {
		return nil, err
	}
	tables := []labels{own}
	for _, override := range overrides {
		table, err := readLabels(override, format)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	entries := map[string]label{}
	for _, take := range takes {
		id := take.Entry
		if _, done := entries[id]; done {
			continue
		}
		e := label{ID: id}
		for _, table := range tables {
			table.apply(&e, id)
			table.apply(&e, e.ID) // a label that joins another entry takes that one's texts
		}
		// Where there are tables, a folder's number must not be spoken for want of a row.
		inArabic := strings.ContainsFunc(id, func(r rune) bool { return unicode.Is(unicode.Arabic, r) })
		if named := strings.TrimSpace(ownPath + " " + strings.Join(overrides, " ")); named != "" && e.Text == "" && e.ID != leftOut && !inArabic {
			return nil, fmt.Errorf("%s: no Arabic text for the folder %q", named, id)
		}
		e.Text = cmp.Or(e.Text, e.ID)
		e.Kind = cmp.Or(e.Kind, KindOf(e.Text))
		if err := e.Check(); err != nil {
			return nil, fmt.Errorf("data set %s: %w", path, err)
		}
		entries[id] = e
	}
	return entries, nil
}

// add takes in one data set's takes, and the entries that their labels stand for.
func (s *Set) add(path string, takes []Take, entries map[string]label) error {
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		e := entries[id]
		at := slices.IndexFunc(s.Entries, func(old phrasebook.Entry) bool { return old.ID == e.ID })
		if at >= 0 && s.Entries[at].Text != e.Text {
			return fmt.Errorf("entry %s is %q in %s, but %q in an earlier data set", e.ID, e.Text, path, s.Entries[at].Text)
		}
		if at < 0 && e.ID != leftOut {
			s.Entries = append(s.Entries, e.Entry)
			s.Glosses[e.ID] = e.gloss
		}
	}
	for _, take := range takes {
		if take.Entry = entries[take.Entry].ID; take.Entry != leftOut {
			s.Takes = append(s.Takes, take)
		}
	}
	return nil
}
