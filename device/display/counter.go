package display

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/device/web"
	"bayan/pipeline/sentence"
)

const (
	// mostTurns is more than the longest visit. A classroom's oldest are dropped.
	mostTurns = 200
	// abandoned is how long a conversation outlives the last word from its counter.
	abandoned = 30 * time.Second
)

// turn is one thing said in a conversation.
type turn struct {
	ID        string `json:"id"`
	From      string `json:"from"` // visitor, staff or notice
	Text      string `json:"text"`
	English   string `json:"english,omitempty"`
	Raw       string `json:"raw,omitempty"`
	Guide     string `json:"guide,omitempty"`  // the entry that signs a reply
	Spoken    *bool  `json:"spoken,omitempty"` // nil until that is known
	Retracted bool   `json:"retracted,omitempty"`

	sentence link.Sentence
}

// counter holds what one counter has sent, in memory only. It is the link's Screen.
type counter struct {
	name    string
	link    *link.Display
	book    book
	changes *web.Changes

	mu                   sync.Mutex
	state                link.State
	visit                link.Visit
	body                 link.Body
	cleared              int // times, so that a page knows to drop what it holds too
	spoken, failed       int
	turns                []turn
	heard, moved, missed time.Time // when the state, the body and an answer that was not sure came
	spoke                time.Time // when the last turn was
}

func (c *counter) update(change func()) {
	c.mu.Lock()
	change()
	c.mu.Unlock()
	c.changes.Announce()
}

func (c *counter) clear() { c.turns, c.missed, c.cleared = nil, time.Time{}, c.cleared+1 }

func (c *counter) add(t turn) {
	c.turns, c.spoke, c.missed = append(c.turns[max(len(c.turns)+1-mostTurns, 0):], t), time.Now(), time.Time{}
}

func (c *counter) find(id string) *turn {
	if i := slices.IndexFunc(c.turns, func(t turn) bool { return t.ID == id }); i >= 0 {
		return &c.turns[i]
	}
	return new(turn)
}

func (c *counter) ShowState(state link.State) {
	c.book.want(state.Phrasebook)
	c.update(func() {
		if c.visit.ID == "" && state.State == sentence.Empty && c.state.State != sentence.Empty { // from a sender that tells of no visits
			c.clear()
		}
		c.state, c.heard = state, time.Now()
	})
}

func (c *counter) ShowVisit(visit link.Visit) {
	c.update(func() {
		if visit.ID != c.visit.ID {
			c.clear()
		}
		if c.visit = visit; visit.Failures == 0 {
			c.missed = time.Time{}
		}
	})
}

func (c *counter) ShowBody(b link.Body) { c.update(func() { c.body, c.moved = b, time.Now() }) }

func (c *counter) ShowSentence(s link.Sentence) {
	c.update(func() {
		if s.Outcome != sentence.Sure {
			c.missed = time.Now()
			return
		}
		t := turn{ID: s.ID, From: "visitor", Text: s.Text, English: s.English, Raw: s.Raw, sentence: s}
		if c.find(s.Retracts).Retracted = true; s.Notice {
			t.From = "notice"
		}
		c.add(t)
	})
}

func (c *counter) ShowSpoken(m link.Spoken) {
	c.update(func() {
		t := c.find(m.ID)
		if t.Spoken = &m.OK; m.OK {
			c.spoken++
		} else if t.ID != "" { // or it was never to be spoken
			c.failed++
		}
	})
}

func (c *counter) ShowReply(r link.Response) {
	c.update(func() {
		c.add(turn{ID: cmp.Or(r.Txn, time.Now().String()), From: "staff", Text: r.Text, Guide: r.Entry})
	})
}
