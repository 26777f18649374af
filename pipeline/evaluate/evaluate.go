// Package evaluate measures a phrasebook, or the recipe that makes one, on takes that it never saw.
package evaluate

import (
	"context"
	"errors"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/learn"
	"bayan/pipeline/sentence"
)

// Trial is what was made of one take.
type Trial struct {
	Entry      string
	Candidates []sentence.Candidate // for its longest sign; none if nothing was found
	Spoken     []string             // the entries spoken, for all its signs
	FloatRight bool                 // the float32 network put the right entry first
}

// Fold is one training and its test.
type Fold struct {
	Name string `json:"name"`
	Scores
	trials, unknown []Trial
}

// Report is the folds, and the scores of all their trials together.
type Report struct {
	Protocol string `json:"protocol"`
	Scores
	Folds []Fold `json:"folds"`
}

// LOSO trains without each signer in turn, and tests on that signer. Unknown takes are of signs
// outside the set. Options gives each fold's.
func LOSO(ctx context.Context, set *dataset.Set, unknown []dataset.Take, options func(fold string) learn.Options) (*Report, error) {
	signers := set.Signers()
	if len(signers) < 2 {
		return nil, errors.New("leaving one signer out needs two or more, as <signer>/<label>/<take>")
	}
	var folds []Fold
	for _, signer := range signers {
		training, test := set.Split(func(t *dataset.Take) bool { return t.Signer == signer })
		book, float, err := learn.Train(ctx, training, options(signer))
		if err != nil {
			return nil, err
		}
		fold, err := testFold(signer, book, float, test, unknown)
		if err != nil {
			return nil, err
		}
		folds = append(folds, fold)
	}
	return report("loso", folds), nil
}

// Test measures a phrasebook as it is.
func Test(book *phrasebook.Book, set *dataset.Set, unknown []dataset.Take) (*Report, error) {
	fold, err := testFold("all", book, nil, set.Takes, unknown)
	return report("test", []Fold{fold}), err
}

func report(protocol string, folds []Fold) *Report {
	var trials, unknown []Trial
	for _, f := range folds {
		trials, unknown = append(trials, f.trials...), append(unknown, f.unknown...)
	}
	return &Report{protocol, score(trials, unknown), folds}
}

func testFold(name string, book *phrasebook.Book, float *nn.Network, test, unknown []dataset.Take) (fold Fold, err error) {
	classifier, err := classify.New(book)
	if err != nil {
		return fold, err
	}
	defer classifier.Close()
	fold.Name = name
	if fold.trials, err = try(classifier, test); err != nil {
		return fold, err
	}
	if fold.unknown, err = try(classifier, unknown); err != nil {
		return fold, err
	}
	if float != nil {
		classifier.Float = float
		trials, err := try(classifier, test)
		if err != nil {
			return fold, err
		}
		for i := range trials {
			fold.trials[i].FloatRight = trials[i].rank() == 0
		}
	}
	fold.Scores = score(fold.trials, fold.unknown)
	return fold, nil
}

func try(classifier *classify.Classifier, takes []dataset.Take) ([]Trial, error) {
	trials := make([]Trial, len(takes))
	for i, take := range takes {
		trials[i].Entry = take.Entry
		for j := range take.Signs {
			answer, err := classifier.Classify(&take.Signs[j])
			if err != nil {
				return nil, err
			}
			if &take.Signs[j] == take.Sign() {
				trials[i].Candidates = answer.Candidates
			}
			if answer.Outcome == sentence.Sure {
				trials[i].Spoken = append(trials[i].Spoken, answer.Entry)
			}
		}
	}
	return trials, nil
}
