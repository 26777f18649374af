package conversation

import (
	"cmp"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Limits of a line, in entries. What is signed beyond them is dropped, and the line then waits for a touch.
const (
	MaxWords   = 20
	MaxLetters = 60
)

// stale is how long a line that may be wrong waits for a touch.
const stale = 20.0

// Settings are a site's.
type Settings struct {
	Pause   float64 // with the hands at rest, after which a line is spoken
	Confirm bool    // nothing is spoken without a touch
	Keep    bool    // a visit ends only when it is dismissed, whoever comes or goes
	// AskForTakes has a visitor who chose among candidates asked to give that sign's landmarks.
	AskForTakes bool
}

// Composer joins one visitor's signs into what is said for them. A sentence is spoken at once, words make
// a line that is spoken after a pause, and letters and digits make a spelling that only a touch speaks.
type Composer struct {
	Settings
	Spelling []*phrasebook.Entry // with nil for a letter that was not read

	line    Line
	latest  int     // the place in the line at which the last segment of several words begins
	doubt   bool    // the line may not be all that was signed
	split   bool    // a spelling has followed the line
	expired bool    // the line is one miss, too long ago to be a part of what comes
	active  float64 // when the visitor last signed or touched
}

// onlyMiss reports whether the line is no more than one sign that was not read.
func (c *Composer) onlyMiss() bool { return len(c.line) == 1 && c.line[0].open() }

// Line returns the words that are not yet spoken. One sign that was not read does not make a line.
func (c *Composer) Line() Line {
	if c.onlyMiss() {
		return nil
	}
	return c.line
}

// Choices returns the candidates for the first open place, if they are worth offering.
func (c *Composer) Choices() []*phrasebook.Entry {
	place := c.line.place()
	if place < 0 || c.line[place].Word.Outcome != sentence.Unsure {
		return nil
	}
	return c.line[place].Candidates
}

// Shaken reports whether a shake of the head holds the line, or will once its one sign is chosen.
func (c *Composer) Shaken() bool { return c.line.Shaken() && (!c.onlyMiss() || c.Choices() != nil) }

// Stir notes that the visitor is signing, or has touched the screen.
func (c *Composer) Stir(now float64) {
	if c.onlyMiss() && now-c.active >= c.Pause {
		c.expired, c.doubt = true, false
	}
	c.active = now
}

// Read takes the words of a segment, and returns the lines that are to be spoken now. If the segment
// itself is one, it is the last.
func (c *Composer) Read(words Line) []Line {
	switch {
	case len(words) > 1 && words.spelled():
		c.DropMiss()
		c.Spell(words.Entries()...)
	case len(words) > 1:
		c.addSeveral(words)
	case words[0].open():
		c.miss(words[0])
	default:
		return c.add(words[0])
	}
	return nil
}

// miss notes a sign that was not read. It is another try at an open place, if one was waiting.
func (c *Composer) miss(part Part) {
	place := len(c.line) - 1
	if first := c.line.place(); first >= 0 && c.line[first].awaited {
		place = first
	}
	if place < 0 || !c.line[place].open() {
		c.append(part)
		return
	}
	old := &c.line[place]
	// Earlier choices stay unless there are new ones, since the sign may have been a reach for one of them.
	replaces := part.Word.Outcome == sentence.Unsure || old.Word.Outcome != sentence.Unsure
	c.doubt = c.doubt || (!c.expired || !replaces) && part.guess() != old.guess() // They may have been two signs.
	c.expired = false
	if replaces {
		part.awaited = old.awaited
		part.Word.Shake = part.Word.Shake || old.Word.Shake && !c.onlyMiss()
		*old = part
	}
}

// add takes one sign that was surely read. It fills an open place if that was waiting for it, or if it was the
// best guess there. Any other sign goes on from the open place, which stays: it may have been "not".
func (c *Composer) add(part Part) []Line {
	place := slices.IndexFunc(c.line, func(p Part) bool {
		return p.open() && (p.awaited || p.guess() == part.Entry || part.Entry.Spells() && slices.Contains(p.Candidates, part.Entry))
	})
	if place >= 0 {
		old := c.line[place]
		c.doubt = c.doubt || !slices.Contains(old.Candidates, part.Entry) || old.Word.Shake && !c.onlyMiss()
		return c.fill(place, part, false)
	}
	if last := len(c.line) - 1; part.Entry.Spells() && last >= 0 && c.line[last].open() && len(c.Spelling) > 0 && !c.expired {
		c.Spell(nil)
	}
	if c.expired || !c.joins(part, false) {
		c.DropMiss()
	}
	return c.put(part, false)
}

// fill puts a word in an open place. One that was signed by itself at the end of the line is taken as if
// it had been sure.
func (c *Composer) fill(place int, part Part, touched bool) []Line {
	if place == len(c.line)-1 && !c.line[place].awaited {
		c.line, c.expired = c.line[:place], false
		return c.put(part, touched)
	}
	c.line[place] = part
	c.doubt = c.doubt || part.Entry.Spells()
	return nil
}

// joins reports whether a sign goes into the line.
func (c *Composer) joins(part Part, touched bool) bool {
	return !part.Entry.Spells() && (part.Entry.Kind == phrasebook.Word || part.Word.Shake || c.Confirm && !touched)
}

// put takes a sign that comes after all that is in the line.
func (c *Composer) put(part Part, touched bool) (due []Line) {
	if c.joins(part, touched) {
		c.append(part)
		return nil
	}
	if len(c.line) == 0 {
		c.Take()
	}
	if part.Entry.Spells() {
		c.Spell(part.Entry)
		return nil
	}
	if len(c.line) > 0 && !c.Waits() {
		due = append(due, c.Take())
	}
	return append(due, Line{part})
}

// addSeveral takes a segment of several words. If the last such segment has an open place, this one is
// either that segment signed again, or what belongs in the place.
func (c *Composer) addSeveral(words Line) {
	words = slices.Clone(words)
	for i := range words {
		words[i].awaited = words[i].open()
		c.doubt = c.doubt || !words[i].open() && words[i].Entry.Spells() // Only a touch speaks a spelling.
	}
	if c.expired {
		c.DropMiss()
	}
	place := c.line.place()
	switch {
	case place < 0 || !c.line[place].awaited:
		c.latest = len(c.line)
		c.append(words...)
	case place >= c.latest && words.shares(c.line[c.latest:]):
		old := c.line[c.latest:]
		c.doubt = c.doubt || len(words) < len(old) || old.Shaken()
		c.line = c.line[:c.latest]
		c.append(words...)
	default:
		rest := slices.Clone(c.line[place+1:])
		c.line, c.doubt = c.line[:place], true
		c.append(slices.Concat(words, rest)...)
	}
}

func (c *Composer) append(parts ...Part) {
	room := MaxWords - len(c.line)
	c.doubt = c.doubt || c.split || len(parts) > room
	c.line = append(c.line, parts[:min(len(parts), room)]...)
}

// DropMiss forgets a sign that was not read, if that is all that the line has.
func (c *Composer) DropMiss() {
	if c.onlyMiss() {
		c.Take()
	}
}

// Choose takes one of the Choices, and returns the lines that are to be spoken now.
func (c *Composer) Choose(e *phrasebook.Entry) []Line {
	place := c.line.place()
	part := Part{Entry: e, Word: c.line[place].Word}
	part.Word.Confidence = 1
	return c.fill(place, part, true)
}

// Decline turns the Choices down. The next sign then goes in their place.
func (c *Composer) Decline() {
	if place := c.line.place(); place >= 0 {
		c.line[place].Word.Outcome = sentence.Unknown
		c.line[place].awaited = !c.onlyMiss()
	}
}

// Doubt notes that something may have been signed, and not read. The line then waits for a touch, as does
// one that begins at once.
func (c *Composer) Doubt() {
	if len(c.line) == 0 {
		c.append(Part{Word: sentence.Word{Outcome: sentence.Unknown}})
		return
	}
	c.doubt, c.expired = true, false
}

// Reload changes to another phrasebook's entries. A word that it lacks, or words differently, stays as the
// visitor saw it, and the line then waits for a touch.
func (c *Composer) Reload(book *phrasebook.Book) {
	same := func(old *phrasebook.Entry) *phrasebook.Entry {
		if at := book.Index(old.ID); at >= 0 && book.Entries[at].Text == old.Text {
			return &book.Entries[at]
		}
		return nil
	}
	for i := range c.line {
		part := &c.line[i]
		var candidates []*phrasebook.Entry
		for _, old := range part.Candidates {
			if e := same(old); e != nil {
				candidates = append(candidates, e)
			}
		}
		part.Candidates = candidates
		if !part.open() {
			e := same(part.Entry)
			c.doubt = c.doubt || e == nil
			part.Entry = cmp.Or(e, part.Entry)
		}
	}
}

// Spell adds letters, with nil for any that were not read.
func (c *Composer) Spell(letters ...*phrasebook.Entry) {
	c.split = len(c.Line()) > 0
	c.Spelling = append(c.Spelling, letters[:min(len(letters), MaxLetters-len(c.Spelling))]...)
}

// Waits reports whether the line will be spoken only on a touch.
func (c *Composer) Waits() bool {
	line := c.Line()
	return len(line) > 0 && (c.Confirm || c.doubt || !line.Whole() || line.Shaken())
}

// Due reports whether the line should now be spoken. It drops one that has waited in vain.
func (c *Composer) Due(now float64) bool {
	if c.Waits() && !c.Confirm && now-c.active >= stale {
		c.Take()
	}
	return len(c.Line()) > 0 && !c.Waits() && now-c.active >= c.Pause
}

// Take empties the line, and returns it.
func (c *Composer) Take() Line {
	line := c.line
	c.line, c.latest, c.doubt, c.split, c.expired = nil, 0, false, false, false
	return line
}

// Remove takes a part out of the line. Something was signed at an open place, and a shake of the head
// may have been meant for the whole line, so the rest then waits for a touch.
func (c *Composer) Remove(place int) {
	c.doubt = c.doubt || c.line[place].open() || c.line[place].Word.Shake
	c.line = slices.Delete(c.line, place, place+1)
	if place < c.latest {
		c.latest--
	}
	if len(c.line) == 0 || c.onlyMiss() {
		c.Take()
	}
}
