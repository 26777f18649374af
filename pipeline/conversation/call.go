package conversation

import (
	"cmp"
	"slices"
)

// The states of a call for an interpreter. Each says only what is known.
const (
	Asked      = "asked"
	Coming     = "coming"     // staff have said so
	Unanswered = "unanswered" // nobody has, for some time. The call is still open.
)

// Call is an open call for an interpreter.
type Call struct {
	ID    string `json:"id"`
	State string `json:"state"`
	// Notified says whether the site's webhook has taken the call. It is nil until that has been tried.
	Notified *bool `json:"notified,omitempty"`
}

// deskCall keeps a call until staff close it, whatever becomes of the visit or the counter.
type deskCall struct {
	// ids are those of the open call. The counter and the display may each have made one while they were apart.
	ids     []string
	since   float64
	coming  bool
	webhook *bool
	closed  []string
}

// unnamed stands for the id of a call from a counter that gives none.
const unnamed = "unnamed"

func (c *deskCall) open(id string, now float64) {
	if c.ids == nil {
		c.since = now
	}
	if !slices.Contains(c.ids, id) {
		c.ids = append(c.ids, id)
	}
}

// answer notes that an interpreter is coming, or closes the call. It returns the ids to tell the counter of.
func (c *deskCall) answer(coming bool) []string {
	ids := c.ids
	if coming {
		c.coming = ids != nil
		return ids
	}
	const most = 16
	closed := slices.Concat(c.closed, ids)
	*c = deskCall{closed: closed[max(len(closed)-most, 0):]}
	return ids
}

// follow takes up a call that was made or answered elsewhere. A counter that merely has none may have restarted.
func (c *deskCall) follow(d Draft, now float64) {
	if slices.Contains(c.ids, d.Answered) {
		c.ids = slices.DeleteFunc(slices.Clone(c.ids), func(id string) bool { return id == d.Answered })
		if len(c.ids) == 0 {
			c.answer(false)
		}
	}
	if !d.Called {
		c.closed = slices.DeleteFunc(c.closed, func(id string) bool { return id == unnamed })
		return
	}
	if id := cmp.Or(d.CallID, unnamed); !slices.Contains(c.closed, id) {
		c.open(id, now)
		c.coming = c.coming || d.Coming
	}
}

func (c *deskCall) notified(n Notified) {
	if slices.Contains(c.ids, n.Call) {
		c.webhook = &n.OK
	}
}

// Call returns the open call, if there is one.
func (d *Desk) Call() *Call {
	c := &d.call
	if len(c.ids) == 0 {
		return nil
	}
	call := &Call{ID: c.ids[0], State: Asked, Notified: c.webhook}
	switch {
	case c.coming:
		call.State = Coming
	case d.now-c.since > d.unanswered:
		call.State = Unanswered
	}
	return call
}
