// Package sentence holds what the recogniser makes of a segment: plain types that the display shares.
package sentence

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

// Sentence is the answer to one segment. The entry and its texts are empty unless it is Sure.
type Sentence struct {
	Outcome    Outcome     `json:"outcome"`
	Entry      string      `json:"entry"`
	Text       string      `json:"text"`
	English    string      `json:"english"`
	Speech     string      `json:"speech"` // the text with its vowels, for the synthesiser
	Confidence float64     `json:"confidence"`
	Candidates []Candidate `json:"candidates"`       // best first
	Reason     string      `json:"reason,omitempty"` // why the segment could not be judged
}
