package learn

import (
	"context"
	"math"
	"slices"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
)

const (
	// wrongShare is the share of held-out takes that may be spoken wrong. The trial network has
	// fewer signers and steps than the final one, which errs less.
	wrongShare = 0.03
	// choiceShare is the share of takes with the right entry among their candidates that may be
	// answered "sign again" instead of with a choice.
	choiceShare = 0.05

	// Sure is never lower than leastSure or, where no stranger could be held out to show more,
	// than leastUntried. Smoothed labels hold a confidence near 0.9, so it is never above mostSure.
	leastSure, leastUntried, mostSure = 0.65, 0.8, 0.88
	leastUnsure, mostUnsure           = 0.1, 0.4
)

// calibrate trains a trial network without some signers or, failing that, some takes, and returns
// the thresholds that suit what it makes of them.
func (t *trainer) calibrate(ctx context.Context, set *dataset.Set, full *lesson) (phrasebook.Thresholds, error) {
	thresholds := phrasebook.Thresholds{Sure: leastUntried, Unsure: leastUnsure}
	kept, held, strangers := t.holdOut(set, full.entries)
	book := outlineBook(kept)
	classes := map[string]*phrasebook.Entry{}
	for _, e := range book.Classes(t.route) {
		classes[e.ID] = e
	}
	held = slices.DeleteFunc(held, func(take dataset.Take) bool {
		return classes[take.Entry] == nil || !suits(classes[take.Entry], take.Sign())
	})
	if len(held) == 0 {
		return thresholds, nil
	}

	l := newLesson(book, t.route, kept)
	l.schedule.Steps = max(full.schedule.Steps*2/5, 1)
	var networks [2]*nn.Network
	curve := Curve{Name: t.route.String() + " validation accuracy"}
	network, err := t.fit(ctx, "calibrating", l, func(step int, _ float64, n *nn.Network) {
		networks[t.route] = n
		curve.add(step, accuracy(classify.NewFloat(book, networks), held))
	})
	if err != nil {
		return thresholds, err
	}
	t.result.Curves = append(t.result.Curves, curve)
	book.Networks[t.route] = network.Export(t.dice.Rand, l.sample)
	classifier, err := classify.New(book)
	if err != nil {
		return thresholds, err
	}
	defer classifier.Close()

	var wrong, offered []float64 // confidences, with a zero in wrong for each take that is right
	for _, take := range held {
		scores, err := classifier.Scores(take.Sign())
		if err != nil {
			return thresholds, err
		}
		rank := slices.IndexFunc(scores, func(s classify.Score) bool { return s.Entry.ID == take.Entry })
		if wrong = append(wrong, 0); rank > 0 && take.Sign().Flaw == "" {
			wrong[len(wrong)-1] = scores[0].Confidence
		}
		if rank < 3 {
			offered = append(offered, scores[0].Confidence)
		}
	}
	// A still hand is judged without its place or movement, so more of what is not a sign looks like one.
	if strangers && t.route == phrasebook.Moving {
		thresholds.Sure = leastSure
	}
	thresholds.Sure = min(max(thresholds.Sure, quantile(wrong, 1-wrongShare)), mostSure)
	thresholds.Unsure = min(max(quantile(offered, choiceShare), leastUnsure), mostUnsure)
	return thresholds, nil
}

// holdOut sets aside a fifth of a route's signers or, where it has only one, a quarter of its takes.
func (t *trainer) holdOut(set *dataset.Set, entries []*phrasebook.Entry) (kept *dataset.Set, held []dataset.Take, strangers bool) {
	ours := map[string]bool{}
	for _, e := range entries {
		ours[e.ID] = true
	}
	set, _ = set.Split(func(take *dataset.Take) bool { return !ours[take.Entry] })
	if signers := set.Signers(); len(signers) > 1 {
		t.dice.Shuffle(len(signers), func(i, j int) { signers[i], signers[j] = signers[j], signers[i] })
		chosen := signers[:max(len(signers)/5, 1)]
		kept, held = set.Split(func(take *dataset.Take) bool { return slices.Contains(chosen, take.Signer) })
		// A signer says little of entries that nobody else made, or that they did not.
		if len(outlineBook(&dataset.Set{Entries: outlineBook(kept).Entries, Takes: held}).Entries) > len(entries)/2 {
			return kept, held, true
		}
	}
	counts := map[string]int{}
	kept, held = set.Split(func(take *dataset.Take) bool {
		counts[take.Entry]++
		return counts[take.Entry]%4 == 2
	})
	return kept, held, false
}

// accuracy is measured on at most about a hundred of the takes.
func accuracy(classifier *classify.Classifier, takes []dataset.Take) float64 {
	var right, tried float64
	for i := 0; i < len(takes); i += len(takes)/100 + 1 {
		if scores, err := classifier.Scores(takes[i].Sign()); err == nil && scores[0].Entry.ID == takes[i].Entry {
			right++
		}
		tried++
	}
	return right / tried
}

// quantile is the value that a share of the values do not exceed, to three places. It is zero for none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return math.Ceil(1000*values[min(int(share*float64(len(values))), len(values)-1)]) / 1000
}
