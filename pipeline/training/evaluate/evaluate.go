// Package evaluate measures a phrasebook, or the recipe that makes one, on takes that it never saw. It
// reads them with the model that a counter runs.
package evaluate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// Fold is one training and its test.
type Fold struct {
	Name string `json:"name"`
	Scores
	Curves []learn.Curve `json:"-"`
}

// Report is the folds, and the scores of all their trials together.
type Report struct {
	Protocol        string `json:"protocol"`
	SignerDependent bool   `json:"signer_dependent"`
	Scores
	Folds   []Fold  `json:"folds"`
	Trials  []Trial `json:"results"`
	Unknown []Trial `json:"unknown_results"`

	Segment segment.Settings  `json:"-"` // that the takes were cut with
	Texts   map[string]string `json:"-"` // by entry
}

// Run trains and tests each fold of a protocol. The unknown set is of signs outside the other.
func Run(ctx context.Context, p Protocol, set, unknown *dataset.Set, options func(fold string) learn.Options) (*Report, error) {
	report, others := newReport(p, set, set.Entries), outside(unknown, set.Entries)
	for _, split := range p.Splits {
		training, test := set.Split(split.Held)
		result, err := learn.Train(ctx, training, options(split.Name))
		if err != nil {
			return nil, err
		}
		bench := newBench(result.Book, set.Glosses, split.Name)
		trials, err := bench.try(recognise.Load, slices.Concat(test, others))
		if err != nil {
			return nil, err
		}
		floats, err := bench.try(recognise.LoadFloat, test)
		if err != nil {
			return nil, err
		}
		for i := range floats {
			trials[i].FloatRight = floats[i].Right
		}
		report.add(Fold{Name: split.Name, Curves: result.Curves}, trials[:len(test)], trials[len(test):])
	}
	return report, nil
}

// Test measures a phrasebook as it is. A take is of the entry with its id or, failing that, its
// text. One that is of no entry, and has no gloss, counts among the unknown.
func Test(book *phrasebook.Book, set, unknown *dataset.Set) (*Report, error) {
	var known []dataset.Take
	others := outside(unknown, book.Entries)
	glosses := map[string]string{}
	for _, take := range set.Takes {
		gloss := set.Glosses[take.Entry]
		id, err := idIn(book, take.Entry, set.Text(take.Entry), gloss != "")
		switch {
		case err != nil:
			return nil, err
		case id == "" && gloss == "":
			others = append(others, take)
			continue
		case id == "":
			id = "sentence " + take.Entry // It must not be taken for an entry with the same id.
		}
		take.Entry, glosses[id] = id, gloss
		known = append(known, take)
	}
	trials, err := newBench(book, glosses, "all").try(recognise.Load, slices.Concat(known, others))
	if err != nil {
		return nil, err
	}
	report := newReport(Protocol{Name: "test"}, set, book.Entries)
	report.add(Fold{Name: "all"}, trials[:len(known)], trials[len(known):])
	return report, nil
}

// idIn returns the id of the book's entry for a data set's, or nothing. A set of glossed sentences
// numbers them in its own way, so its ids may be those of other entries.
func idIn(book *phrasebook.Book, id, text string, glossed bool) (string, error) {
	if at := book.Index(id); at >= 0 {
		theirs := book.Entries[at].Text
		if text == theirs || text == id && !glossed {
			return id, nil
		}
		if !glossed {
			return "", fmt.Errorf("entry %s is %q in the data set, but %q in the phrasebook", id, text, theirs)
		}
	}
	if at := slices.IndexFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Text == text }); at >= 0 {
		return book.Entries[at].ID, nil
	}
	return "", nil
}

// outside drops the takes of an unknown set that mean the same as an entry. A file that is
// merely named 3.npy does not mean "3".
func outside(unknown *dataset.Set, entries []phrasebook.Entry) []dataset.Take {
	others, _ := unknown.Split(func(t *dataset.Take) bool {
		text := unknown.Text(t.Entry)
		worded := text != t.Entry || strings.ContainsFunc(text, unicode.IsLetter)
		return worded && slices.ContainsFunc(entries, func(e phrasebook.Entry) bool { return e.Text == text })
	})
	return others.Takes
}

func newReport(p Protocol, set *dataset.Set, entries []phrasebook.Entry) *Report {
	r := &Report{
		Protocol: p.Name, SignerDependent: p.SignerDependent, Trials: []Trial{}, Unknown: []Trial{},
		Segment: set.Segment, Texts: map[string]string{},
	}
	for _, e := range entries {
		r.Texts[e.ID] = e.Text
	}
	return r
}

func (r *Report) add(f Fold, trials, unknown []Trial) {
	for i := range unknown {
		unknown[i].disown()
	}
	f.Scores = Score(trials, unknown)
	r.Folds = append(r.Folds, f)
	r.Trials = append(r.Trials, trials...)
	r.Unknown = append(r.Unknown, unknown...)
	r.Scores = Score(r.Trials, r.Unknown)
}
