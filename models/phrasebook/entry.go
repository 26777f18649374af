package phrasebook

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/models/body"
)

// Kind says how an entry joins others in a line.
type Kind string

// The kinds of entry.
const (
	Sentence Kind = "sentence"
	Word     Kind = "word"
	Letter   Kind = "letter"
	Digit    Kind = "digit"
)

// Entry is one thing that can be signed.
type Entry struct {
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Text    string `json:"text"` // in Arabic
	English string `json:"english,omitempty"`
	Speech  string `json:"speech,omitempty"` // the text with its vowels
	// Static is set for a hand shape held still, whose vectors are the still encoder's.
	Static bool `json:"static,omitempty"`
	// Sided is set where the direction is the meaning, and Mirror is then the entry that this one
	// becomes in a mirror, if there is one. Other entries mean the same with either hand.
	Sided  bool   `json:"sided,omitempty"`
	Mirror string `json:"mirror,omitempty"`
	// Demo is set where the drawn signer's showing of the guide was recognised, and Doubtful
	// for one entry where it was unsure.
	Demo     bool `json:"demo,omitempty"`
	Doubtful bool `json:"doubtful,omitempty"`
	// Ready is set once the entry's signers agree so well that a stranger would be understood.
	Ready bool `json:"ready,omitempty"`
	// Tuned is set where the encoder was tuned on this entry.
	Tuned bool `json:"tuned,omitempty"`

	// Trained has a prototype for each signer of a data set whose takes were not kept.
	Trained []Prototype `json:"trained,omitempty"`
	Takes   []Take      `json:"takes,omitempty"`

	Guide body.Motion `json:"-"` // its takes, aligned and averaged
	// Recording is a WAV file of somebody saying it in Arabic.
	Recording []byte `json:"-"`
}

// Take is one showing of an entry, as landmarks.
type Take struct {
	Signer string `json:"signer"`
	// Shared is set where the signer agreed that a fleet's hubs may have it, and Released for one
	// that came from them.
	Shared   bool `json:"shared,omitempty"`
	Released bool `json:"released,omitempty"`
	Prototype

	Motion body.Motion `json:"-"`
}

// Signers returns who made the entry's takes, in order of name.
func (e *Entry) Signers() (names []string) {
	for _, take := range e.Takes {
		names = append(names, take.Signer)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Phrase is a sentence that has yet to be taught.
type Phrase struct {
	Text    string `json:"text"`
	English string `json:"english,omitempty"`
}

// Spells reports whether the entry is a letter or a digit.
func (e *Entry) Spells() bool { return e.Kind == Letter || e.Kind == Digit }

// Check says what keeps an entry out of a phrasebook.
func (e *Entry) Check() error {
	if e.ID == "" || strings.TrimSpace(e.Text) == "" {
		return fmt.Errorf("entry %q needs an id and a text", e.ID)
	}
	if !slices.Contains([]Kind{Sentence, Word, Letter, Digit}, e.Kind) {
		return fmt.Errorf("entry %q is of kind %q, not sentence, word, letter or digit", e.ID, e.Kind)
	}
	for _, text := range []string{e.ID, e.Text, e.English, e.Speech} {
		if !utf8.ValidString(text) || utf8.RuneCountInString(text) > MaxText {
			return fmt.Errorf("entry %.40q has a text that is not UTF-8, or is over %d characters", e.ID, MaxText)
		}
	}
	if len(e.Takes) > MaxTakes {
		return fmt.Errorf("entry %q has %d takes, and the limit is %d", e.ID, len(e.Takes), MaxTakes)
	}
	if len(e.Guide) > maxPostures || slices.ContainsFunc(e.Takes, func(t Take) bool { return len(t.Motion) < 2 || len(t.Motion) > maxPostures }) {
		return fmt.Errorf("entry %q has a take or a guide of over two minutes, or an empty take", e.ID)
	}
	if r := e.Recording; r != nil && (len(r) < 44 || len(r) > MaxRecording || string(r[:4])+string(r[8:12]) != "RIFFWAVE") {
		return fmt.Errorf("entry %q has a recording that is not a WAV file, or is over %d MB", e.ID, MaxRecording>>20)
	}
	return nil
}
