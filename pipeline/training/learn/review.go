package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/dataset"
)

// alike returns the pairs of a book's entries that can seldom be told apart.
func alike(book *phrasebook.Book) (pairs [][2]string) {
	centres := make([]phrasebook.Prototype, len(book.Entries))
	for i := range book.Entries {
		a := &book.Entries[i]
		centres[i], _ = recognise.Centre(a)
		for j, b := range book.Entries[:i] {
			similarity := recognise.Similarity(centres[i], centres[j])
			if a.Mirror == b.ID {
				similarity = recognise.Facing(centres[i], centres[j])
			}
			if a.Static == b.Static && centres[i].Shake == centres[j].Shake && similarity >= twins {
				pairs = append(pairs, [2]string{b.ID, a.ID})
			}
		}
	}
	return pairs
}

// twins is the similarity of two entries, after tuning, from which neither is likely to be sure.
const twins = 0.9

// addOthers gives a book the signs of a data set as others, but for those that are its own entries.
func addOthers(encoder *recognise.Encoder, book *phrasebook.Book, outside *dataset.Set) error {
	for _, s := range subjectsOf(outside) {
		if err := (Options{}).describe(encoder, &s); err != nil {
			return err
		}
		centre, _ := recognise.Centre(&s.entry)
		known := slices.ContainsFunc(book.Entries, func(e phrasebook.Entry) bool {
			own, _ := recognise.Centre(&e)
			return e.Text == s.entry.Text || e.Static == s.entry.Static && recognise.Similarity(own, centre) >= recognise.Same
		})
		if !known {
			book.Others = append(book.Others, phrasebook.Other{Static: s.entry.Static, Prototype: centre})
		}
	}
	return nil
}
