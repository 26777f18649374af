package learn

import (
	"math"
	"slices"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
)

// guideTakes bounds the takes behind one guide, since each is compared with every other.
const guideTakes = 24

// AddGuides gives each entry its takes, aligned in time and averaged into one motion.
func AddGuides(book *phrasebook.Book, set *dataset.Set) {
	takes := usable(set)
	for i := range book.Entries {
		e := &book.Entries[i]
		all := takes[e.ID]
		chosen := make([]body.Motion, min(len(all), guideTakes))
		for j := range chosen {
			chosen[j] = all[j*len(all)/len(chosen)]
			// A guide is right-handed, unless the hand is the meaning.
			if e.Mirror == "" && feature.Lead(chosen[j]) < 0 {
				chosen[j] = chosen[j].Mirror()
			}
		}
		e.Guide = average(chosen)
	}
}

// average aligns takes to the most typical of them, and returns their mean.
func average(takes []body.Motion) body.Motion {
	rows := make([][]float32, len(takes))
	for i, m := range takes {
		rows[i] = make([]float32, len(m)*feature.Size)
		feature.Encode(m, rows[i], feature.Size)
	}
	costs := make([]float32, len(takes))
	for i := range takes {
		for j := range i {
			_, cost := align(rows[i], rows[j])
			costs[i], costs[j] = costs[i]+cost, costs[j]+cost
		}
	}
	typical := slices.Index(costs, slices.Min(costs))

	guide := make(body.Motion, len(takes[typical]))
	counts := make([]float32, len(guide))
	for i, take := range takes {
		path, _ := align(rows[typical], rows[i])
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

// align warps b onto a in time. It returns a row of b for each row of a, and the mean cost.
func align(a, b []float32) (path []int, cost float32) {
	n, m := len(a)/feature.Size, len(b)/feature.Size
	total := slices.Repeat([]float32{math.MaxFloat32}, (n+1)*(m+1))
	at := func(i, j int) *float32 { return &total[(i+1)*(m+1)+j+1] }
	*at(-1, -1) = 0
	for i := range n {
		for j := range m {
			d := distance(a[i*feature.Size:][:feature.Size], b[j*feature.Size:])
			*at(i, j) = d + min(*at(i-1, j-1), *at(i-1, j), *at(i, j-1))
		}
	}
	path = make([]int, n)
	for i, j := n-1, m-1; i >= 0 && j >= 0; {
		path[i] = j
		switch min(*at(i-1, j-1), *at(i-1, j), *at(i, j-1)) {
		case *at(i-1, j-1):
			i, j = i-1, j-1
		case *at(i-1, j):
			i--
		default:
			j--
		}
	}
	return path, *at(n-1, m-1) / float32(n+m)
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
