package conversation

import (
	"cmp"
	"slices"

	"bayan/pipeline/sentence"
)

// Offline is the state of a counter that is not heard.
const Offline sentence.State = "offline"

// mostShown is as many turns as a visitor would scroll back through.
const mostShown = 40

// VisitorView is all that the visitor's screen shows of the conversation.
type VisitorView struct {
	State sentence.State `json:"state"`
	Keep  bool           `json:"keep,omitempty"`
	Draft
	Turns []Turn `json:"turns"`
	Reply *Turn  `json:"reply,omitempty"` // that is shown above all else
	Again bool   `json:"again,omitempty"` // they are asked to sign again
	Call  *Call  `json:"call,omitempty"`
}

// StaffView leaves out what the visitor has yet to stand by: guesses, and the line of words.
type StaffView struct {
	State    sentence.State `json:"state"`
	Visit    string         `json:"visit"`
	Erased   int            `json:"erased"`
	Turns    []Turn         `json:"turns"`
	Earlier  []Earlier      `json:"earlier,omitempty"`
	Spelling string         `json:"spelling,omitempty"`
	Shake    bool           `json:"shake,omitempty"`
	Failures int            `json:"failures,omitempty"`
	// Screen is what the visitor has before them, and Reply the id of the reply that is over it.
	Screen string `json:"screen"`
	Reply  string `json:"reply,omitempty"`
	Call   *Call  `json:"call,omitempty"`
}

// State returns the counter's.
func (d *Desk) State() sentence.State {
	if d.apart() {
		return Offline
	}
	return d.state
}

// VisitorView returns the screen as of the last Step.
func (d *Desk) VisitorView() VisitorView {
	v := VisitorView{
		State: d.State(), Keep: d.keep, Draft: d.current(), Again: d.now-d.missed < asking, Call: d.Call(),
		Turns: append([]Turn{}, d.turns[max(len(d.turns)-mostShown, 0):]...),
	}
	v.ID = d.key
	if reply := d.showing(); reply != nil {
		v.Reply = new(*reply)
	}
	return v
}

// StaffView returns the screen as of the last Step.
func (d *Desk) StaffView() StaffView {
	draft := d.current()
	v := StaffView{
		State: d.State(), Visit: d.key, Erased: d.erased, Turns: append([]Turn{}, d.turns...), Earlier: slices.Clone(d.earlier),
		Spelling: draft.Spelling, Shake: draft.Shake, Failures: draft.Failures, Call: d.Call(), Screen: "conversation",
	}
	switch {
	case draft.Screen != "":
		v.Screen = cmp.Or(map[string]string{"gallery": "gallery"}[draft.Screen], "keyboard")
	case draft.Choices != nil:
		v.Screen = "choices"
	case draft.Words != nil:
		v.Screen = "line"
	case len(d.turns) == 0 && draft.Letters == nil && v.State == sentence.Empty:
		v.Screen = "idle"
	}
	if reply := d.showing(); reply != nil {
		v.Reply = reply.ID
	}
	return v
}
