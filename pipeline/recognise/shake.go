package recognise

import (
	"cmp"
	"slices"

	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
)

// A shake of the head may negate a sign, and the hands do not show it.

// spill is the seconds for which a shake that belongs to one word may go on into the next.
const spill = 0.4

// shakenFor returns the seconds for which the head shook between two times.
func shakenFor(shakes []segment.Span, start, end float64) (seconds float64) {
	for _, shake := range shakes {
		seconds += shake.Overlap(start, end)
	}
	return seconds
}

// withoutTwins settles between two candidates that only a shake of the head tells apart, as it may
// "I want" and "I do not want". It drops the one that the head speaks against.
func withoutTwins(stretch Stretch, sign *feature.Sign) []Candidate {
	shaken := shakenFor(sign.Shakes, stretch.Start, stretch.End) > 0
	return slices.DeleteFunc(slices.Clone(stretch.Candidates), func(c Candidate) bool {
		return c.template.Shake != shaken && slices.ContainsFunc(stretch.Candidates, func(twin Candidate) bool {
			return twin.template.Shake == shaken && Similarity(twin.template.Prototype, c.template.Prototype) >= Same
		})
	})
}

// markShakes marks the words that were made with a shake that their entries do not have. A word whose
// entry has one, and that was made without it, is no longer sure.
func markShakes(words []word, shakes []segment.Span) {
	expects := func(w word) bool { return w.template != nil && w.template.Shake }
	for _, shake := range shakes {
		expected := slices.ContainsFunc(words, func(w word) bool { return expects(w) && shake.Overlap(w.Start, w.End) > 0 })
		explained := expected
		for i := range words {
			w := &words[i]
			overlap := shake.Overlap(w.Start, w.End)
			if !expects(*w) && overlap > 0 && (!expected || overlap > spill) {
				w.Shake, explained = true, true
			}
		}
		if !explained && len(words) > 0 { // It came as the hands rose or fell, or between two words.
			nearest := &words[nearestWord(words, shake)]
			nearest.Shake = !expects(*nearest)
		}
	}
	for i, w := range words {
		if expects(w) && shakenFor(shakes, w.Start-spill, w.End+spill) == 0 {
			words[i].doubt()
		}
	}
}

func nearestWord(words []word, shake segment.Span) int {
	distance := func(w word) float64 { return max(w.Start-shake.End, shake.Start-w.End) }
	nearest := slices.MinFunc(words, func(a, b word) int { return cmp.Compare(distance(a), distance(b)) })
	return slices.IndexFunc(words, func(w word) bool { return w.Start == nearest.Start })
}
