package evaluate

import (
	"maps"
	"math"
	"slices"

	"bayan/pipeline/sentence"
)

// Scores are fractions of the takes. A take in which nothing was found counts as wrong.
type Scores struct {
	Takes         int     `json:"takes"`
	Accuracy      float64 `json:"accuracy"`
	FloatAccuracy float64 `json:"float_accuracy,omitempty"` // before the network was made int8
	Top3          float64 `json:"top3"`
	Precision     float64 `json:"macro_precision"`
	Recall        float64 `json:"macro_recall"`
	MacroF1       float64 `json:"macro_f1"`
	WeightedF1    float64 `json:"weighted_f1"`
	SpokenRight   float64 `json:"spoken_right"` // its entry was spoken, and no other
	SpokenWrong   float64 `json:"spoken_wrong"`
	UnknownTakes  int     `json:"unknown_takes"`
	UnknownSpoken float64 `json:"unknown_spoken"`
	// WordError is the edit distance between the entries read and those signed, over the number signed.
	WordError float64   `json:"word_error"`
	Intervals Intervals `json:"intervals"`
}

// Intervals hold each figure with 95% confidence, if takes were independent. One signer's are not, so
// the spread between folds says more of what another signer would get.
type Intervals struct {
	Accuracy      Interval `json:"accuracy"`
	SpokenRight   Interval `json:"spoken_right"`
	SpokenWrong   Interval `json:"spoken_wrong"`
	UnknownSpoken Interval `json:"unknown_spoken"`
}

// Interval is a lower and an upper bound.
type Interval [2]float64

// Wilson returns the 95% score interval of a share of some trials, which is sound near 0 and 1 too.
func Wilson(share float64, trials int) Interval {
	const z = 1.96
	if trials == 0 {
		return Interval{0, 1}
	}
	n := float64(trials)
	centre := share + z*z/(2*n)
	reach := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return Interval{max(centre-reach, 0) / (1 + z*z/n), min((centre+reach)/(1+z*z/n), 1)}
}

// rank is the place of the right entry among the candidates, or -1.
func (t *Trial) rank() int {
	return slices.IndexFunc(t.Answer.Candidates, func(c sentence.Candidate) bool { return c.Entry == t.Entry })
}

// Guess is the entry that came first, or nothing.
func (t *Trial) Guess() string {
	if len(t.Answer.Candidates) == 0 {
		return ""
	}
	return t.Answer.Candidates[0].Entry
}

// Fraction is the share of trials of which something is true.
func Fraction(trials []Trial, is func(*Trial) bool) float64 {
	count := 0
	for i := range trials {
		if is(&trials[i]) {
			count++
		}
	}
	return float64(count) / float64(max(len(trials), 1))
}

// SpokenFrom returns what would have become of the trial's longest segment, if words were sure from another
// confidence.
func (t *Trial) SpokenFrom(confidence float64) Verdict {
	switch {
	case t.Answer.Reason != "" || len(t.Answer.Words) == 0 || t.Answer.Confidence < confidence:
		return Silent
	case t.Right && len(t.Answer.Words) == len(t.Signed), t.Spoken == SpokenRight:
		return SpokenRight
	}
	return SpokenWrong
}

// Score sums up trials.
func Score(trials, unknown []Trial) Scores {
	s := Scores{
		Takes:         len(trials),
		Accuracy:      Fraction(trials, func(t *Trial) bool { return t.Right }),
		FloatAccuracy: Fraction(trials, func(t *Trial) bool { return t.FloatRight }),
		Top3:          Fraction(trials, func(t *Trial) bool { return t.Right || t.rank() >= 0 }),
		SpokenRight:   Fraction(trials, func(t *Trial) bool { return t.Spoken == SpokenRight }),
		SpokenWrong:   Fraction(trials, func(t *Trial) bool { return t.Spoken == SpokenWrong }),
		UnknownTakes:  len(unknown),
		UnknownSpoken: Fraction(unknown, func(t *Trial) bool { return t.Spoken != Silent }),
	}
	s.Intervals = Intervals{
		Wilson(s.Accuracy, s.Takes), Wilson(s.SpokenRight, s.Takes), Wilson(s.SpokenWrong, s.Takes), Wilson(s.UnknownSpoken, s.UnknownTakes),
	}
	errors, signed := 0, 0
	for _, t := range trials {
		errors += t.WordErrors
		signed += len(t.Signed)
	}
	s.WordError = float64(errors) / float64(max(signed, 1))
	tallies := Tallies(trials)
	for _, t := range tallies {
		s.Precision += t.Precision() / float64(len(tallies))
		s.Recall += t.Recall() / float64(len(tallies))
		s.MacroF1 += t.F1() / float64(len(tallies))
		s.WeightedF1 += t.F1() * float64(t.Takes) / float64(len(trials))
	}
	return s
}

// Tally counts one entry's trials.
type Tally struct {
	Entry                 string
	Takes, Guessed, Right int
}

// Precision is the share of guesses of the entry that were right.
func (t Tally) Precision() float64 { return float64(t.Right) / float64(max(t.Guessed, 1)) }

// Recall is the share of its takes that were guessed right.
func (t Tally) Recall() float64 { return float64(t.Right) / float64(max(t.Takes, 1)) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return 2 * float64(t.Right) / float64(t.Takes+t.Guessed) }

// Tallies counts each entry that was signed or guessed, in order of id.
func Tallies(trials []Trial) (tallies []Tally) {
	takes, guessed, right := map[string]int{}, map[string]int{}, map[string]int{}
	for _, t := range trials {
		takes[t.Entry]++
		guess := t.Guess()
		if t.Right {
			guess = t.Entry
			right[t.Entry]++
		}
		if guess != "" {
			guessed[guess]++
			takes[guess] += 0
		}
	}
	for _, entry := range slices.Sorted(maps.Keys(takes)) {
		tallies = append(tallies, Tally{entry, takes[entry], guessed[entry], right[entry]})
	}
	return tallies
}
