package phrasebook

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/internal/problem"
)

// Limits of prepared replies.
const (
	MaxReplies = 200
	// FilmRate is the frames in a second of a film, and MaxFrames is 20 seconds of them.
	FilmRate  = 20
	MaxFrames = 20 * FilmRate
	maxFrame  = 256 << 10 // bytes
)

// Pictures are the names of those that a reply may have. The pages have an icon for each.
var Pictures = strings.Fields("tick cross person card money calendar clock counter photo pen paper phone seat bag plane book")

// Film is JPEG pictures at FilmRate. It is no video file, since a kiosk's browser may have no codec.
type Film [][]byte

// Reply is one that staff give by a touch. Its text may have blanks, such as {amount}.
type Reply struct {
	Text    string `json:"text"`
	English string `json:"english,omitempty"`
	Picture string `json:"picture,omitempty"`
	// Signer is the interpreter in its film, who agreed to be shown.
	Signer string `json:"signer,omitempty"`
	Film   Film   `json:"-"`
}

// Check says what keeps a reply out of a phrasebook.
func (r *Reply) Check() error {
	for _, text := range []string{r.Text, r.English, r.Signer} {
		if !utf8.ValidString(text) || utf8.RuneCountInString(text) > MaxText {
			return problem.New("%.40q has a text that is not UTF-8, or is over %d characters", r.Text, MaxText)
		}
	}
	unfit := func(frame []byte) bool { return len(frame) > maxFrame || !bytes.HasPrefix(frame, []byte("\xff\xd8")) }
	switch {
	case strings.TrimSpace(r.Text) == "":
		return problem.New("a reply needs a text")
	case r.Picture != "" && !slices.Contains(Pictures, r.Picture):
		return fmt.Errorf("reply %.40q has the picture %.20q, and there is none of that name", r.Text, r.Picture)
	case len(r.Film) > MaxFrames || slices.ContainsFunc(r.Film, unfit):
		return fmt.Errorf("reply %.40q has a film that is damaged, or is over %d seconds", r.Text, MaxFrames/FilmRate)
	case (len(r.Film) > 0) != (r.Signer != ""):
		return fmt.Errorf("reply %.40q must have both a film and its signer, or neither", r.Text)
	}
	return nil
}
