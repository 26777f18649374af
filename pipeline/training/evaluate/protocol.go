package evaluate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"bayan/pipeline/training/dataset"
)

// Split is a fold's name, and which takes it tests on.
type Split struct {
	Name string
	Held func(*dataset.Take) bool
}

// Protocol is a way of dividing a data set.
type Protocol struct {
	Name string
	// SignerDependent is set where the tested signers were also trained on. Such a figure says
	// little of strangers.
	SignerDependent bool
	Splits          []Split
}

func without(signer string) Split {
	return Split{signer, func(t *dataset.Take) bool { return t.Signer == signer }}
}

// LOSO leaves out each signer in turn.
func LOSO(set *dataset.Set) (Protocol, error) {
	p := Protocol{Name: "loso"}
	for _, signer := range set.Signers() {
		p.Splits = append(p.Splits, without(signer))
	}
	if len(p.Splits) < 2 {
		return p, errors.New("leaving one signer out needs two or more, as <signer>/<label>/<take>: try --protocol kfold")
	}
	return p, nil
}

// Fixed leaves out the signer who is named. With none named, it tests on the data set's own test
// folders or, if it has none, on its last signer.
func Fixed(set *dataset.Set, signer string) (Protocol, error) {
	signers := set.Signers()
	published := Split{"test", func(t *dataset.Take) bool { return t.Test }}
	if kept, held := set.Split(published.Held); signer == "" && len(held) > 0 && len(kept.Takes) > 0 {
		shared := slices.ContainsFunc(held, func(t dataset.Take) bool { return t.Signer == "" || slices.Contains(kept.Signers(), t.Signer) })
		return Protocol{"fixed", shared, []Split{published}}, nil
	}
	if len(signers) < 2 {
		return Protocol{}, errors.New("a fixed split needs two or more signers, or folders named train and test: try --protocol kfold")
	}
	if signer = cmp.Or(signer, signers[len(signers)-1]); !slices.Contains(signers, signer) {
		return Protocol{}, fmt.Errorf("no signer is named %q: they are %v", signer, signers)
	}
	return Protocol{"fixed", false, []Split{without(signer)}}, nil
}

// KFold deals each entry's takes out to k folds in turn.
func KFold(set *dataset.Set, k int) (Protocol, error) {
	if k < 2 || k > len(set.Takes) {
		return Protocol{}, fmt.Errorf("the folds must be from 2 to the %d takes", len(set.Takes))
	}
	takes, folds := slices.Clone(set.Takes), map[string]int{}
	slices.SortStableFunc(takes, func(a, b dataset.Take) int { return cmp.Compare(a.Entry, b.Entry) })
	for i, t := range takes {
		folds[t.Path] = i % k
	}
	p := Protocol{Name: "kfold", SignerDependent: true}
	for fold := range k {
		p.Splits = append(p.Splits, Split{strconv.Itoa(fold + 1), func(t *dataset.Take) bool { return folds[t.Path] == fold }})
	}
	return p, nil
}
