package augment

import (
	"math"
	"math/rand/v2"

	"bayan/models/body"
)

// Dice are the random draws that training makes.
type Dice struct{ *rand.Rand }

// Seeded returns dice that always fall the same way.
func Seeded(seed uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, 0))} }

// Pick returns one of some values.
func Pick[S ~[]T, T any](d Dice, from S) T { return from[d.IntN(len(from))] }

// Chance is true with a probability.
func (d Dice) Chance(p float32) bool { return d.Float32() < p }

// Between is uniform.
func (d Dice) Between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d Dice) within(limit float32) float32 { return d.Between(-limit, limit) }

func (d Dice) normal(deviation float32) float32 { return deviation * float32(d.NormFloat64()) }

// factor is a positive number about one.
func (d Dice) factor(deviation float32) float32 {
	return float32(math.Exp(float64(d.normal(deviation))))
}

func (d Dice) point(deviation float32) body.Point {
	return body.Point{X: d.normal(deviation), Y: d.normal(deviation), Z: d.normal(deviation)}
}

// direction is any in the picture's plane.
func (d Dice) direction() body.Point { return body.Point{Y: 1}.Turn(d.within(math.Pi)) }
