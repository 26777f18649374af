package conversation

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// may reports whether a page may make a touch. In a classroom the one screen also pauses and dismisses.
func (d *Desk) may(role Role, t Touch) bool {
	switch t.Kind {
	case Choose, Edit, Retract, Seen, Reread, Give:
		return role == Visitor
	case Reply, Repeat, GiveBack:
		return role == Staff
	case Interpreter:
		return t.On == (role == Visitor)
	case Pause:
		return role == Staff || d.keep || !t.On
	case Next:
		return role == Staff || d.keep
	}
	return false
}

// touch does at once what needs no counter, so that an outage delays none of it.
func (d *Desk) touch(role Role, t Touch) error {
	switch {
	case !d.may(role, t):
		return ErrRole
	case utf8.RuneCountInString(t.Text) > phrasebook.MaxText:
		return fmt.Errorf("the text is over %d characters", phrasebook.MaxText)
	case t.Visit != "" && t.Visit != d.key && !slices.Contains([]Kind{Interpreter, Pause, Next, GiveBack}, t.Kind):
		return ErrLeft
	}
	t.Txn, t.Visit, t.Late = d.ids.next(), d.draft.ID, false
	switch t.Kind {
	case Next:
		d.nextVisitor(t)
	case Reply:
		return d.reply(t)
	case Seen:
		return d.seen(t)
	case Reread:
		if turn := d.find(t.ID); turn == nil || turn.From != FromStaff {
			return ErrGone
		}
		d.reread = t.ID
	case Repeat:
		turn := d.find(t.ID)
		if turn == nil || turn.utterance.ID == "" || turn.Retracted {
			return errors.New("that cannot be repeated")
		}
		d.effects.Repeat = new(turn.utterance)
	case GiveBack:
		return d.giveBack(t.ID)
	case Interpreter:
		d.interpreter(t)
	default:
		return d.passOn(t)
	}
	return nil
}

// passOn leaves a touch to the Visit: the counter's, or the one that stands in for it.
func (d *Desk) passOn(t Touch) error {
	if t.Kind == Retract {
		turn := d.find(t.ID)
		if turn == nil || turn.Retracted {
			return ErrGone
		}
		t.Text = turn.Text
	}
	switch {
	case d.apart() && t.Kind == Pause, !d.apart() && d.fenced():
		return ErrNoAnswer
	case d.apart():
		return d.touchStandIn(t)
	}
	d.effects.Forward = &t
	return nil
}

// nextVisitor erases everything of the last, for staff too.
func (d *Desk) nextVisitor(t Touch) {
	d.clear()
	d.earlier, d.eraseAt = nil, never
	d.erased++
	d.replay.standIn, d.replay.adopt = nil, true
	t.Visit = "" // The counter may have begun another visit meanwhile, and that too is from before the touch.
	d.queue(t)
	d.standIn()
}

func (d *Desk) reply(t Touch) error {
	turn, err := d.edition.reply(t.Text, t.Values)
	if err != nil {
		return err
	}
	turn.ID = t.Txn
	d.add(turn)
	if d.apart() {
		_ = d.touchStandIn(t) // It gives the visitor time to read, and has just been found to be sound.
	}
	d.queue(t)
	return nil
}

// seen takes the page's word for a reply, but only for the one that it was told to show.
func (d *Desk) seen(t Touch) error {
	turn := d.showing()
	if turn == nil || turn.ID != t.ID {
		return ErrGone
	}
	if !turn.Seen {
		d.queue(t)
	}
	turn.Seen, turn.Signed = true, turn.Signed || t.On
	if t.Action == "dismiss" {
		turn.dismissed, d.reread = true, ""
	}
	return nil
}

// giveBack puts an earlier conversation before the present one.
func (d *Desk) giveBack(id string) error {
	at := slices.IndexFunc(d.earlier, func(e Earlier) bool { return e.ID == id })
	if at < 0 {
		return ErrGone
	}
	turns := slices.Concat(d.earlier[at].Turns, d.turns)
	d.turns = turns[max(len(turns)-mostTurns, 0):]
	d.earlier = slices.Delete(d.earlier, at, at+1)
	// If nobody is in view, the counter must know to clear the screen again.
	stay := Touch{Kind: Edit, Action: "stay", Txn: d.ids.next(), Visit: d.draft.ID}
	if d.apart() {
		return d.touchStandIn(stay)
	}
	d.queue(stay)
	return nil
}

func (d *Desk) interpreter(t Touch) {
	t.Visit = "" // A call is the counter's, whoever is at it now.
	if !t.On {
		for _, id := range d.call.answer(t.Action == "coming") {
			t.Txn, t.ID = d.ids.next(), id
			d.queue(t)
		}
		return
	}
	if d.call.ids == nil {
		d.call.open(t.Txn, d.now)
	}
	t.ID = d.call.ids[0]
	if d.apart() {
		d.effects.Say = []Utterance{{ID: d.ids.next(), Sentence: sentence.Interpreter, Notice: true}}
		d.show(d.effects.Say[0])
		_ = d.touchStandIn(Touch{Kind: Edit, Action: "stay"}) // That is never refused.
	}
	d.queue(t)
}
