package learn

import (
	"math"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
)

const (
	// wrongShare is the share of held-out takes that may be spoken wrong. The trial network has
	// fewer signers and steps than the final one, which errs less.
	wrongShare = 0.03
	// entryShare is how much of that the mistakes for any one entry count for.
	entryShare = 0.01
	// choiceShare is the share of takes with the right entry among their candidates that may be
	// answered "sign again" instead of with a choice.
	choiceShare = 0.05

	// Sure is never lower than leastSure or, where no stranger could be held out to show more,
	// than leastUntried. Smoothed labels hold a confidence near 0.9, so it is never above mostSure.
	leastSure, leastUntried, mostSure = 0.65, 0.8, 0.88
	leastUnsure, mostUnsure           = 0.1, 0.4
)

// verdicts are a trial network's confidences for held-out takes.
type verdicts struct {
	takes    int
	mistakes map[string][]float64 // by the entry that wrongly came first
	offered  []float64            // where the right entry was among the first three
}

func (v *verdicts) add(take *dataset.Take, scores []classify.Score) {
	best := scores[0]
	rank := slices.IndexFunc(scores, func(s classify.Score) bool { return s.Entry.ID == take.Entry })
	if rank > 0 && take.Sign().Flaw == "" {
		v.mistakes[best.Entry.ID] = append(v.mistakes[best.Entry.ID], best.Confidence)
	}
	if rank < 3 {
		v.offered = append(v.offered, best.Confidence)
	}
}

// set gives entries their thresholds. A signer makes a sign the same way in every take, so one odd
// sign gives a run of mistakes. That is held against the entry that it was taken for, and only
// mistakes spread over several entries are held against them all.
func (v *verdicts) set(entries []*phrasebook.Entry, least float64) {
	var counted []float64
	for _, confidences := range v.mistakes {
		slices.Sort(confidences)
		slices.Reverse(confidences)
		counted = append(counted, confidences[:min(len(confidences), int(math.Ceil(entryShare*float64(v.takes))))]...)
	}
	counted = append(counted, make([]float64, v.takes-len(counted))...)
	sure := max(least, quantile(counted, 1-wrongShare))
	unsure := min(max(quantile(v.offered, choiceShare), leastUnsure), mostUnsure)
	for _, e := range entries {
		e.Sure, e.Unsure = sure, unsure
		if run := v.mistakes[e.ID]; len(run) > 1 {
			e.Sure = max(sure, quantile(run[1:2], 0))
		}
		e.Sure = min(e.Sure, mostSure)
	}
}

// quantile is the value that a share of the values do not exceed, to three places. It is zero for none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return math.Ceil(1000*values[min(int(share*float64(len(values))), len(values)-1)]) / 1000
}
