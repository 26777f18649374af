package learn

import (
	"context"
	"slices"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
)

// calibrate trains a trial network without some signers or, failing that, some takes, and gives
// the lesson's entries the thresholds that suit what it makes of them.
func (t *trainer) calibrate(ctx context.Context, set *dataset.Set, full *lesson) error {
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
		new(verdicts).set(full.entries, leastUntried)
		return nil
	}

	l := newLesson(book, t.route, kept)
	l.schedule.Steps = max(full.schedule.Steps*2/5, 1)
	var networks [len(phrasebook.Routes)]*nn.Network
	curve := Curve{Name: t.route.String() + " validation accuracy"}
	network, err := t.fit(ctx, "calibrating", l, func(step int, _ float64, n *nn.Network) {
		networks[t.route] = n
		curve.add(step, accuracy(classify.NewFloat(book, networks), held))
	})
	if err != nil {
		return err
	}
	t.result.Curves = append(t.result.Curves, curve)
	book.Networks[t.route] = network.Export(t.dice.Rand, l.sample)
	classifier, err := classify.New(book)
	if err != nil {
		return err
	}
	defer classifier.Close()

	v := verdicts{takes: len(held), mistakes: map[string][]float64{}}
	for _, take := range held {
		scores, err := classifier.Scores(take.Sign())
		if err != nil {
			return err
		}
		v.add(&take, scores)
	}
	// A still hand is judged without its place or movement, so more of what is not a sign looks like one.
	if strangers && t.route == phrasebook.Moving {
		v.set(full.entries, leastSure)
	} else {
		v.set(full.entries, leastUntried)
	}
	return nil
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
