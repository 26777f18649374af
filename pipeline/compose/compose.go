// Package compose joins a visitor's signs into what is said for them. A sentence is spoken at
// once, words make a line that is spoken after a pause, and letters and digits make a spelling
// that only a touch speaks. Times are in seconds, on any one clock.
package compose

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Limits of a line, in entries. What is signed beyond them is dropped.
const (
	MaxWords   = 20
	MaxLetters = 60
)

// stale is how long a line with a sign missing from it waits for a touch.
const stale = 20.0

// Settings are a site's.
type Settings struct {
	Pause   float64 // with the hands at rest, after which a line is spoken
	Confirm bool    // nothing is spoken without a touch
}

// Composer serves one visitor.
type Composer struct {
	Settings
	Words    []*phrasebook.Entry
	Spelling []*phrasebook.Entry // with nil for a letter that was not read
	Choices  []*phrasebook.Entry // for the last sign, if that was unsure

	missed []*phrasebook.Entry // what the last sign may have been, best first, if it was not read
	holed  bool                // an earlier sign is missing from the line
	split  bool                // a spelling has followed the line
	active float64             // when the visitor last signed or touched
}

// Stir notes that the visitor is signing, or has touched the screen.
func (c *Composer) Stir(now float64) {
	if len(c.Words) == 0 && now-c.active >= c.Pause {
		c.missed, c.holed = nil, false // too long ago to be part of what comes
	}
	c.active = now
}

// Miss notes a sign that was not read, and its candidates, which are offered if it was unsure.
// Earlier choices otherwise stay: the sign may have been a reach for one of them.
func (c *Composer) Miss(candidates []*phrasebook.Entry, offer bool) {
	c.holed = c.holed || c.missed != nil && (len(candidates) == 0 || c.skips(candidates[0], false))
	if c.missed = append([]*phrasebook.Entry{}, candidates...); offer {
		c.Choices = candidates
	}
}

// skips reports whether an entry goes on from a miss. Unless it is that sign again, the line then
// lacks a word, which may be "not".
func (c *Composer) skips(e *phrasebook.Entry, touched bool) bool {
	place := slices.Index(c.missed, e)
	return c.missed != nil && (place < 0 || place > 0 && !touched && !e.Spells())
}

func (c *Composer) joins(e *phrasebook.Entry, touched bool) bool {
	return !e.Spells() && (e.Kind == phrasebook.Word || c.Confirm && !touched)
}

// Precedes reports whether the line is to be spoken now, ahead of an entry that will be.
func (c *Composer) Precedes(e *phrasebook.Entry, touched bool) bool {
	return !e.Spells() && !c.joins(e, touched) && len(c.Words) > 0 && !c.Confirm && !c.holed && !c.skips(e, touched)
}

// Add takes an entry that was surely signed, or was touched. It reports whether that is held in a
// line, and so is not to be spoken now.
func (c *Composer) Add(e *phrasebook.Entry, touched bool) (held bool) {
	joins, skips := c.joins(e, touched), c.skips(e, touched)
	c.holed = (c.holed || skips) && (joins || len(c.Words) > 0) || joins && (c.split || len(c.Words) == MaxWords)
	c.missed, c.Choices = nil, nil
	switch {
	case e.Spells() && skips && len(c.Spelling) > 0:
		c.Spell(nil, e)
	case e.Spells():
		c.Spell(e)
	case joins && len(c.Words) < MaxWords:
		c.Words = append(c.Words, e)
	}
	return joins || e.Spells()
}

// Spell adds letters, with nil for any that were not read.
func (c *Composer) Spell(letters ...*phrasebook.Entry) {
	c.Choices, c.split = nil, len(c.Words) > 0
	c.Spelling = append(c.Spelling, letters[:min(len(letters), MaxLetters-len(c.Spelling))]...)
}

// Waits reports whether the line will be spoken only on a touch.
func (c *Composer) Waits() bool { return len(c.Words) > 0 && (c.Confirm || c.holed || c.missed != nil) }

// Due reports whether the line should now be spoken. It drops one that has waited in vain.
func (c *Composer) Due(now float64) bool {
	if c.Waits() && !c.Confirm && now-c.active >= stale {
		c.TakeWords()
	}
	return len(c.Words) > 0 && !c.Waits() && now-c.active >= c.Pause
}

// TakeWords empties the line, and returns it.
func (c *Composer) TakeWords() sentence.Sentence {
	s := Say(c.Words...)
	c.Words, c.Choices, c.missed, c.holed, c.split = nil, nil, nil, false, false
	return s
}

// RemoveWord takes one out of the line.
func (c *Composer) RemoveWord(index int) {
	if c.Words = slices.Delete(c.Words, index, index+1); len(c.Words) == 0 {
		c.TakeWords()
	}
}
