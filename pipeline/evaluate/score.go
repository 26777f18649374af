package evaluate

import (
	"maps"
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
}

// rank is the place of the right entry among the candidates, or -1.
func (t *Trial) rank() int {
	return slices.IndexFunc(t.Answer.Candidates, func(c sentence.Candidate) bool { return c.Entry == t.Entry })
}

// Right reports whether the right entry came first.
func (t *Trial) Right() bool { return t.rank() == 0 }

// Guess is the entry that came first, or nothing.
func (t *Trial) Guess() string {
	if len(t.Answer.Candidates) == 0 {
		return ""
	}
	return t.Answer.Candidates[0].Entry
}

func (t *Trial) spokenWrong() bool {
	return slices.ContainsFunc(t.Spoken, func(entry string) bool { return entry != t.Entry })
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

// Score sums up trials.
func Score(trials, unknown []Trial) Scores {
	s := Scores{
		Takes:         len(trials),
		Accuracy:      Fraction(trials, (*Trial).Right),
		FloatAccuracy: Fraction(trials, func(t *Trial) bool { return t.FloatRight }),
		Top3:          Fraction(trials, func(t *Trial) bool { return t.rank() >= 0 }),
		SpokenRight:   Fraction(trials, func(t *Trial) bool { return len(t.Spoken) > 0 && !t.spokenWrong() }),
		SpokenWrong:   Fraction(trials, (*Trial).spokenWrong),
		UnknownTakes:  len(unknown),
		UnknownSpoken: Fraction(unknown, func(t *Trial) bool { return len(t.Spoken) > 0 }),
	}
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
		if guess := t.Guess(); guess != "" {
			guessed[guess]++
			takes[guess] += 0
		}
		if t.Right() {
			right[t.Entry]++
		}
	}
	for _, entry := range slices.Sorted(maps.Keys(takes)) {
		tallies = append(tallies, Tally{entry, takes[entry], guessed[entry], right[entry]})
	}
	return tallies
}
