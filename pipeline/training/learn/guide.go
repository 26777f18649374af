package learn

import (
	"math"
	"slices"

	"bayan/models/body"
	"bayan/pipeline/feature"
)

// guideTakes bounds the takes behind one guide, since each is compared with every other.
const guideTakes = 24

// guideOf is right-handed, unless the side is the meaning.
func guideOf(all []body.Motion, sided bool) body.Motion {
	chosen := make([]body.Motion, min(len(all), guideTakes))
	for i := range chosen {
		if chosen[i] = all[i*len(all)/len(chosen)]; !sided {
			chosen[i] = feature.RightHanded(chosen[i])
		}
	}
	return average(chosen)
}

// spell returns the mean of a static entry's hands, held up beside the shoulder.
func spell(examples []example) body.Motion {
	var mean body.Hand
	count := 0
	for _, own := range bySigner(examples) {
		shape := own[len(own)/2].shape()
		if shape.Turned {
			continue
		}
		views := [2]body.Hand{shape.Hand, shape.Mirror().Hand}
		for i, h := range views {
			h = h.Map(body.Point.Flat).At(body.Point{})
			views[i] = h.Map(func(p body.Point) body.Point { return p.Scale(1 / h.Size()) })
		}
		// Either hand may have been recorded. The first is taken with its thumb inward.
		flip := views[1].Distance(&mean) < views[0].Distance(&mean)
		if count++; count == 1 && views[0][body.IndexKnuckle].X < views[0][body.PinkyKnuckle].X || count > 1 && flip {
			views[0] = views[1]
		}
		mean = mean.Toward(&views[0], 1/float32(count))
	}
	if count == 0 {
		return nil
	}
	restore(&mean)
	for joint := range mean {
		mean[joint].Z = -0.01 * float32(max(joint-1, 0)%4) // fingers fold toward the viewer
	}
	p := body.Resting
	p.Hands[body.Right] = mean.At(body.Point{X: -0.7, Y: 0.15})
	return slices.Repeat(body.Motion{p.Map(coarsen)}, body.Rate)
}

// average aligns takes to the most typical of them, and returns their mean.
func average(takes []body.Motion) body.Motion {
	rows := make([][]float32, len(takes))
	for i, m := range takes {
		rows[i] = feature.Rows(m)
	}
	costs := make([]float32, len(takes))
	for i := range takes {
		for j := range i {
			_, cost := feature.Align(rows[i], rows[j])
			costs[i], costs[j] = costs[i]+cost, costs[j]+cost
		}
	}
	typical := slices.Index(costs, slices.Min(costs))

	guide := make(body.Motion, len(takes[typical]))
	counts := make([]float32, len(guide))
	for i, take := range takes {
		path, _ := feature.Align(rows[typical], rows[i])
		for at, from := range path {
			counts[at]++
			guide[at] = guide[at].Toward(&take[from], 1/counts[at])
		}
	}
	for i := range guide {
		for s := range guide[i].Hands {
			restore(&guide[i].Hands[s])
		}
		guide[i] = guide[i].Map(coarsen)
	}
	return guide
}

// restore gives a hand its size again: an average of hands that point different ways is shrunken.
func restore(h *body.Hand) {
	const size = 0.27 // in shoulder widths
	if wrist := h[body.HandWrist]; h.Found() {
		scale := min(size/h.Size(), 2)
		*h = h.Map(func(p body.Point) body.Point { return wrist.Toward(p, scale) })
	}
}

// coarsen rounds to a millimetre or so, which halves the size of a phrasebook.
func coarsen(p body.Point) body.Point {
	round := func(x float32) float32 { return float32(math.Round(float64(x)*512)) / 512 }
	return body.Point{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}
