package learn

import (
	"math/rand/v2"

	"bayan/models/body"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
)

// lesson draws training samples: takes as other signers might make them, and motions that are no entry.
type lesson struct {
	takes   [][]body.Motion // by class
	mirrors []int
	frames  int
}

func (l *lesson) sample(rng *rand.Rand, rows []float32, stride int) int {
	d := dice{rng}
	class := rng.IntN(len(l.takes))
	m := l.take(d, class)
	if d.chance(0.2) {
		m, class = l.counterfeit(d, m, class), len(l.takes)
	}
	m = vary(d, retime(d, m, l.frames))
	if feature.Lead(m) < d.within(classify.Even) {
		m, class = m.Mirror(), l.mirrors[class]
	}
	feature.Encode(m, rows, stride)
	return class
}

func (l *lesson) take(d dice, class int) body.Motion {
	return l.takes[class][d.IntN(len(l.takes[class]))]
}

// dice are the random draws that augmentation makes.
type dice struct{ *rand.Rand }

func (d dice) chance(p float32) bool { return d.Float32() < p }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) within(limit float32) float32 { return d.between(-limit, limit) }

func (d dice) normal(deviation float32) float32 { return deviation * float32(d.NormFloat64()) }

func (d dice) point(deviation float32) body.Point {
	return body.Point{X: d.normal(deviation), Y: d.normal(deviation), Z: d.normal(deviation)}
}
