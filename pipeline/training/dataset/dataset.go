// Package dataset finds the takes in folders of recordings, and the signs in them.
package dataset

import (
	"cmp"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
)

// Take is one recording of one entry.
type Take struct {
	Path   string
	Format Format
	Signer string // empty in a set without signers
	Entry  string
	Test   bool // it is in a folder named test, as published sets have them

	Signs []feature.Sign // what Load found
	Cuts  []int          // how many segments it gives under each of the settings' Variations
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
	Glosses  map[string]string // the signs of each entry that is a sentence, where a table gives them
	Segment  segment.Settings  // that Load cut the takes with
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
	kept = &Set{Language: s.Language, Entries: s.Entries, Glosses: s.Glosses, Segment: s.Segment}
	for _, take := range s.Takes {
		if held(&take) {
			out = append(out, take)
		} else {
			kept.Takes = append(kept.Takes, take)
		}
	}
	return kept, out
}
