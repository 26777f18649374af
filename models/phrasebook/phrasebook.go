// Package phrasebook is the file that says what a counter understands: docs/phrasebook.md
// gives its format.
package phrasebook

import (
	_ "embed"
	"fmt"
	"slices"
)

// Limits, well above what a site teaches.
const (
	MaxEntries   = 5000
	maxPostures  = 120 * 15 // of a take or a guide
	MaxTakes     = 60       // of one entry
	MaxText      = 500      // characters
	MaxRecording = 4 << 20  // bytes: 20 seconds of CD sound
)

// Route is one of the ways in which a sign is recognised.
type Route int

// The first two are trained once, on data sets. The last is trained afresh at each lesson.
const (
	Moving Route = iota
	Static
	Taught
)

// Routes is for ranging over them.
var Routes = [...]Route{Moving, Static, Taught}

func (r Route) String() string { return [...]string{"moving", "static", "taught"}[r] }

// Book is a phrasebook.
type Book struct {
	Language string   `json:"language"` // the sign language
	Entries  []Entry  `json:"entries"`
	Planned  []Phrase `json:"planned,omitempty"`
	// Release is the Hash of the fleet's phrasebook that a counter made this one from, if any.
	Release string `json:"release,omitempty"`

	// Networks are .tflite files, by route. Each gives a logit for each entry of its route, and
	// a last one for anything else. A route with no entries has none.
	Networks [len(Routes)][]byte `json:"-"`
	// Hash is the SHA-256 of the file that the book was read from.
	Hash string `json:"-"`
}

//go:embed starter/starter.bayan
var starter []byte

// Index returns the place of the entry with an id, or -1.
func (b *Book) Index(id string) int {
	return slices.IndexFunc(b.Entries, func(e Entry) bool { return e.ID == id })
}

// Live returns the entries that have not been deleted.
func (b *Book) Live() (entries []*Entry) {
	for i := range b.Entries {
		if !b.Entries[i].Retired {
			entries = append(entries, &b.Entries[i])
		}
	}
	return entries
}

// Clone returns a book whose entries and takes can be changed without changing this one's.
func (b *Book) Clone() *Book {
	c := *b
	c.Entries, c.Planned, c.Hash = slices.Clone(b.Entries), slices.Clone(b.Planned), ""
	for i := range c.Entries {
		c.Entries[i].Takes = slices.Clone(c.Entries[i].Takes)
	}
	return &c
}

// Classes returns a route's entries, in the order of its network's logits.
func (b *Book) Classes(r Route) (entries []*Entry) {
	for i := range b.Entries {
		if e := &b.Entries[i]; r == Taught && len(e.Takes) > 0 || r != Taught && !e.New && e.Static == (r == Static) {
			entries = append(entries, &b.Entries[i])
		}
	}
	return entries
}

func (b *Book) check() error {
	if n := len(b.Entries) + len(b.Planned); n > MaxEntries {
		return fmt.Errorf("it has %d entries and planned sentences, and the limit is %d", n, MaxEntries)
	}
	for _, p := range b.Planned {
		if err := (&Entry{ID: p.Text, Kind: Sentence, Text: p.Text, English: p.English}).Check(); err != nil {
			return err
		}
	}
	for i, e := range b.Entries {
		if e.Unsure <= 0 || e.Sure < e.Unsure {
			return fmt.Errorf("entry %q needs thresholds above zero, with sure no lower than unsure", e.ID)
		}
		if err := e.Check(); err != nil {
			return err
		}
		if b.Index(e.ID) != i {
			return fmt.Errorf("entry %q is there twice", e.ID)
		}
		if e.Mirror != "" && b.Index(e.Mirror) < 0 {
			return fmt.Errorf("entry %q mirrors %q, which is not there", e.ID, e.Mirror)
		}
	}
	return nil
}
