package classify

import (
	"math"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// Distances between templates. One signer's takes of a sign are usually 2 to 4 apart, two signers'
// 3 to 6, and different signs 5 to 10.
const (
	Same  = 4.0
	Close = 5.0
	Alike = 6.0
)

const (
	// A taught entry is sure from closeSure for a close match, and from readySure once it is ready.
	closeSure, readySure = 0.6, 0.8
	// apart is how much nearer than any other entry's its takes must be.
	apart = 0.85
	// certain is the confidence that a network has in the takes that it was trained on.
	certain = 0.88
	// offered is the confidence of a taught entry that only its takes vouch for.
	offered = 0.4
	// compared is how many of the taught network's best have their takes compared with the sign.
	compared = 5
)

// Templates returns those of an entry's takes.
func Templates(e *phrasebook.Entry) (templates []feature.Template) {
	for _, take := range e.Takes {
		templates = append(templates, feature.NewTemplate(take.Motion))
	}
	return templates
}

// weigh merges the taught network's scores into the others. Both are best first.
//
// The other networks never saw the taught signs, and may be confident of anything for one. So the
// best of each side are set against each other, by confidence and by nearness. The weights are from
// a logistic regression, and docs/results.md says on whom.
func weigh(sign *feature.Sign, taught, others []Score) []Score {
	mine := feature.NewTemplate(sign.Motion)
	distance := rerank(mine, taught)
	best := &taught[0]
	if len(others) > 0 && others[0].Entry != best.Entry && others[0].Confidence > 0 {
		rival, nearest := others[0].Confidence, distance+2
		for _, s := range others[:min(candidates, len(others))] {
			if s.Entry.Guide != nil && s.Entry != best.Entry {
				nearest = min(nearest, mine.Nearest(feature.NewTemplate(s.Entry.Guide)))
			}
		}
		odds := logit(best.Confidence) + nearest - distance - 0.7*logit(rival) + 2.2
		// The odds from which the taught entry comes first, and from which its rival is no longer sure.
		// The static network knows nothing of place or movement, so it is never certain.
		wins, doubts := -0.7, -3.0
		if rival >= certain && !others[0].Entry.Static || distance >= Alike {
			wins, doubts = 0, 0
		}
		best.sure = best.sure && odds > 1 && distance < nearest
		if others[0].sure = others[0].sure && odds < doubts; odds < wins {
			limit(taught, rival)
			return merge(others, taught)
		}
		best.Confidence = max(best.Confidence, min(rival, offered))
		limit(others, best.Confidence)
	}
	if distance < Close {
		best.Confidence = max(best.Confidence, offered)
	}
	return merge(taught, others)
}

// rerank ranks the taught network's best again by how near their takes are, since a few takes
// teach a network little of other signers. It returns the distance of the first.
func rerank(mine feature.Template, taught []Score) float64 {
	distances := map[*phrasebook.Entry]float64{}
	var total, weights float64
	for i := range taught {
		s := &taught[i]
		if total += s.Confidence; i >= compared {
			s.Confidence = 0
			continue
		}
		distances[s.Entry] = mine.Nearest(Templates(s.Entry)...)
		s.Confidence *= math.Exp(-2 * distances[s.Entry])
		weights += s.Confidence
	}
	for i := range taught {
		taught[i].Confidence *= total / max(weights, 1e-300)
	}
	rank(taught)
	best, distance := &taught[0], distances[taught[0].Entry]
	near := best.Confidence >= closeSure && distance < Close || best.Entry.Ready && best.Confidence >= readySure && distance < Alike
	for e, other := range distances {
		near = near && (e == best.Entry || distance < apart*other)
	}
	best.sure = near && (!best.Entry.Sided || mine.Faces(Templates(best.Entry)...))
	return distance
}

func logit(p float64) float64 { return math.Log(max(p, 1e-4) / max(1-p, 1e-4)) }

// limit scales scores down, if need be, to below a confidence.
func limit(scores []Score, most float64) {
	factor := min(0.9*most/max(scores[0].Confidence, 1e-9), 1)
	for i := range scores {
		scores[i].Confidence *= factor
	}
}

// merge ranks two lists as one, in which an entry that both hold has its better score.
func merge(a, b []Score) []Score {
	all, seen := slices.Concat(a, b), map[*phrasebook.Entry]bool{}
	rank(all)
	if len(b) > 0 && a[0].Entry == b[0].Entry {
		all[0].sure = a[0].sure || b[0].sure
	}
	return slices.DeleteFunc(all, func(s Score) bool {
		twice := seen[s.Entry]
		seen[s.Entry] = true
		return twice
	})
}
