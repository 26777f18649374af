package learn

import (
	"math"
	"slices"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
)

// takes are one entry's signs, by signer.
type takes [][]*feature.Sign

// draw gives each signer the same say, however many takes they made.
func (t takes) draw(d dice) *feature.Sign { return pick(d, pick(d, t)) }

func (t takes) motions() (motions []body.Motion) {
	for _, sign := range slices.Concat(t...) {
		motions = append(motions, sign.Motion)
	}
	return motions
}

// longest is the seconds that a signer at half the usual pace, who also pauses, might take.
func (t takes) longest() float64 {
	const pause = 2
	var lengths []float64
	for _, m := range t.motions() {
		lengths = append(lengths, m.Seconds())
	}
	return math.Ceil(10*(2*quantile(lengths, 0.75)+pause)) / 10
}

// suits reports whether an entry's route can learn from a sign.
func suits(e *phrasebook.Entry, sign *feature.Sign) bool {
	return sign != nil && (e.Static && sign.Shapes != nil || !e.Static && sign.Motion != nil)
}

// gather returns each entry's takes.
func gather(entries []*phrasebook.Entry, set *dataset.Set) []takes {
	classes := map[string]int{}
	for class, e := range entries {
		classes[e.ID] = class
	}
	all, groups := make([]takes, len(entries)), map[[2]string]int{}
	for _, take := range set.Takes {
		class, known := classes[take.Entry]
		if !known || !suits(entries[class], take.Sign()) {
			continue
		}
		group, begun := groups[[2]string{take.Entry, take.Signer}]
		if !begun {
			group, all[class] = len(all[class]), append(all[class], nil)
			groups[[2]string{take.Entry, take.Signer}] = group
		}
		all[class][group] = append(all[class][group], take.Sign())
	}
	return all
}

// outlineBook returns a book of the entries that have a usable take, each on its route. An entry
// is static if most of its takes are photos, or if it is a letter or digit that is mostly held.
// A held word stays with the moving network, which also knows where the hand is.
func outlineBook(set *dataset.Set) *phrasebook.Book {
	type count struct{ all, photos, held int }
	counts := map[string]count{}
	for _, take := range set.Takes {
		if sign, c := take.Sign(), counts[take.Entry]; sign != nil {
			if c.all++; sign.Motion == nil {
				c.photos++
			}
			if sign.Shapes != nil {
				c.held++
			}
			counts[take.Entry] = c
		}
	}
	book := &phrasebook.Book{Language: set.Language}
	for _, e := range set.Entries {
		if c := counts[e.ID]; c.all > 0 {
			e.Static = 2*c.photos > c.all || (e.Kind == phrasebook.Letter || e.Kind == phrasebook.Digit) && 2*c.held > c.all
			book.Entries = append(book.Entries, e)
		}
	}
	return book
}
