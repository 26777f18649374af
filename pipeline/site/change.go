// Package site is a site's own phrasebook: the changes that it makes, their history on the disk, erasure, and the
// upgrade of an earlier format. The functions that change a book are meant for Shelf.Change.
package site

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/training/learn"
)

// Words are what an entry says.
type Words struct {
	Text    string          `json:"text"`
	English string          `json:"english"`
	Speech  string          `json:"speech"`
	Kind    phrasebook.Kind `json:"kind"`
}

// WordsOf returns what an entry says.
func WordsOf(e *phrasebook.Entry) Words { return Words{e.Text, e.English, e.Speech, e.Kind} }

// Clean returns the words as they are stored.
func (w Words) Clean() Words {
	return Words{arabic.Clean(w.Text), arabic.Clean(w.English), arabic.Clean(w.Speech), w.Kind}
}

func (w Words) entry(id string) phrasebook.Entry {
	kind := cmp.Or(w.Kind, phrasebook.Sentence)
	return phrasebook.Entry{ID: id, Kind: kind, Text: w.Text, English: w.English, Speech: w.Speech}
}

// Check says what keeps the words out of a phrasebook.
func (w Words) Check() error {
	if arabic.Key(w.Text) == "" {
		return problem.New("the text is empty")
	}
	e := w.entry(w.Text)
	return e.Check()
}

func same(a, b string) bool { return a == b || arabic.Key(a) == arabic.Key(b) }

// Find returns the entry with some words' text, or nil. A letter is not the word that is written
// as it is, as lam-alif is not "no".
func Find(book *phrasebook.Book, words Words) *phrasebook.Entry {
	sought, key := words.entry(""), arabic.Key(words.Text)
	for i := range book.Entries {
		e := &book.Entries[i]
		if e.Spells() == sought.Spells() && arabic.Key(e.Text) == key {
			return e
		}
	}
	return nil
}

// IDOf returns the id of an entry that is taught with a text, which is the same at every site.
func IDOf(text string) string { return fmt.Sprintf("t-%.4x", sha256.Sum256([]byte(text))) }

// Add gives takes to the entry with some words, which is made if there is none. They are held until learn.Teach
// finds them like the others. A take that the entry already has, under any name, is not added again.
func Add(book *phrasebook.Book, words Words, takes []phrasebook.Take) (*phrasebook.Entry, error) {
	words = words.Clean()
	e := Find(book, words)
	if e == nil {
		id := IDOf(words.Text)
		for book.Index(id) >= 0 {
			id += "+"
		}
		book.Entries = append(book.Entries, words.entry(id))
		e = &book.Entries[len(book.Entries)-1]
	}
	planned := Unplan(book, words.Text)
	e.English = cmp.Or(words.English, e.English, planned.English)
	e.Speech = cmp.Or(words.Speech, e.Speech, planned.Speech)
	for _, take := range takes {
		if !hasTake(e.AllTakes(), take) {
			e.Held = append(e.Held, take)
		}
	}
	learn.Outdate(e)
	return e, cmp.Or(words.Check(), e.Check())
}

// ErrNoEntry is for an id that a book does not have.
var ErrNoEntry = problem.New("there is no such entry")

// Edit changes an entry's words, and nothing else.
func Edit(book *phrasebook.Book, id string, words Words) error {
	place := book.Index(id)
	if place < 0 {
		return ErrNoEntry
	}
	e := &book.Entries[place]
	words = words.Clean()
	words.Kind = cmp.Or(words.Kind, e.Kind)
	other := Find(book, words)
	if other != nil && other != e && words.Text != e.Text {
		return problem.New("another entry has that text")
	}
	e.Text, e.English, e.Speech, e.Kind = words.Text, words.English, words.Speech, words.Kind
	learn.Outdate(e) // The new text may name a side.
	return words.Check()
}

// Outlives reports whether an entry's recording, vowels or English would stay beside a text with other words. Only
// a person can say whether they still fit, and if they do not, one sentence would be shown and another spoken.
func Outlives(e *phrasebook.Entry, words Words, keepsRecording bool) bool {
	words = words.Clean()
	stays := func(old, now string) bool { return old != "" && old == now }
	kept := keepsRecording && e.Recording != nil || stays(e.Speech, words.Speech) || stays(e.English, words.English)
	return kept && arabic.Fold(e.Text) != arabic.Fold(words.Text)
}

// Delete removes an entry, with its takes and its prototypes.
func Delete(book *phrasebook.Book, id string) error {
	if book.Index(id) < 0 {
		return ErrNoEntry
	}
	book.Entries = slices.DeleteFunc(book.Entries, func(e phrasebook.Entry) bool { return e.ID == id })
	for i := range book.Entries {
		if e := &book.Entries[i]; e.Mirror == id { // It stays sided, so that its image is not taken for it.
			e.Mirror = ""
		}
	}
	return nil
}

// Plan adds sentences to the list of those to be taught, and returns those that the book had already.
func Plan(book *phrasebook.Book, phrases []phrasebook.Phrase) (known []phrasebook.Phrase) {
	has := map[string]bool{}
	for _, e := range book.Entries {
		if !e.Spells() {
			has[arabic.Key(e.Text)] = true
		}
	}
	for _, p := range book.Planned {
		has[arabic.Key(p.Text)] = true
	}
	for _, p := range phrases {
		if has[arabic.Key(p.Text)] {
			known = append(known, p)
			continue
		}
		has[arabic.Key(p.Text)] = true
		book.Planned = append(book.Planned, p)
	}
	return known
}

// Unplan takes a sentence off the list, and returns it if it was there.
func Unplan(book *phrasebook.Book, text string) (planned phrasebook.Phrase) {
	book.Planned = slices.DeleteFunc(book.Planned, func(p phrasebook.Phrase) bool {
		if !same(p.Text, text) {
			return false
		}
		planned = p
		return true
	})
	return planned
}
