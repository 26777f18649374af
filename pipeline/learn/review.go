package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
)

const (
	// outsideShare is the share of outside signs that any one entry may be spoken for.
	outsideShare = 0.005
	// alike is the median confidence that one entry's takes must give another for a warning.
	alike = 0.15
	// showings is the number of varied takes by which an entry is judged.
	showings = 16
)

// Outsider is a real sign with its meaning.
type Outsider struct {
	Text string
	Sign *feature.Sign
}

// GuidesOf returns a book's moving signs as outsiders.
func GuidesOf(book *phrasebook.Book) (all []Outsider) {
	for _, e := range book.Classes(phrasebook.Moving) {
		if e.Guide != nil {
			all = append(all, Outsider{e.Text, &feature.Sign{Motion: e.Guide}})
		}
	}
	return all
}

// TakesOf returns a data set's signs as outsiders.
func TakesOf(set *dataset.Set) (all []Outsider) {
	for _, take := range set.Takes {
		if sign := take.Sign(); sign != nil {
			all = append(all, Outsider{set.Text(take.Entry), sign})
		}
	}
	return all
}

// review raises the thresholds of entries that the final network confuses, or hears in outside signs.
// A plain sign, such as a point, resembles much that is not in the book, and so must be matched
// more closely than the rest.
func (t *trainer) review(l *lesson) error {
	book := &phrasebook.Book{Entries: t.result.Book.Entries}
	book.Networks[t.route] = t.result.Book.Networks[t.route]
	classifier, err := classify.New(book)
	if err != nil {
		return err
	}
	defer classifier.Close()

	outside := slices.DeleteFunc(slices.Clone(t.Outside), func(o Outsider) bool {
		return slices.ContainsFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Text == o.Text })
	})
	var signs []*feature.Sign
	for i := 0; len(outside) > 0 && i < 1000; i++ {
		signs = append(signs, pick(t.dice, outside).Sign)
	}
	lures, err := t.confidences(classifier, signs)
	if err != nil {
		return err
	}
	for class, e := range l.entries {
		signs = signs[:0]
		for range showings {
			signs = append(signs, l.takes[class].draw(t.dice))
		}
		own, err := t.confidences(classifier, signs)
		if err != nil {
			return err
		}
		// An outside sign may be this very sign under another name. The entry's own must still pass.
		e.Sure = max(e.Sure, min(quantile(lures[e.ID], 1-outsideShare), quantile(own[e.ID], 0.25)))
		for _, other := range l.entries {
			pair := [2]string{min(e.ID, other.ID), max(e.ID, other.ID)}
			if other != e && quantile(own[other.ID], 0.5) >= alike && !slices.Contains(t.result.Alike, pair) {
				t.result.Alike = append(t.result.Alike, pair)
			}
		}
	}
	for _, e := range l.entries {
		if slices.ContainsFunc(t.result.Alike, func(pair [2]string) bool { return pair[0] == e.ID || pair[1] == e.ID }) {
			e.Sure = max(e.Sure, mostSure)
		}
	}
	return nil
}

// confidences returns, by entry, the confidence that it gets for each sign as another signer might make it.
func (t *trainer) confidences(classifier *classify.Classifier, signs []*feature.Sign) (map[string][]float64, error) {
	byEntry := map[string][]float64{}
	for _, sign := range signs {
		var varied feature.Sign
		if sign.Motion != nil {
			varied.Motion = vary(t.dice, slices.Clone(sign.Motion))
		}
		if sign.Shapes != nil {
			varied.Shapes = []feature.Shape{varyShape(t.dice, sign.Shapes[0])}
		}
		scores, err := classifier.Scores(&varied)
		if err != nil {
			return nil, err
		}
		for _, s := range scores {
			byEntry[s.Entry.ID] = append(byEntry[s.Entry.ID], s.Confidence)
		}
	}
	return byEntry, nil
}
