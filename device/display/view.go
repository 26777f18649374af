package display

import (
	"slices"
	"strings"
	"time"

	"bayan/device/link"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

// visitorView is all of the visitor's screen.
type visitorView struct {
	Name string `json:"name"`
	conversation.VisitorView
	Phrasebook string     `json:"phrasebook"`
	Hint       link.Hint  `json:"hint,omitempty"`
	Zone       [4]float32 `json:"zone,omitzero"`
	Body       *link.Body `json:"body,omitempty"`
	Video      bool       `json:"video,omitempty"` // there is a video interpreter's address to show with a call
	Speak      *speech    `json:"speak,omitempty"` // for the browser's own voice
}

// counterView is what staff see of one counter.
type counterView struct {
	Name string `json:"name"`
	conversation.StaffView
	Unplugged bool                    `json:"unplugged,omitempty"` // the camera is
	Replies   []conversation.Prepared `json:"replies"`
}

// staffView is all of the staff's screen. It names what has failed, and leaves the causes to the log.
type staffView struct {
	Broker   bool          `json:"broker"`
	Mute     bool          `json:"mute,omitempty"` // the speaker does not work
	Speaking bool          `json:"speaking,omitempty"`
	Talk     *talkView     `json:"talk,omitempty"`
	Counters []counterView `json:"counters"`
}

func (d *Display) visitorView(c *counter) visitorView {
	v := visitorView{Name: c.name, Phrasebook: c.book.catalog().Hash, Video: d.Interpreter.Video != "", Speak: c.phone.waiting()}
	c.with(func(desk *conversation.Desk) {
		v.VisitorView = desk.VisitorView()
		if v.State != conversation.Offline {
			v.Hint, v.Zone = c.state.Hint, c.state.Zone
		}
		if time.Since(c.moved) < time.Second && v.State != sentence.Paused {
			v.Body = new(c.body)
		}
	})
	return v
}

func (d *Display) staffView() staffView {
	view := staffView{Broker: d.connected(), Mute: d.Speaker.Trouble() != nil, Speaking: d.Speaker.Sounding(), Talk: d.talk.view()}
	for _, c := range d.counters {
		v := counterView{Name: c.name, Replies: d.replies(c)}
		c.with(func(desk *conversation.Desk) {
			v.StaffView = desk.StaffView()
			v.Unplugged = v.State == sentence.Fault && strings.Contains(c.state.Reason, "not plugged in")
		})
		view.Counters = append(view.Counters, v)
	}
	return view
}

// replies returns those that a counter's phrasebook has, and then those of the settings.
func (d *Display) replies(c *counter) []conversation.Prepared {
	all := append([]conversation.Prepared{}, c.book.catalog().Replies...)
	for _, text := range d.Replies {
		if !slices.ContainsFunc(all, func(p conversation.Prepared) bool { return p.Text == text }) {
			all = append(all, conversation.Prepared{Text: text})
		}
	}
	return all
}
