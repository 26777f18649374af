package conversation

import (
	"slices"
	"strings"

	"bayan/pipeline/sentence"
)

const (
	// mostTurns is more than the longest visit. A classroom's oldest are dropped.
	mostTurns = 200
	// mostEarlier is how many visits that ended by themselves staff keep.
	mostEarlier = 3
)

// These waits are in seconds.
const (
	// Silence is how long without a heartbeat means that the other side is gone.
	Silence = 3.5
	// kept is how long staff keep a visit that ended by itself.
	kept = 180.0
	// asking is how long the visitor is asked to sign again.
	asking = 5.0
)

// RepeatMark joins the id of a sentence to that of its repeat.
const RepeatMark = "~"

// Who a turn is from.
const (
	FromVisitor = "visitor"
	FromStaff   = "staff"
	FromNotice  = "notice"
	FromCaption = "caption"
)

// Turn is one thing said in a conversation.
type Turn struct {
	ID      string `json:"id,omitempty"`
	From    string `json:"from,omitempty"`
	Text    string `json:"text,omitempty"`
	English string `json:"english,omitempty"`

	Raw       string `json:"raw,omitempty"`
	Spoken    *bool  `json:"spoken,omitempty"` // nil until that is known
	Retracted bool   `json:"retracted,omitempty"`

	Values  []string `json:"values,omitempty"`  // that filled a reply's blanks
	Picture string   `json:"picture,omitempty"` // its name
	Film    string   `json:"film,omitempty"`    // the prepared reply whose film signs it
	Guide   string   `json:"entry,omitempty"`   // or the entry whose guide does
	Seen    bool     `json:"seen,omitempty"`    // all of it has been on the visitor's screen
	Signed  bool     `json:"signed,omitempty"`  // and so has its film or its guide

	at        float64
	dismissed bool
	utterance Utterance
}

// Earlier is a visit that ended because its visitor seemed to have left. Only staff see it.
type Earlier struct {
	ID       string `json:"id"`
	Turns    []Turn `json:"turns"`
	Spelling string `json:"spelling,omitempty"`
	ended    float64
}

// Desk is the conversation at one counter, as its two screens show it.
type Desk struct {
	ids        *ids
	edition    *edition
	unanswered float64 // the seconds after which a call has not been answered

	state sentence.State
	keep  bool
	heard float64

	key     string // is what the pages know the visit by. It changes whenever the visitor's screen clears.
	draft   Draft
	turns   []Turn
	reread  string
	missed  float64
	earlier []Earlier
	erased  int     // times, so that staff's page knows to drop what was typed for the last visitor
	eraseAt float64 // when that happens by itself

	call   deskCall
	replay replay

	now     float64
	effects Effects
}

// NewDesk returns one that has yet to hear its counter. The prefix of its ids must be random. A call counts
// as unanswered after some seconds.
func NewDesk(catalog Catalog, prefix string, unanswered float64) *Desk {
	d := &Desk{ids: &ids{prefix: prefix}, edition: newEdition(catalog), unanswered: unanswered, heard: never, missed: never, eraseAt: never}
	d.key, d.replay.touched = d.ids.next(), never
	return d
}

// Step takes an event.
func (d *Desk) Step(event Event, now float64) Effects {
	d.now, d.effects = now, Effects{}
	d.age()
	switch e := event.(type) {
	case Heard:
		d.hear(e)
	case Told:
		d.follow(e.Draft)
	case Uttered:
		d.show(e.Utterance)
	case Voiced:
		d.voiced(e)
	case Echoed:
		d.echo(e)
	case Touched:
		d.effects.Err = d.touch(e.Role, e.Touch)
	case Replayed:
		d.replayed(e.Txn)
	case Captioned:
		if d.state != sentence.Paused {
			d.add(Turn{ID: d.ids.next(), From: FromCaption, Text: e.Text})
		}
	case Notified:
		d.call.notified(e)
	case Reloaded:
		d.edition = newEdition(e.Catalog)
		if d.replay.standIn != nil {
			d.replay.standIn.Step(e, now)
		}
	}
	return d.effects
}

// age does what time alone brings about.
func (d *Desk) age() {
	d.standIn()
	d.earlier = slices.DeleteFunc(d.earlier, func(e Earlier) bool { return d.now-e.ended > kept })
	if state := d.State(); !d.keep && state != sentence.Ready && state != sentence.Signing {
		// What was said at an empty counter is not for whoever comes next.
		d.turns = slices.DeleteFunc(d.turns, func(t Turn) bool { return t.From == FromCaption && d.now-t.at > busy })
	}
	if d.eraseAt != never && d.now > d.eraseAt {
		d.eraseAt = never
		if len(d.turns) == 0 {
			d.erased++
		}
	}
}

