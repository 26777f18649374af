// Package sentence holds what the recogniser makes of a segment: plain types that the display shares.
package sentence

import (
	"cmp"
	"slices"
	"strings"

	"bayan/models/phrasebook"
)

// Outcome says what may be done in the visitor's name.
type Outcome string

// Only a Sure sentence is ever spoken.
const (
	Sure    Outcome = "sure"    // shown and spoken
	Unsure  Outcome = "unsure"  // one of the candidates, perhaps
	Unknown Outcome = "unknown" // "please sign again"
	None    Outcome = "none"    // a file with no signing in it
)

// Candidate is an entry that the segment may be.
type Candidate struct {
	Entry      string  `json:"entry"`
	Text       string  `json:"text"`
	Confidence float64 `json:"confidence"`
}

// Word is one sign of a segment, or a stretch of signing that was not read.
type Word struct {
	Outcome    Outcome     `json:"outcome"` // Unknown for a stretch that was not read
	Entry      string      `json:"entry"`   // empty for such a stretch
	Text       string      `json:"text"`
	Start      float64     `json:"start"` // seconds, on the source's clock
	End        float64     `json:"end"`
	Confidence float64     `json:"confidence"`
	Candidates []Candidate `json:"candidates"` // best first
	// Shake is set where the head shook and the entry's takes do not. That may negate it.
	Shake bool `json:"shake,omitempty"`
}

// Sentence is the answer to one segment. The entry and its texts are empty unless it is Sure.
type Sentence struct {
	Outcome    Outcome     `json:"outcome"`
	Entry      string      `json:"entry"` // empty for a line of several words
	Text       string      `json:"text"`
	English    string      `json:"english"`
	Speech     string      `json:"speech"`     // the text with its vowels, for the synthesiser
	Confidence float64     `json:"confidence"` // that of its least likely word
	Candidates []Candidate `json:"candidates"` // those of its longest word
	Words      []Word      `json:"words"`
	Reason     string      `json:"reason,omitempty"` // why the segment could not be judged, or is held
}

// The reasons for which a segment is held, or could not be judged.
const (
	HeadShake    = "the head shook, which may negate what was signed"
	HandLost     = "a hand was lost from view"
	HandsUnseen  = "the hands were hardly seen"
	SignerLost   = "the signer was lost from view"
	TooLong      = "signing went on for too long without a rest"
	AfterHold    = "it went on from a long hold, and may be the end of a sign"
	FewFrames    = "too few frames were seen"
	CameraFailed = "the camera failed"
)

// Shaken reports whether any word was made with a shake of the head that its entry does not have.
func (s Sentence) Shaken() bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool { return w.Shake })
}

// Blank returns an answer with nothing in it.
func Blank(outcome Outcome, reason string) Sentence {
	return Sentence{Outcome: outcome, Reason: reason, Candidates: []Candidate{}, Words: []Word{}}
}

// Said returns a text that the visitor gave by touch.
func Said(text, speech, english string) Sentence {
	s := Blank(Sure, "")
	s.Text, s.Speech, s.English, s.Confidence = text, speech, english, 1
	return s
}

// Of returns entries as one sure sentence. Letters in a row make one word, and so do digits. It is in
// English only if all of the entries are.
func Of(entries ...*phrasebook.Entry) Sentence {
	var text, speech, english []string
	for i, e := range entries {
		if i > 0 && e.Spells() && entries[i-1].Kind == e.Kind {
			last := len(text) - 1
			text[last] = strings.TrimRight(text[last], "ـ") + strings.Trim(e.Text, "ـ")
			speech[last], english[last] = text[last], ""
			continue
		}
		text = append(text, e.Text)
		speech = append(speech, cmp.Or(e.Speech, e.Text))
		english = append(english, e.English)
	}
	if slices.Contains(english, "") {
		english = nil
	}
	s := Said(strings.Join(text, " "), strings.Join(speech, " "), strings.Join(english, " "))
	if len(entries) == 1 {
		s.Entry = entries[0].ID
	}
	return s
}
