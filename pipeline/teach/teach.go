// Package teach makes the changes that a site makes to its phrasebook. Each is to a clone, and
// one that Relearns needs learn.Teach before the book is used.
package teach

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
	for _, e := range book.Live() {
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
		// The taught network has its own rule for what is sure.
		book.Entries = append(book.Entries, phrasebook.Entry{
			ID: id, Kind: cmp.Or(words.Kind, phrasebook.Sentence), Text: words.Text, New: true, Thresholds: phrasebook.Thresholds{Sure: 1, Unsure: 0.15},
		})
		e = &book.Entries[len(book.Entries)-1]
	}
	e.English, e.Speech = cmp.Or(words.English, e.English), cmp.Or(words.Speech, e.Speech)
	for _, take := range takes {
		if !slices.ContainsFunc(e.Takes, func(t phrasebook.Take) bool { return slices.Equal(t.Motion, take.Motion) }) {
			e.Takes = append(e.Takes, take)
		}
	}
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
		if e.Recording = nil; words.Speech == e.Speech {
			words.Speech = ""
		}
	}
	e.Text, e.English, e.Speech, e.Kind = words.Text, words.English, words.Speech, cmp.Or(words.Kind, e.Kind)
	return words.Check()
}

// Delete takes an entry out of use, with its takes.
func Delete(book *phrasebook.Book, id string) error {
	i := book.Index(id)
	if i < 0 {
		return errNoEntry
	}
	e := &book.Entries[i]
	e.Retired, e.Demo, e.Doubtful, e.Takes, e.Guide, e.Recording = true, false, false, nil, nil, nil
	sweep(book)
	return nil
}

// Forget deletes one signer's takes, and reports whether there were any. An entry that only they
// taught goes back on the list.
func Forget(book *phrasebook.Book, signer string) (found bool) {
	for _, e := range book.Live() {
		found = found || slices.Contains(e.Signers(), signer)
		e.Takes = slices.DeleteFunc(e.Takes, func(t phrasebook.Take) bool { return t.Signer == signer })
		if e.New && len(e.Takes) == 0 {
			book.Planned = append(book.Planned, phrasebook.Phrase{Text: e.Text, English: e.English})
		}
	}
	sweep(book)
	return found
}

// sweep removes the entries that no network would know.
func sweep(book *phrasebook.Book) {
	book.Entries = slices.DeleteFunc(book.Entries, func(e phrasebook.Entry) bool { return e.New && len(e.Takes) == 0 })
	for i := range book.Entries {
		if e := &book.Entries[i]; book.Index(e.Mirror) < 0 {
			e.Mirror = ""
		}
	}
}

// Plan adds sentences to the list of those to be taught, unless the book has them.
func Plan(book *phrasebook.Book, phrases []phrasebook.Phrase) {
	known := map[string]bool{}
	for _, e := range book.Live() {
		known[e.Text] = known[e.Text] || !e.Spells()
	}
	book.Planned = slices.DeleteFunc(append(book.Planned, phrases...), func(p phrasebook.Phrase) bool {
		twice := known[p.Text]
		known[p.Text] = true
		return twice
	})
}

// Relearns reports whether a change has touched what the taught network is made from.
func Relearns(old, book *phrasebook.Book) bool {
	return !slices.EqualFunc(old.Classes(phrasebook.Taught), book.Classes(phrasebook.Taught), func(a, b *phrasebook.Entry) bool {
		return a.ID == b.ID && a.Text == b.Text && a.English == b.English && len(a.Takes) == len(b.Takes)
	})
}
