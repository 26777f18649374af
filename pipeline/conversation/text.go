package conversation

import (
	"regexp"
	"strings"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Gap stands for a sign that was not read.
const Gap = "؟"

// Typed returns a text that the visitor gave letter by letter. A long number is a telephone's or
// a card's, and is spoken digit by digit.
func Typed(text string) sentence.Sentence {
	words := strings.Fields(text)
	for i, word := range words {
		if longNumber.MatchString(word) {
			words[i] = strings.Join(strings.Split(word, ""), " ")
		}
	}
	return sentence.Said(text, strings.Join(words, " "), "")
}

var longNumber = regexp.MustCompile(`^(\p{Nd}{7,}|[0٠]\p{Nd}+)$`)

// Space parts two names in a spelling.
var Space = &phrasebook.Entry{Kind: phrasebook.Letter, Text: " "}

// Spelled returns letters as they are written, with a space between a name and a number.
func Spelled(letters []*phrasebook.Entry) string {
	var text strings.Builder
	for i, e := range letters {
		if e == nil {
			text.WriteString(Gap)
			continue
		}
		if i > 0 && letters[i-1] != nil && letters[i-1].Kind != e.Kind {
			text.WriteString(" ")
		}
		text.WriteString(strings.Trim(e.Text, "ـ"))
	}
	return strings.Join(strings.Fields(text.String()), " ")
}
