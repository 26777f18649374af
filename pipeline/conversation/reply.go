package conversation

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/internal/arabic"
	"bayan/internal/distance"
	"bayan/models/phrasebook"
)

// mostInBlank is the characters of an amount, a date or a number.
const mostInBlank = 24

var (
	// blank is a place in a prepared reply that staff fill in.
	blank = regexp.MustCompile(`\{(amount|date|number|مبلغ|تاريخ|رقم)\}`)
	// note is a remark in brackets, such as the other name in «كأس (كوب)».
	note = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]`)
	// figure is a number, an amount or a date, in either kind of digits.
	figure = regexp.MustCompile(`\p{Nd}+([.,/٫-]\p{Nd}+)*`)
)

// meaning is a text without its spelling. A question is not the same as a statement.
func meaning(text string) string {
	words := strings.Join(arabic.Words(text), " ")
	if words != "" && strings.ContainsAny(text, "?؟") {
		return words + "?"
	}
	return words
}

// wordings returns the meanings of an entry's text: as it is, without its notes, and as each of the
// names between its slashes.
func wordings(text string) []string {
	all := []string{meaning(text)}
	bare := note.ReplaceAllString(text, " ")
	names := strings.Split(bare, "/")
	// In a sentence, a slash parts two words and not two wordings.
	if slices.ContainsFunc(names, func(name string) bool { return len(strings.Fields(name)) > 1 }) {
		names = []string{bare}
	}
	for _, name := range names {
		all = append(all, meaning(name))
	}
	return all
}

// reply makes a turn of staff's text, with the values for its blanks. It has the picture and the film of a
// prepared reply, or the guide of an entry, that is the whole text. Some of its words, without a "not"
// that the phrasebook lacks, would say the opposite.
func (c *Catalog) reply(text string, values []string) (Turn, error) {
	text = strings.TrimSpace(text)
	blanks := len(blank.FindAllString(text, -1))
	unfit := func(value string) bool {
		return strings.TrimSpace(value) == "" || utf8.RuneCountInString(value) > mostInBlank
	}
	switch {
	case text == "":
		return Turn{}, errors.New("the reply is empty")
	case blanks != len(values) || slices.ContainsFunc(values, unfit):
		return Turn{}, errors.New("each blank of the reply needs a value, of at most 24 characters")
	}
	t := Turn{From: FromStaff, Text: fill(text, values), Values: values}
	said := meaning(text)
	if said == "" {
		return t, nil
	}
	if at := slices.IndexFunc(c.Replies, func(p Prepared) bool { return meaning(p.Text) == said }); at >= 0 {
		prepared := c.Replies[at]
		t.Picture = prepared.Picture
		if blanks <= 1 { // With more, the English may have them in another order.
			t.English = fill(prepared.English, values)
		}
		if prepared.Film {
			t.Film = prepared.Text
			return t, nil
		}
	}
	for _, e := range c.Entries {
		spells := e.Kind == string(phrasebook.Letter) || e.Kind == string(phrasebook.Digit)
		if e.Guide && !spells && blanks == 0 && (slices.Contains(wordings(e.Text), said) || meaning(e.English) == said) {
			t.Guide = e.ID
			break
		}
	}
	return t, nil
}

func fill(text string, values []string) string {
	return blank.ReplaceAllStringFunc(text, func(name string) string {
		if len(values) == 0 {
			return name
		}
		value := values[0]
		values = values[1:]
		return value
	})
}

// Suggestion is a prepared reply that staff may have meant, with the numbers that they said for its blanks.
type Suggestion struct {
	Text   string   `json:"text"`
	Values []string `json:"values,omitempty"`
}

// Suggest returns the prepared reply that is nearest to some transcribed speech, if any is near. It is only
// ever offered, since one word may be all that parts a reply from its opposite.
func Suggest(replies []Prepared, heard string) *Suggestion {
	const furthest = 0.34 // of its letters may differ
	letters := func(text string) []rune { return []rune(strings.Join(arabic.Words(text), "")) }
	var best *Suggestion
	least := furthest
	for _, p := range replies {
		s, said := Suggestion{Text: p.Text}, heard
		if blanks := len(blank.FindAllString(p.Text, -1)); blanks > 0 {
			said = figure.ReplaceAllString(heard, " ")
			if values := figure.FindAllString(heard, -1); len(values) == blanks {
				s.Values = values
			}
		}
		want := letters(blank.ReplaceAllString(p.Text, " "))
		share := float64(distance.Edits(want, letters(said))) / float64(cmp.Or(len(want), 1))
		if share < least && len(want) > 0 {
			best, least = &s, share
		}
	}
	return best
}
