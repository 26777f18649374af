package learn

import (
	"math"
	"slices"
	"strings"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
)

var (
	arabicSides  = strings.NewReplacer("يسار", "يمين", "يمين", "يسار", "أيسر", "أيمن", "أيمن", "أيسر", "يسرى", "يمنى", "يمنى", "يسرى")
	englishSides = strings.NewReplacer("left", "right", "right", "left")
)

// pairMirrors finds the entries that differ only by direction: those whose texts differ by
// "left" and "right", and two-handed ones whose takes are each other's mirror images. The image
// of a one-handed sign is only that sign made with the other hand.
func pairMirrors(entries []*phrasebook.Entry, takes [][]body.Motion) {
	means, mirrored, spreads := make([][]float32, len(takes)), make([][]float32, len(takes)), make([]float32, len(takes))
	for i, motions := range takes {
		var plain, flipped [][]float32
		for _, m := range motions[:min(len(motions), 60)] {
			plain, flipped = append(plain, outline(m)), append(flipped, outline(m.Mirror()))
		}
		means[i], mirrored[i] = mean(plain), mean(flipped)
		for _, v := range plain {
			spreads[i] += feature.Distance(v, means[i]) / float32(len(plain))
		}
	}
	nearest := make([]int, len(takes))
	for i := range takes {
		best := feature.Distance(mirrored[i], means[i]) / 3 // a sign that is near its own image has no direction
		nearest[i] = i
		if !twoHanded(takes[i]) {
			continue
		}
		for j := range takes {
			if d := feature.Distance(mirrored[i], means[j]); d < best && d < 2*(spreads[i]+spreads[j]) {
				best, nearest[i] = d, j
			}
		}
	}
	for i, e := range entries {
		j := slices.IndexFunc(entries, func(other *phrasebook.Entry) bool { return opposite(e, other) })
		if j < 0 && nearest[i] != i && nearest[nearest[i]] == i {
			j = nearest[i]
		}
		if j >= 0 {
			e.Mirror = entries[j].ID
		}
	}
}

func twoHanded(takes []body.Motion) bool {
	var lead float64
	for _, m := range takes {
		lead += math.Abs(float64(feature.Lead(m)))
	}
	return lead < classify.Even*float64(len(takes))
}

func opposite(a, b *phrasebook.Entry) bool {
	differ := func(sides *strings.Replacer, x, y string) bool {
		x, y = strings.ToLower(x), strings.ToLower(y)
		return x != y && sides.Replace(x) == y
	}
	return differ(arabicSides, a.Text, b.Text) || differ(englishSides, a.English, b.English) || differ(englishSides, a.Text, b.Text)
}

// outline is a motion's features at a few moments.
func outline(m body.Motion) []float32 {
	return feature.Rows(m.Resample(6))
}

func mean(vectors [][]float32) []float32 {
	sum := make([]float32, len(vectors[0]))
	for _, v := range vectors {
		for i, x := range v {
			sum[i] += x / float32(len(vectors))
		}
	}
	return sum
}
