package conversation

import (
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Gift is a sign that was not surely read, and the entry that its visitor then chose for it. The visitor may
// give its landmarks to the site, to teach with.
type Gift struct {
	Entry *phrasebook.Entry
	Word  sentence.Word
}

// askForGift asks about the open place that is being filled, if the site has turned that on. A letter may be
// a part of a name, and is never asked for.
func (v *Visit) askForGift(e *phrasebook.Entry) {
	v.gift = nil
	if v.settings.AskForTakes && !e.Spells() {
		v.gift = &Gift{e, v.line[v.line.place()].Word}
	}
}

// give takes the visitor's answer, which must be to the question that stands.
func (v *Visit) give(t Touch) error {
	if v.gift == nil || v.gift.Entry.Text != t.Text {
		return ErrGone
	}
	if t.On {
		v.effects.Gift = v.gift
	}
	v.gift = nil
	return nil
}
