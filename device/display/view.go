package display

import (
	"time"

	"bayan/device/link"
	"bayan/pipeline/sentence"
)

const (
	// offline is the state of a counter that has fallen silent.
	offline sentence.State = "offline"
	// asking is how long the visitor is asked to sign again.
	asking = 5 * time.Second
)

// counterView is what either screen is told of a counter.
type counterView struct {
	Name string `json:"name"`
	link.State
	link.Visit
	Turns   []turn     `json:"turns"`
	Cleared int        `json:"cleared"`
	Again   bool       `json:"again,omitempty"`
	Body    *link.Body `json:"body,omitempty"`
}

// staffView is all of the staff's screen.
type staffView struct {
	Broker   bool          `json:"broker"`
	Speaker  string        `json:"speaker,omitempty"` // its trouble
	Replies  []string      `json:"replies"`
	Counters []counterView `json:"counters"`
}

func (c *counter) view() counterView {
	c.mu.Lock()
	defer c.mu.Unlock()
	if min(time.Since(c.heard), time.Since(c.spoke)) > abandoned && !c.state.Keep && len(c.turns) > 0 {
		c.clear()
	}
	v := counterView{Name: c.name, Cleared: c.cleared, State: c.state, Visit: c.visit, Turns: append([]turn{}, c.turns...), Again: time.Since(c.missed) < asking}
	if time.Since(c.heard) >= link.Silence {
		v.State, v.Visit = link.State{State: offline, Keep: c.state.Keep}, link.Visit{ID: c.visit.ID}
	}
	if time.Since(c.moved) < time.Second && v.State.State != sentence.Paused {
		v.Body = new(c.body)
	}
	return v
}

// visitorView has no more turns than the screen has room for.
func (c *counter) visitorView() counterView {
	v := c.view()
	v.Turns, v.Phrasebook = v.Turns[max(len(v.Turns)-12, 0):], c.book.catalog().Hash
	return v
}

// staffView leaves out what the visitor has yet to stand by: guesses, and the line of words.
func (d *Display) staffView() staffView {
	view := staffView{Replies: d.replies, Broker: d.connected()}
	if err := d.speaker.Trouble(); err != nil {
		view.Speaker = err.Error()
	}
	for _, c := range d.counters {
		v := c.view()
		v.Body, v.Visit = nil, link.Visit{ID: v.ID, Spelling: v.Spelling, Shake: v.Shake, Failures: v.Failures, Called: v.Called}
		view.Counters = append(view.Counters, v)
	}
	return view
}
