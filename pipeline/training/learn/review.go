package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/dataset"
)

// Pair is two entries that look alike, by their ids.
type Pair struct {
	First      string  `json:"first"`
	Second     string  `json:"second"`
	Similarity float32 `json:"similarity"`
}

// Confusable is the similarity from which two entries are often offered for one another.
const Confusable = 0.75

// Alike returns the pairs of a book's entries that have at least some similarity.
func Alike(book *phrasebook.Book, least float32) (pairs []Pair) {
	centres := make([]phrasebook.Prototype, len(book.Entries))
	for i := range book.Entries {
		a := &book.Entries[i]
		centres[i], _ = recognise.Centre(a)
		for j := range i {
			b := &book.Entries[j]
			sameKind := centres[i].Parts > 0 && centres[j].Parts > 0 && a.Static == b.Static
			if !sameKind || centres[i].Shake != centres[j].Shake {
				continue
			}
			similarity := recognise.Similarity(centres[i], centres[j])
			if a.Mirror == b.ID {
				similarity = recognise.Facing(centres[i], centres[j])
			}
			if similarity >= least {
				pairs = append(pairs, Pair{b.ID, a.ID, similarity})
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
