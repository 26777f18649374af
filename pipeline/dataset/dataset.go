// Package dataset finds the takes in folders of recordings, and the signs in them.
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

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// Take is one recording of one entry.
type Take struct {
	Path   string
	Format Format
	Signer string // empty in a set without signers
	Entry  string
	Test   bool // it is in a folder named test, as published sets have them

	Signs []feature.Sign // what Load found
	Cuts  []int          // how many segments it gives under each of segment.Variations
	Err   error          // or why it could not read the take
}

// Sign returns the take's longest sign, or nil: a clip may also hold a scratch or a false start.
func (t *Take) Sign() *feature.Sign {
	var longest *feature.Sign
	for i := range t.Signs {
		if longest == nil || len(t.Signs[i].Motion) > len(longest.Motion) {
			longest = &t.Signs[i]
		}
	}
	return longest
}

// Set is the takes of one or more data sets.
type Set struct {
	Language string
	Entries  []phrasebook.Entry // in order of id
	Takes    []Take
}

// Options add to what the data sets say of themselves.
type Options struct {
	Format Format
	Labels []string // tables whose texts win over the sets' own
}

// Scan lists the takes in data sets. Load then reads them.
func Scan(paths []string, options Options) (*Set, error) {
	set := new(Set)
	for i, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("data set %s: %w", path, errors.Unwrap(err))
		}
		dir, find := path, walk
		if !info.IsDir() {
			dir, find = filepath.Dir(path), readHands
		}
		format, err := FormatOf(dir)
		if err != nil {
			return nil, err
		}
		format = options.Format.Over(format)
		takes, err := find(path, format)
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

// describe returns the entry for each label in a data set.
func describe(path string, takes []Take, format Format, overrides []string) (map[string]phrasebook.Entry, error) {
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
	entries := map[string]phrasebook.Entry{}
	for _, take := range takes {
		label := take.Entry
		if _, done := entries[label]; done {
			continue
		}
		e := phrasebook.Entry{ID: label}
		for _, table := range tables {
			table.apply(&e, label)
			table.apply(&e, e.ID) // a label that joins another entry takes that one's texts
		}
		if e.Text == "" && own != nil && e.ID != leftOut { // or a folder's number would be spoken as the sentence
			return nil, fmt.Errorf("%s has no Arabic text for the folder %q", ownPath, label)
		}
		e.Text = cmp.Or(e.Text, e.ID)
		e.Kind = cmp.Or(e.Kind, kindOf(e.Text))
		if err := e.Check(); err != nil {
			return nil, fmt.Errorf("data set %s: %w", path, err)
		}
		entries[label] = e
	}
	return entries, nil
}

// add takes in one data set's takes, and the entries that their labels stand for.
func (s *Set) add(path string, takes []Take, entries map[string]phrasebook.Entry) error {
	for _, label := range slices.Sorted(maps.Keys(entries)) {
		e := entries[label]
		at := slices.IndexFunc(s.Entries, func(old phrasebook.Entry) bool { return old.ID == e.ID })
		if at >= 0 && s.Entries[at].Text != e.Text {
			return fmt.Errorf("entry %s is %q in %s, but %q in an earlier data set", e.ID, e.Text, path, s.Entries[at].Text)
		}
		if at < 0 && e.ID != leftOut {
			s.Entries = append(s.Entries, e)
		}
	}
	for _, take := range takes {
		if take.Entry = entries[take.Entry].ID; take.Entry != leftOut {
			s.Takes = append(s.Takes, take)
		}
	}
	return nil
}

// Text returns an entry's.
func (s *Set) Text(id string) string {
	at, _ := slices.BinarySearchFunc(s.Entries, id, func(e phrasebook.Entry, id string) int { return cmp.Compare(e.ID, id) })
	return s.Entries[at].Text
}

// Signers returns the signers' names, in order.
func (s *Set) Signers() (names []string) {
	for _, take := range s.Takes {
		if take.Signer != "" {
			names = append(names, take.Signer)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Split returns the set with only the takes that are not held out, and those that are.
func (s *Set) Split(held func(*Take) bool) (kept *Set, out []Take) {
	kept = &Set{Language: s.Language, Entries: s.Entries}
	for _, take := range s.Takes {
		if held(&take) {
			out = append(out, take)
		} else {
			kept.Takes = append(kept.Takes, take)
		}
	}
	return kept, out
}
