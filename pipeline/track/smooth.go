package track

import "bayan/models/body"

// Smooth mends a whole clip's bodies with hindsight. Where a hand's landmarks were left standing
// for some frames, it moves them evenly toward the next that were found, unless those are a jump away.
func Smooth(bodies []body.Body) {
	const jump = 1 // hand sizes
	for _, s := range body.Sides {
		first := 0
		for i := range bodies {
			from, to := &bodies[first], &bodies[i]
			if to.Hands[s] == from.Hands[s] {
				continue
			}
			if from.Hands[s].Found() && from.Hands[s].Distance(&to.Hands[s]) < jump*from.Hands[s].Size() {
				for j := first + 1; j < i; j++ {
					bodies[j].Hands[s] = from.Hands[s].Toward(&to.Hands[s], float32((bodies[j].Time-from.Time)/(to.Time-from.Time)))
				}
			}
			first = i
		}
	}
}
