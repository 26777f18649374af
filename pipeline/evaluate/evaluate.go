// Package evaluate measures a phrasebook, or the recipe that makes one, on takes that it never saw.
package evaluate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/learn"
	"bayan/pipeline/sentence"
)

// Trial is what was made of one take.
type Trial struct {
	Entry      string
	Answer     sentence.Sentence // to its longest sign; it has no candidates if nothing was found
	Seconds    float64           // that sign's length
	Latency    time.Duration     // of classifying it
	Spoken     []string          // the entries spoken, for all its signs
	Cuts       []int             // its segments, under each of segment.Variations
	FloatRight bool              // the float32 network put the right entry first
}

// Fold is one training and its test.
type Fold struct {
	Name string `json:"name"`
	Scores
	Curves []learn.Curve `json:"-"`

	trials, unknown []Trial
}

// Report is the folds, and the scores of all their trials together.
type Report struct {
	Protocol        string `json:"protocol"`
	SignerDependent bool   `json:"signer_dependent"`
	Scores
	Folds []Fold `json:"folds"`

	Trials, Unknown []Trial           `json:"-"`
	Texts           map[string]string `json:"-"` // by entry
}

// Run trains and tests each fold of a protocol. The unknown set is of signs outside the other.
func Run(ctx context.Context, p Protocol, set, unknown *dataset.Set, options func(fold string) learn.Options) (*Report, error) {
	report, others := newReport(p, set.Entries), outside(unknown, set.Entries)
	for _, split := range p.Splits {
		training, test := set.Split(split.Held)
		result, err := learn.Train(ctx, training, options(split.Name))
		if err != nil {
			return nil, err
		}
		fold, err := testFold(result.Book, test, others)
		if err != nil {
			return nil, err
		}
		floats, err := try(classify.NewFloat(result.Book, result.Float), test)
		if err != nil {
			return nil, err
		}
		for i := range floats {
			fold.trials[i].FloatRight = floats[i].Right()
		}
		fold.Name, fold.Curves = split.Name, result.Curves
		report.add(fold)
	}
	return report, nil
}

// Test measures a phrasebook as it is. A take is of the entry with its id or, failing that, its
// text; one that is of no entry counts among the unknown.
func Test(book *phrasebook.Book, set, unknown *dataset.Set) (*Report, error) {
	var known []dataset.Take
	live := slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return e.Retired })
	others := outside(unknown, live)
	for _, take := range set.Takes {
		at := slices.IndexFunc(live, func(e phrasebook.Entry) bool { return e.ID == take.Entry })
		if text := set.Text(take.Entry); at < 0 {
			at = slices.IndexFunc(live, func(e phrasebook.Entry) bool { return e.Text == text })
		} else if theirs := live[at].Text; text != take.Entry && text != theirs {
			return nil, fmt.Errorf("entry %s is %q in the data set, but %q in the phrasebook", take.Entry, text, theirs)
		}
		if at < 0 {
			others = append(others, take)
			continue
		}
		take.Entry = live[at].ID
		known = append(known, take)
	}
	report := newReport(Protocol{Name: "test"}, live)
	fold, err := testFold(book, known, others)
	fold.Name = "all"
	report.add(fold)
	return report, err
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

func newReport(p Protocol, entries []phrasebook.Entry) *Report {
	r := &Report{Protocol: p.Name, SignerDependent: p.SignerDependent, Texts: map[string]string{}}
	for _, e := range entries {
		r.Texts[e.ID] = e.Text
	}
	return r
}

func (r *Report) add(f Fold) {
	f.Scores = Score(f.trials, f.unknown)
	r.Folds, r.Trials, r.Unknown = append(r.Folds, f), append(r.Trials, f.trials...), append(r.Unknown, f.unknown...)
	r.Scores = Score(r.Trials, r.Unknown)
}

func testFold(book *phrasebook.Book, test, unknown []dataset.Take) (fold Fold, err error) {
	classifier, err := classify.New(book)
	if err != nil {
		return fold, err
	}
	defer classifier.Close()
	if fold.trials, err = try(classifier, test); err == nil {
		fold.unknown, err = try(classifier, unknown)
	}
	return fold, err
}

func try(classifier *classify.Classifier, takes []dataset.Take) ([]Trial, error) {
	trials := make([]Trial, len(takes))
	for i, take := range takes {
		trial := Trial{Entry: take.Entry, Cuts: take.Cuts}
		for j := range take.Signs {
			sign, began := &take.Signs[j], time.Now()
			answer, err := classifier.Classify(sign)
			if err != nil {
				return nil, err
			}
			if sign == take.Sign() {
				trial.Answer, trial.Seconds, trial.Latency = answer, sign.End-sign.Start, time.Since(began)
			}
			if answer.Outcome == sentence.Sure {
				trial.Spoken = append(trial.Spoken, answer.Entry)
			}
		}
		trials[i] = trial
	}
	return trials, nil
}
