// Package site is a site's own phrasebook: the changes that it makes, their history on the disk, and the
// upgrade of an earlier format. Each change is made to a clone, which then needs learn.Teach.
package site

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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

// Clean returns the words as they are stored.
func (w Words) Clean() Words {
	clean := func(text string) string { return strings.Join(strings.Fields(norm.NFC.String(text)), " ") }
	return Words{clean(w.Text), clean(w.English), clean(w.Speech), w.Kind}
}

// Check says what keeps the words out of a phrasebook.
func (w Words) Check() error {
	if strings.TrimSpace(w.Text) == "" {
		return errors.New("the text is empty")
	}
	return (&phrasebook.Entry{ID: w.Text, Kind: cmp.Or(w.Kind, phrasebook.Sentence), Text: w.Text, English: w.English, Speech: w.Speech}).Check()
}

// same compares two texts without their invisible marks. Vowels count, since they tell words apart.
func same(a, b string) bool {
	visible := func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == 'ـ' {
			return -1
		}
		return unicode.ToLower(r)
	}
	return strings.Map(visible, a) == strings.Map(visible, b)
}

// Find returns the entry with some words' text, or nil. A letter is not the word that is written
// as it is, as lam-alif is not "no".
func Find(book *phrasebook.Book, words Words) *phrasebook.Entry {
	words = words.Clean()
	for i := range book.Entries {
		e := &book.Entries[i]
		if same(e.Text, words.Text) && e.Spells() == (&phrasebook.Entry{Kind: words.Kind}).Spells() {
			return e
		}
	}
	return nil
}

// Add adds takes to the entry with these words, which is made if there is none. A take that the
// entry already has is not added again.
func Add(book *phrasebook.Book, words Words, takes []phrasebook.Take) (*phrasebook.Entry, error) {
	words = words.Clean()
	e := Find(book, words)
	if e == nil {
		id := fmt.Sprintf("t-%.4x", sha256.Sum256([]byte(words.Text)))
		for book.Index(id) >= 0 {
			id += "+"
		}
		book.Entries = append(book.Entries, phrasebook.Entry{ID: id, Kind: cmp.Or(words.Kind, phrasebook.Sentence), Text: words.Text})
		e = &book.Entries[len(book.Entries)-1]
	}
	e.English, e.Speech = cmp.Or(words.English, e.English), cmp.Or(words.Speech, e.Speech)
	for _, take := range takes {
		if !slices.ContainsFunc(e.Takes, func(t phrasebook.Take) bool { return slices.Equal(t.Motion, take.Motion) }) {
			e.Takes = append(e.Takes, take)
		}
	}
	learn.Outdate(e)
	book.Planned = slices.DeleteFunc(book.Planned, func(p phrasebook.Phrase) bool { return same(p.Text, words.Text) })
	return e, cmp.Or(words.Check(), e.Check())
}

var errNoEntry = errors.New("there is no such entry")

// Edit changes an entry's words. A new text drops the old one's vowels and recording, or one
// sentence would be shown and another spoken.
func Edit(book *phrasebook.Book, id string, words Words) error {
	i, words := book.Index(id), words.Clean()
	if i < 0 {
		return errNoEntry
	}
	e := &book.Entries[i]
	if other := Find(book, words); other != nil && other != e {
		return errors.New("another entry has that text")
	}
	if !same(words.Text, e.Text) {
		e.Recording = nil
		if words.Speech == e.Speech {
			words.Speech = ""
		}
	}
	e.Text, e.English, e.Speech, e.Kind = words.Text, words.English, words.Speech, cmp.Or(words.Kind, e.Kind)
	learn.Outdate(e) // The new text may name a side.
	return words.Check()
}

// Delete removes an entry, with its takes and its prototypes.
func Delete(book *phrasebook.Book, id string) error {
	if book.Index(id) < 0 {
		return errNoEntry
	}
	book.Entries = slices.DeleteFunc(book.Entries, func(e phrasebook.Entry) bool { return e.ID == id })
	for i := range book.Entries {
		if e := &book.Entries[i]; e.Mirror == id { // It stays sided, so that its image is not taken for it.
			e.Mirror = ""
		}
	}
	return nil
}

// Forget deletes one signer's takes and films and all that was made from them, and reports whether there were any.
// An entry that only they taught goes back on the list.
func Forget(book *phrasebook.Book, signer string) (found bool) {
	for i := range book.Replies {
		if r := &book.Replies[i]; r.Signer == signer && r.Film != nil {
			r.Signer, r.Film, found = "", nil, true
		}
	}
	var emptied []string
	for i := range book.Entries {
		e := &book.Entries[i]
		if !slices.Contains(e.Signers(), signer) {
			continue
		}
		found = true
		e.Takes = slices.DeleteFunc(e.Takes, func(t phrasebook.Take) bool { return t.Signer == signer })
		learn.Outdate(e)
		if len(e.Takes)+len(e.Trained) == 0 {
			emptied = append(emptied, e.ID)
			book.Planned = append(book.Planned, phrasebook.Phrase{Text: e.Text, English: e.English})
		}
	}
	for _, id := range emptied {
		_ = Delete(book, id) // It was just found.
	}
	return found
}

// Plan adds sentences to the list of those to be taught, unless the book has them.
func Plan(book *phrasebook.Book, phrases []phrasebook.Phrase) {
	known := map[string]bool{}
	for _, e := range book.Entries {
		known[e.Text] = known[e.Text] || !e.Spells()
	}
	book.Planned = slices.DeleteFunc(append(book.Planned, phrases...), func(p phrasebook.Phrase) bool {
		twice := known[p.Text]
		known[p.Text] = true
		return twice
	})
}
