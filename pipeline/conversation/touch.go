package conversation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

const (
	// recall is the seconds after which a second call for an interpreter is spoken again.
	recall = 10.0
	// remembered is more touches than a display replays at once.
	remembered = 2 * mostWaiting
)

// call is a counter's call for an interpreter. It outlasts its visit, since the visitor may step aside to wait.
type call struct {
	id       string
	made     float64
	spoken   float64
	coming   bool
	answered string
}

func (v *Visit) touch(t Touch) error {
	switch {
	case t.Txn != "" && slices.Contains(v.done, t.Txn) && t.Kind != Reply:
		return nil
	case t.Visit != "" && t.Visit != v.id:
		return ErrLeft
	case utf8.RuneCountInString(t.Text) > phrasebook.MaxText:
		return fmt.Errorf("the text is over %d characters", phrasebook.MaxText)
	case t.Kind == Edit && t.Action == "away": // A dialog hides the screen, so they could not see what was said for them.
		v.covered, v.screen = v.now, t.Text
		return nil
	}
	v.done = append(v.done[max(len(v.done)+1-remembered, 0):], t.Txn)
	switch t.Kind {
	case Choose:
		v.handAtScreen()
		return v.choose(t.Entry, t.Action)
	case Edit:
		v.handAtScreen()
		return v.edit(t)
	case Retract:
		v.handAtScreen()
		v.failures, v.why = v.failures+1, ""
		wrong := v.said[t.ID] // The display may have spoken it, and then gives its text.
		v.gift = nil
		v.countEntries(wrong, usage.EntryCounts{Retracted: 1})
		v.say(Utterance{Sentence: sentence.Retraction(cmp.Or(wrong.Text, t.Text), wrong.English), Notice: true, Retracts: t.ID})
	case Give:
		v.handAtScreen()
		return v.give(t)
	case Reply:
		reply, err := v.edition.reply(t.Text, t.Values)
		if err != nil {
			return err
		}
		v.keepOpen()
		v.effects.Reply = &reply
	case Interpreter:
		v.interpreter(t)
	case Pause:
		v.pause(t.On)
	case Next:
		v.effects.Forget = true
		v.next()
	}
	return nil
}

// handAtScreen keeps the visit open for somebody whom the camera does not see, and keeps the reach of
// somebody whom it does from being read as a sign.
func (v *Visit) handAtScreen() {
	v.touched, v.reaching = v.now, v.state == sentence.Signing
	v.Stir(v.now)
	v.keepOpen()
	if !v.inView() {
		v.touchedUnseen = v.now
	}
}

// choose takes one of the choices as if it had been sure. A sentence that was offered takes the place of the
// line. An entry from the gallery is spoken at once, unless it is a letter.
func (v *Visit) choose(id, from string) error {
	e := v.edition.entry(id)
	switch {
	case id == "":
		v.Decline()
		return nil
	case e == nil:
		return ErrGone
	case from == "gallery" && e.Spells():
		v.DropMiss()
		v.Spell(e)
		v.publish(sentence.Of(e), nil)
	case from == "gallery":
		v.DropMiss()
		v.say(Utterance{Sentence: sentence.Of(e)})
	case from == "offer" && slices.Contains(v.offers(), e):
		v.Take()
		v.say(Utterance{Sentence: sentence.Of(e)})
	case from != "offer" && slices.Contains(v.Choices(), e):
		v.askForGift(e)
		v.publish(sentence.Of(e), v.Choose(e))
	default:
		return ErrGone
	}
	v.failures = 0
	if from == "gallery" {
		v.count(usage.Counts{ByGallery: 1})
		return nil
	}
	v.count(usage.Counts{ByChoice: 1})
	v.countEntries(sentence.Of(e), usage.EntryCounts{Chosen: 1})
	return nil
}

func (v *Visit) edit(t Touch) error {
	text := strings.TrimSpace(t.Text)
	switch {
	case t.Action == "stay": // The visitor is busy at the screen.
		return nil
	case t.Action == "type" && text != "":
		v.failures = 0
		v.DropMiss()
		v.count(usage.Counts{ByKeyboard: 1})
		v.say(Utterance{Sentence: Typed(text)})
		return nil
	case t.Line == "spelling":
		return v.editSpelling(t)
	}
	return v.editLine(t)
}

var errAction = errors.New("the action must be remove, space, clear, say, type, stay or away")

// stands reports whether the part that a touch was on is still in a line.
func stands(line []*phrasebook.Entry, t Touch) bool {
	return t.Index >= 0 && t.Index < len(line) && (t.Action != "remove" || t.Text == "" || texts(line)[t.Index] == t.Text)
}

func (v *Visit) editLine(t Touch) error {
	switch {
	case !stands(v.Line().Entries(), t):
		return ErrGone
	case t.Action == "remove":
		v.Remove(t.Index)
	case t.Action == "clear":
		v.Take()
	case t.Action == "say" && !v.Line().Whole():
		return errors.New("a word is missing")
	case t.Action == "say": // It is refined only if the visitor saw it so.
		v.sayLine(v.Take(), t.Text != "")
	default:
		return errAction
	}
	return nil
}

func (v *Visit) editSpelling(t Touch) error {
	switch {
	case !stands(v.Spelling, t):
		return ErrGone
	case t.Action == "remove":
		v.Spelling = slices.Delete(v.Spelling, t.Index, t.Index+1)
	case t.Action == "space":
		v.Spell(Space)
	case t.Action == "clear":
		v.Spelling = nil
	case t.Action == "say" && (slices.Contains(v.Spelling, nil) || Spelled(v.Spelling) == ""):
		return errors.New("a letter is missing")
	case t.Action == "say":
		v.say(Utterance{Sentence: Typed(Spelled(v.Spelling))})
		v.Spelling = nil
	default:
		return errAction
	}
	return nil
}

// interpreter makes a call, or answers the one that the touch names, or any.
func (v *Visit) interpreter(t Touch) {
	c := &v.call
	switch {
	case t.On:
		if !t.Late && (c.id == "" || v.now-c.spoken > recall) {
			c.spoken = v.now
			v.handAtScreen()
			v.say(Utterance{Sentence: sentence.Interpreter, Notice: true})
		}
		if c.id == "" {
			c.id, c.made = cmp.Or(t.ID, v.ids.next()), v.now
			v.count(usage.Counts{})
			v.effects.Counted.Calls++
		}
	case c.id == "" || t.ID != "" && t.ID != c.id:
	case t.Action == "coming":
		v.countAnswer()
		c.coming = true
	default:
		v.countAnswer()
		*c = call{answered: c.id}
	}
}

// pause stops or starts the watching. What was signed and not yet spoken is dropped.
func (v *Visit) pause(on bool) {
	v.paused = on
	if on {
		v.effects.Forget = true
		v.drop()
	}
}
