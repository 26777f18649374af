package learn

import (
	"math/rand/v2"

	"bayan/models/body"
)

// dice are the random draws that training makes.
type dice struct{ *rand.Rand }

func pick[S ~[]T, T any](d dice, from S) T { return from[d.IntN(len(from))] }

func (d dice) chance(p float32) bool { return d.Float32() < p }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) within(limit float32) float32 { return d.between(-limit, limit) }

func (d dice) normal(deviation float32) float32 { return deviation * float32(d.NormFloat64()) }

func (d dice) point(deviation float32) body.Point {
	return body.Point{X: d.normal(deviation), Y: d.normal(deviation), Z: d.normal(deviation)}
}
