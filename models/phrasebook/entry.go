package phrasebook

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/internal/problem"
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
	// Ambiguous is set where some signers make the entry as others make another. It is then offered, and never sure.
	Ambiguous bool `json:"ambiguous,omitempty"`
	// Tuned is set where the encoder was tuned on this entry.
	Tuned bool `json:"tuned,omitempty"`

	// Trained has a prototype for each signer of a data set whose takes were not kept.
	Trained []Prototype `json:"trained,omitempty"`
	// Pooled is how many of those, at their end, a hub made from its pool.
	Pooled int    `json:"pooled,omitempty"`
	Takes  []Take `json:"takes,omitempty"`
	// Held are takes that were unlike the others. They count for nothing until somebody has reviewed them.
	Held []Take `json:"held,omitempty"`
	// Outdated is set from a change of its takes or its text until package learn has caught up.
	Outdated bool `json:"-"`

	Guide body.Motion `json:"-"` // its takes, aligned and averaged
	// Recording is a WAV file of somebody saying it in Arabic.
	Recording []byte `json:"-"`
}

// AllTakes returns the entry's takes, and then those that are held.
func (e *Entry) AllTakes() []Take { return slices.Concat(e.Takes, e.Held) }

// Signers returns who made the entry's takes, in order of name.
func (e *Entry) Signers() []string { return signersOf(e.Takes) }

// Variants returns a copy of the entry for each way in which it is signed, with only that way's takes.
// The first is the usual way, and there is always one.
func (e *Entry) Variants() []Entry {
	var numbers []int
	if len(e.Trained) > 0 || len(e.Takes) == 0 {
		numbers = []int{0}
	}
	for _, take := range e.Takes {
		numbers = append(numbers, take.Variant)
	}
	slices.Sort(numbers)
	var variants []Entry
	for _, number := range slices.Compact(numbers) {
		variant := *e
		variant.Takes = slices.DeleteFunc(slices.Clone(e.Takes), func(t Take) bool { return t.Variant != number })
		if len(variants) > 0 {
			variant.Trained, variant.Guide = nil, nil
		}
		variants = append(variants, variant)
	}
	return variants
}

// Phrase is a sentence that has yet to be taught.
type Phrase struct {
	Text    string `json:"text"`
	English string `json:"english,omitempty"`
	Speech  string `json:"speech,omitempty"`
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
			return problem.New("%.40q has a text that is not UTF-8, or is over %d characters", e.Text, MaxText)
		}
	}
	if e.Pooled < 0 || e.Pooled > len(e.Trained) {
		return fmt.Errorf("entry %q has more pooled prototypes than it has trained ones", e.ID)
	}
	takes := e.AllTakes()
	if len(takes) > MaxTakes {
		return problem.New("%.40q would have more than %d takes, which is the limit", e.Text, MaxTakes)
	}
	misfit := func(t Take) bool { return t.Landmarks.Postures < 2 || t.Landmarks.Postures > maxPostures }
	if len(e.Guide) > maxPostures || slices.ContainsFunc(takes, misfit) {
		return fmt.Errorf("entry %q has a take or a guide of over two minutes, or an empty take", e.ID)
	}
	if e.Recording != nil && !isWAV(e.Recording) {
		return problem.New("%.40q has a recording that is not a WAV file, or is over %d MB", e.Text, MaxRecording>>20)
	}
	return nil
}

func isWAV(file []byte) bool {
	const header = 44 // bytes
	return len(file) >= header && len(file) <= MaxRecording && string(file[:4])+string(file[8:12]) == "RIFFWAVE"
}
