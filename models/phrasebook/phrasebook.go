// Package phrasebook is the file that says what a counter understands: docs/phrasebook.md
// gives its format.
package phrasebook

import (
	_ "embed"
	"fmt"
	"slices"

	"bayan/internal/problem"
)

// Limits, well above what a site teaches.
const (
	MaxEntries   = 5000
	maxPostures  = 120 * 15 // of a take or a guide
	MaxTakes     = 60       // of one entry
	MaxName      = 64       // characters
	MaxText      = 500      // characters
	MaxRecording = 4 << 20  // bytes: 20 seconds of CD sound
)

// Book is a phrasebook.
type Book struct {
	Language string   `json:"language"` // the sign language
	Entries  []Entry  `json:"entries"`
	Planned  []Phrase `json:"planned,omitempty"`
	// Others are signs that are no entry, and that must not be taken for one.
	Others  []Other `json:"others,omitempty"`
	Replies []Reply `json:"replies,omitempty"`
	// DemoLine is some entries that were recognised when the drawn signer made them in a row.
	DemoLine []string `json:"demo_line,omitempty"`
	// Release is the Hash of the fleet's phrasebook that a counter made this one from, if any.
	Release string `json:"release,omitempty"`

	// Encoders made every vector in the book, which means nothing to any others.
	Encoders Encoders `json:"-"`
	// Format1 is set for a book that was read from a file of that format. It has no encoders or
	// vectors until package site has upgraded it.
	Format1 *Format1 `json:"-"`
	// Hash is the SHA-256 of the file that the book was read from.
	Hash string `json:"-"`

	arrays *arrays
}

// Encoders are two networks, as package nn stores them.
type Encoders struct{ Moving, Still []byte }

var (
	//go:embed starter/starter.bayan
	starter []byte
	//go:embed base/moving.nn
	baseMoving []byte
	//go:embed base/still.nn
	baseStill []byte
)

// Starter returns the phrasebook that is built in.
func Starter() (*Book, error) { return Decode(starter) }

// Empty returns a phrasebook with no entries, and the base encoders.
func Empty(language string) *Book {
	return &Book{Language: language, Encoders: Encoders{baseMoving, baseStill}}
}

// Index returns the place of the entry with an id, or -1.
func (b *Book) Index(id string) int {
	return slices.IndexFunc(b.Entries, func(e Entry) bool { return e.ID == id })
}

// Clone returns a book whose entries and takes can be changed without changing this one's.
func (b *Book) Clone() *Book {
	c := *b
	c.Hash = ""
	c.Entries = slices.Clone(b.Entries)
	c.Planned = slices.Clone(b.Planned)
	c.Others = slices.Clone(b.Others)
	c.Replies = slices.Clone(b.Replies)
	for i := range c.Entries {
		c.Entries[i].Takes = slices.Clone(c.Entries[i].Takes)
		c.Entries[i].Held = slices.Clone(c.Entries[i].Held)
	}
	return &c
}

// Signers returns everybody whose name the book holds, with a take or a film.
func (b *Book) Signers() []string {
	var all []Take
	seen := map[string]bool{} // Thousands of takes have few names among them.
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			all = append(all, Take{Signer: name})
		}
	}
	for _, e := range b.Entries {
		for _, takes := range [][]Take{e.Takes, e.Held} {
			for i := range takes {
				add(takes[i].Signer)
			}
		}
	}
	for _, reply := range b.Replies {
		if reply.Signer != "" {
			add(reply.Signer)
		}
	}
	return signersOf(all)
}

func (b *Book) check() error {
	if n := len(b.Entries) + len(b.Planned); n > MaxEntries {
		return problem.New("that makes %d entries and planned sentences, and the limit is %d", n, MaxEntries)
	}
	for _, p := range b.Planned {
		if err := (&Entry{ID: p.Text, Kind: Sentence, Text: p.Text, English: p.English, Speech: p.Speech}).Check(); err != nil {
			return err
		}
	}
	if len(b.Replies) > MaxReplies {
		return problem.New("that makes %d prepared replies, and the limit is %d", len(b.Replies), MaxReplies)
	}
	for _, r := range b.Replies {
		if err := r.Check(); err != nil {
			return err
		}
	}
	known := map[string]bool{}
	for _, e := range b.Entries {
		if err := e.Check(); err != nil {
			return err
		}
		if known[e.ID] {
			return fmt.Errorf("entry %q is there twice", e.ID)
		}
		known[e.ID] = true
	}
	for _, e := range b.Entries {
		if e.Mirror != "" && !known[e.Mirror] {
			return fmt.Errorf("entry %q mirrors %q, which is not there", e.ID, e.Mirror)
		}
	}
	return nil
}
