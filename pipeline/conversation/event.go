// Package conversation owns the rules of a visit. It has no clock, goroutine or I/O: each Step takes an
// event and the time, in seconds on any one clock, and returns what is to be done.
//
// A Visit is the visitor's side: who is there, what they are composing, and what is said for them. The
// counter runs one. A Desk is what the two screens show, and the display runs one for each counter. While
// the counter is not heard, the Desk runs a Visit of its own, and it replays what was done when they meet.
package conversation

import (
	"errors"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// Event is one of the types in this file.
type Event any

// Watched is what the counter sees now. It also marks the passing of time, so it must come several times a second.
type Watched struct {
	State    sentence.State
	Preview  []sentence.Word // of a segment that is open
	Stooping bool            // the visitor has bent down, and may be out of view for a moment
}

// Arrived is a person who may not be the last one. Unlike is set if they were seen to differ.
type Arrived struct{ Unlike bool }

// Signed is the answer to a segment.
type Signed struct{ sentence.Sentence }

// Refined is a language model's work on the line.
type Refined struct {
	Words   []*phrasebook.Entry
	Text    string
	Working bool
}

// Reloaded is a new phrasebook.
type Reloaded struct{ Catalog }

// SpeakerTried is an installer's wish to hear the speaker.
type SpeakerTried struct{}

// Finished is the end of a file, whose last line need not wait for its pause.
type Finished struct{}

// Kind is what a touch asks.
type Kind string

// The kinds of touch, with the fields that each reads.
const (
	Choose      Kind = "choose"      // Entry, or none to turn the choices down; Action
	Edit        Kind = "edit"        // Action, with Line and Index, or Text
	Retract     Kind = "retract"     // ID
	Reply       Kind = "reply"       // Text and Values
	Seen        Kind = "seen"        // ID, of a reply that has been on the visitor's screen; On, if signed; Action
	Interpreter Kind = "interpreter" // On, ID and Action
	Pause       Kind = "pause"       // On
	Give        Kind = "give"        // On, if the visitor agrees; Text, of the entry that they were asked about
	Next        Kind = "next"
)

// These kinds go no further than the Desk.
const (
	Reread   Kind = "reread"   // ID, of a reply
	Repeat   Kind = "repeat"   // ID, of a sentence
	GiveBack Kind = "giveback" // ID, of an earlier visit
)

// Touch is an action at a screen, or a button.
type Touch struct {
	Kind   Kind     `json:"-"`
	Txn    string   `json:"txn"`
	Visit  string   `json:"visit,omitempty"` // if given, the touch is refused in any other
	Entry  string   `json:"entry,omitempty"`
	ID     string   `json:"id,omitempty"`
	Action string   `json:"action,omitempty"`
	Line   string   `json:"line,omitempty"`
	Index  int      `json:"index,omitempty"`
	Text   string   `json:"text,omitempty"`
	Values []string `json:"values,omitempty"` // for the blanks of a reply
	On     bool     `json:"on,omitempty"`
	// Late marks one that is replayed. Whatever it had to say aloud has been said, or is no longer wanted.
	Late bool `json:"late,omitempty"`
}

// The events below are a Desk's, and so is Reloaded.

// Role is whose page a touch came from.
type Role int

// The two roles.
const (
	Visitor Role = iota
	Staff
)

// Touched is a touch at one of the Desk's screens.
type Touched struct {
	Role
	Touch
}

// Heard is the counter's heartbeat.
type Heard struct {
	State sentence.State
	Keep  bool
}

// Told is the counter's account of its visit.
type Told struct{ Draft }

// Uttered is a sentence that is to be spoken, or an answer that was not sure.
type Uttered struct{ Utterance }

// Voiced says whether a sentence was spoken.
type Voiced struct {
	ID string
	OK bool
}

// Echoed is a reply, or the sight of one, that the counter passes on from any display.
type Echoed struct {
	Kind  Kind
	Visit string
	Turn
}

// Replayed says that the counter has answered the touch that was waiting.
type Replayed struct{ Txn string }

// Captioned is staff's speech, as a server transcribed it.
type Captioned struct{ Text string }

// Notified says whether a call has reached the site's webhook.
type Notified struct {
	Call string
	OK   bool
}

// Tick marks the passing of time.
type Tick struct{}

// Utterance is what is published for a segment or a touch.
type Utterance struct {
	ID string `json:"id"`
	sentence.Sentence
	Visit string `json:"visit,omitempty"`
	// Held marks a segment that went into a line. It is not spoken, answered or repeated.
	Held     bool   `json:"held,omitempty"`
	Raw      string `json:"raw,omitempty"`      // the signs, where Text was refined from them
	Notice   bool   `json:"notice,omitempty"`   // it is Bayan that speaks, at the visitor's touch
	Retracts string `json:"retracts,omitempty"` // the id of a sentence that was wrong
}

// Effects are what a Step leaves for its caller to do.
type Effects struct {
	Say []Utterance
	// Err is why a touch was refused.
	Err error

	// Forget is set when a Visit's recogniser must drop what it is in the middle of.
	Forget bool
	// Reply is what a Visit made of staff's text.
	Reply *Turn
	// Counted is what a Visit adds to the day's figures, and Gift a sign that its visitor has agreed to give.
	Counted usage.Tally
	Gift    *Gift

	// Hush is set when a Desk's speech must stop.
	Hush bool
	// Forward is a touch that a Desk leaves to the counter, and Repeat a sentence to speak again.
	Forward *Touch
	Repeat  *Utterance
}

// The reasons for which a touch is refused.
var (
	ErrGone     = errors.New("that is no longer there")
	ErrLeft     = errors.New("that visitor has left")
	ErrRole     = errors.New("this page may not do that")
	ErrNoAnswer = errors.New("the counter does not answer")
)
