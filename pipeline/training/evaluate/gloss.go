package evaluate

import (
	"strings"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
)

// glossary puts a gloss and the entries that were read into the same terms, so that they can be compared.
type glossary struct {
	glosses map[string]string // by entry
	texts   map[string]string // of the book's entries, plainly spelled, by id
	isSign  map[string]bool   // those texts, for the entries that are single signs
}

func plain(text string) string { return strings.Join(arabic.Words(text), " ") }

func newGlossary(book *phrasebook.Book, glosses map[string]string) glossary {
	g := glossary{glosses, map[string]string{}, map[string]bool{}}
	for _, e := range book.Entries {
		g.texts[e.ID] = plain(e.Text)
		if glosses[e.ID] == "" {
			g.isSign[plain(e.Text)] = true
		}
	}
	return g
}

// signs returns what an entry counts as, in a take of another or of itself. Unless that take has a gloss,
// it is the entry's id. A stretch that was not read counts as nothing.
func (g glossary) signs(entry, take string) []string {
	switch {
	case entry == "":
		return nil
	case g.glosses[take] == "":
		return []string{entry}
	case g.glosses[entry] == "":
		return []string{g.texts[entry]}
	}
	return g.split(g.glosses[entry])
}

// split cuts a gloss into signs. One sign may be written in several words, as «من فضلك» is.
func (g glossary) split(gloss string) (signs []string) {
	words := arabic.Words(gloss)
	for len(words) > 0 {
		length := len(words)
		for length > 1 && !g.isSign[strings.Join(words[:length], " ")] {
			length--
		}
		signs = append(signs, strings.Join(words[:length], " "))
		words = words[length:]
	}
	return signs
}