func (d *Desk) apart() bool { return d.now-d.heard >= Silence }

func (d *Desk) hear(h Heard) {
	if d.apart() {
		d.meet()
	}
	// A sender that tells of no visits has ended one when nobody is left in view.
	if d.draft.ID == "" && !d.replay.adopt && h.State == sentence.Empty && d.state != sentence.Empty && d.heard != never {
		d.end()
	}
	d.state, d.keep, d.heard = h.State, h.Keep, d.now
}

// follow takes the counter's account of its visit, unless that visit has been ended here.
func (d *Desk) follow(draft Draft) {
	d.call.follow(draft, d.now)
	d.replay.latest = draft
	if !d.Admits(draft.ID) {
		return
	}
	if draft.ID != d.draft.ID && d.draft.ID != "" && !d.replay.adopt {
		d.end()
	}
	d.draft, d.replay.adopt = draft, false
	if draft.Failures == 0 {
		d.missed = never
	}
}

// end clears the visitor's screen. Staff keep the conversation for a while, in case it is the same visitor
// who comes into view.
func (d *Desk) end() {
	if spelling := d.current().Spelling; len(d.turns) > 0 || spelling != "" {
		d.earlier = append(d.earlier[max(len(d.earlier)+1-mostEarlier, 0):], Earlier{d.key, d.turns, spelling, d.now})
	}
	d.eraseAt = d.now + kept
	d.clear()
}

func (d *Desk) clear() {
	d.replay.forget(d.draft.ID)
	d.key, d.draft, d.turns, d.reread, d.missed = d.ids.next(), Draft{}, nil, "", never
	d.effects.Hush = true
}

// current returns the draft that the visitor's screen shows.
func (d *Desk) current() Draft {
	if d.replay.standIn != nil {
		return d.replay.standIn.Draft()
	}
	return d.draft
}

func (d *Desk) add(t Turn) {
	t.at = d.now
	d.turns = append(d.turns[max(len(d.turns)+1-mostTurns, 0):], t)
	if t.From != FromCaption {
		d.missed, d.reread = never, ""
	}
}

// find returns nil if the conversation has no such turn.
func (d *Desk) find(id string) *Turn {
	if at := slices.IndexFunc(d.turns, func(t Turn) bool { return t.ID == id }); at >= 0 {
		return &d.turns[at]
	}
	return nil
}

func (d *Desk) show(u Utterance) {
	if u.Outcome != sentence.Sure {
		d.missed = d.now
		return
	}
	if d.find(u.ID) != nil {
		return
	}
	t := Turn{ID: u.ID, From: FromVisitor, Text: u.Text, English: u.English, Raw: u.Raw, utterance: u}
	if u.Notice {
		t.From = FromNotice
	}
	if wrong := d.find(u.Retracts); wrong != nil {
		wrong.Retracted = true
	}
	d.add(t)
}

// voiced notes whether a sentence was spoken. A repeat that fails does not undo a first hearing.
func (d *Desk) voiced(v Voiced) {
	id, _, repeated := strings.Cut(v.ID, RepeatMark)
	if t := d.find(id); t != nil && (v.OK || !repeated) {
		t.Spoken = &v.OK
	}
}

// echo takes what another display has done. This one's own replies are on its screens already.
func (d *Desk) echo(e Echoed) {
	if !d.Admits(e.Visit) {
		return
	}
	switch known := d.find(e.ID); {
	case e.Kind == Seen && known != nil:
		known.Seen = true
	case e.Kind == Reply && known == nil && !strings.HasPrefix(e.ID, d.ids.prefix):
		e.From, e.Seen = FromStaff, false
		d.add(e.Turn)
	}
}

// showing returns the reply that the visitor's screen must show above all else, if any. Replies take turns
// until each has been seen, and the last stays until the visitor puts it away or says something.
func (d *Desk) showing() *Turn {
	if unseen := slices.IndexFunc(d.turns, func(t Turn) bool { return t.From == FromStaff && !t.Seen }); unseen >= 0 {
		return &d.turns[unseen]
	}
	if d.reread != "" {
		return d.find(d.reread)
	}
	if last := len(d.turns) - 1; last >= 0 && d.turns[last].From == FromStaff && !d.turns[last].dismissed {
		return &d.turns[last]
	}
	return nil
}
