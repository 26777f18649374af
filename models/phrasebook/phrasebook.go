// Package phrasebook is the file that says what a counter understands: docs/phrasebook.md
// gives its format.
package phrasebook

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/models/body"
)

// Limits, well above what a site teaches.
const (
	MaxEntries   = 5000
	MaxText      = 500     // characters
	MaxRecording = 4 << 20 // bytes: 20 seconds of CD sound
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
	// Static is set for a hand shape held still, which the static network knows.
	Static bool `json:"static,omitempty"`
	Thresholds
	// Longest is the seconds beyond which a segment cannot be this entry. Zero is no limit.
	Longest float64 `json:"longest,omitempty"`
	// Mirror is the entry that this one becomes in a mirror, as "left" becomes "right".
	// It is empty for the rest, which mean the same with either hand.
	Mirror string `json:"mirror,omitempty"`
	// Demo is set where the drawn signer's showing of the guide was recognised, and Doubtful
	// for one entry where it was unsure.
	Demo     bool `json:"demo,omitempty"`
	Doubtful bool `json:"doubtful,omitempty"`

	Guide body.Motion `json:"-"` // its takes, aligned and averaged
	// Recording is a WAV file of somebody saying it in Arabic.
	Recording []byte `json:"-"`
}

// Spells reports whether the entry is a letter or a digit.
func (e *Entry) Spells() bool { return e.Kind == Letter || e.Kind == Digit }

// Route is one of the two ways in which a sign is recognised.
type Route int

// The routes.
const (
	Moving Route = iota
	Static
)

// Routes is for ranging over both.
var Routes = [2]Route{Moving, Static}

func (r Route) String() string { return [...]string{"moving", "static"}[r] }

// Thresholds are the confidences from which an entry is spoken, and offered as a choice.
type Thresholds struct {
	Sure   float64 `json:"sure"`
	Unsure float64 `json:"unsure"`
}

// Book is a phrasebook.
type Book struct {
	Language string  `json:"language"` // the sign language
	Entries  []Entry `json:"entries"`

	// Networks are .tflite files, by route. Each gives a logit for each entry of its route, and
	// a last one for anything else. A route with no entries has none.
	Networks [2][]byte `json:"-"`
	// Hash is the SHA-256 of the file that the book was read from.
	Hash string `json:"-"`
}

//go:embed starter/starter.bayan
var starter []byte

// Index returns the place of the entry with an id, or -1.
func (b *Book) Index(id string) int {
	return slices.IndexFunc(b.Entries, func(e Entry) bool { return e.ID == id })
}

// Classes returns a route's entries, in the order of its network's logits.
func (b *Book) Classes(r Route) (entries []*Entry) {
	for i := range b.Entries {
		if b.Entries[i].Static == (r == Static) {
			entries = append(entries, &b.Entries[i])
		}
	}
	return entries
}

func (b *Book) check() error {
	if n := len(b.Entries); n == 0 || n > MaxEntries {
		return fmt.Errorf("it has %d entries, and the limits are 1 and %d", n, MaxEntries)
	}
	for i, e := range b.Entries {
		if e.Unsure <= 0 || e.Sure < e.Unsure {
			return fmt.Errorf("entry %q needs thresholds above zero, with sure no lower than unsure", e.ID)
		}
		if err := e.Check(); err != nil {
			return err
		}
		if b.Index(e.ID) != i {
			return fmt.Errorf("entry %q is there twice", e.ID)
		}
		if e.Mirror != "" && b.Index(e.Mirror) < 0 {
			return fmt.Errorf("entry %q mirrors %q, which is not there", e.ID, e.Mirror)
		}
	}
	return nil
}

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
	if r := e.Recording; r != nil && (len(r) < 44 || len(r) > MaxRecording || string(r[:4])+string(r[8:12]) != "RIFFWAVE") {
		return fmt.Errorf("entry %q has a recording that is not a WAV file, or is over %d MB", e.ID, MaxRecording>>20)
	}
	return nil
}
