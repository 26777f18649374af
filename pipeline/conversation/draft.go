package conversation

import (
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Draft is what the present visitor has signed that is not yet spoken, and what they need.
type Draft struct {
	ID       string   `json:"visit"`             // changes between visitors
	Preview  []string `json:"preview,omitempty"` // what has been read of the signing that is under way
	Words    []string `json:"words,omitempty"`   // with a Gap for each open place
	Refined  string   `json:"refined,omitempty"` // the words as they will be spoken, if otherwise
	Waits    bool     `json:"waits,omitempty"`   // for a touch
	Shake    bool     `json:"shake,omitempty"`   // it waits because the head shook
	Letters  []string `json:"letters,omitempty"`
	Spelling string   `json:"spelling,omitempty"` // the letters as they are written
	Choices  []Entry  `json:"choices,omitempty"`  // for the first open place
	Offers   []Entry  `json:"offers,omitempty"`   // sentences that have the line's words
	Failures int      `json:"failures,omitempty"` // since they were last understood
	Why      string   `json:"why,omitempty"`      // the last one's cause, if that is known
	Screen   string   `json:"screen,omitempty"`   // the dialog that is open
	Gift     string   `json:"gift,omitempty"`     // the text of the sign that they are asked to give

	Called   bool   `json:"called,omitempty"`   // for an interpreter
	CallID   string `json:"call_id,omitempty"`  // of that call
	Coming   bool   `json:"coming,omitempty"`   // staff have said that one is on the way
	Answered string `json:"answered,omitempty"` // the id of the last call that staff closed
}

// Draft returns the visit as its screens are told of it.
func (v *Visit) Draft() Draft {
	d := Draft{
		ID: v.id, Words: texts(v.Line().Entries()), Refined: v.refinement(v.Words()), Waits: v.Waits(), Shake: v.Shaken(),
		Letters: texts(v.Spelling), Spelling: Spelled(v.Spelling),
		Choices: v.edition.describe(v.Choices()), Offers: v.edition.describe(v.offers()), Failures: v.failures,
		Called: v.call.id != "", CallID: v.call.id, Coming: v.call.coming, Answered: v.call.answered,
	}
	if v.gift != nil {
		d.Gift = v.gift.Entry.Text
	}
	if v.failures > 0 {
		d.Why = v.why
	}
	if v.isCovered() {
		d.Screen = v.screen
	}
	if v.state != sentence.Signing || v.reaching || v.isCovered() {
		return d
	}
	for _, word := range v.preview {
		if word.Outcome != sentence.Sure {
			word.Text = Gap
		}
		d.Preview = append(d.Preview, word.Text)
	}
	return d
}

// offers returns the phrasebook's sentences that the line may be. One word that is about to be spoken needs none.
func (v *Visit) offers() []*phrasebook.Entry {
	if len(v.Line()) < 2 && !v.Waits() {
		return nil
	}
	return v.edition.sentences.Containing(v.Line())
}

func texts(entries []*phrasebook.Entry) (texts []string) {
	for _, e := range entries {
		if e == nil {
			e = &phrasebook.Entry{Text: Gap}
		}
		texts = append(texts, e.Text)
	}
	return texts
}
