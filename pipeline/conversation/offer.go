package conversation

import (
	"cmp"
	"slices"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
)

// mostOffers is as many sentences as a small screen has room for.
const mostOffers = 2

// Sentences are a phrasebook's, made ready to be found by their words.
type Sentences []worded

type worded struct {
	entry *phrasebook.Entry
	words []string
}

// SentencesOf returns a book's, the shortest first.
func SentencesOf(book *phrasebook.Book) (all Sentences) {
	for i := range book.Entries {
		if e := &book.Entries[i]; e.Kind == phrasebook.Sentence {
			all = append(all, worded{e, arabic.Stems(e.Text)})
		}
	}
	slices.SortStableFunc(all, func(a, b worded) int { return cmp.Compare(len(a.words), len(b.words)) })
	return all
}

// Containing returns the sentences that have every word that was read in a line, and a further word for each
// open place. A sentence with fewer would hide that more was signed.
func (all Sentences) Containing(line Line) (found []*phrasebook.Entry) {
	var read []string
	open := 0
	for _, part := range line {
		if part.open() {
			open++
			continue
		}
		read = append(read, arabic.Stems(part.Entry.Text)...)
	}
	if len(read) == 0 {
		return nil
	}
	for _, s := range all {
		lacks := func(word string) bool { return !slices.Contains(s.words, word) }
		if len(s.words) >= len(read)+open && !slices.ContainsFunc(read, lacks) && !slices.Contains(line.Entries(), s.entry) {
			found = append(found, s.entry)
		}
		if len(found) == mostOffers {
			break
		}
	}
	return found
}
