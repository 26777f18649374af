package nn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// Class names what a sample is of. Samples of one class are drawn together, and others apart.
type Class struct {
	ID   uint64 // never zero
	Part uint64 // the ID of a class that this one begins or ends with, if any
}

// Batch collects samples.
type Batch struct {
	input   matrix
	classes []Class
	count   int
}

// Room is how many more samples the batch takes.
func (b *Batch) Room() int { return len(b.classes) - b.count }

// Add returns the place for one more input: a row for each frame, with the rows stride values apart.
func (b *Batch) Add(class Class) (rows []float32, stride int) {
	b.classes[b.count] = class
	rows = b.input.data[b.count*b.input.cols:]
	b.count++
	return rows, len(b.classes) * b.input.cols
}

// Sampler adds at least one sample to a batch, and no more than it has room for. It is called from
// several goroutines, each with a generator of its own.
type Sampler func(rng *rand.Rand, batch *Batch)

// Schedule says how to train.
type Schedule struct {
	Steps, Batch int
	Rate         float64 // the learning rate at its peak
	Decay        float64 // of the weights, as AdamW applies it
	Dropout      float32
	// Retain is the share by which the trained weights are moved back toward those that training began with.
	Retain float32
	Loss
}

// shards is how many goroutines share a batch. It does not follow the number of cores, so that
// a seed gives the same weights on a small machine and a large one.
const shards = 2

// Train fits the network with AdamW, at a rate that rises and then falls along a cosine, and leaves
// it with the mean of its weights over the last steps, which strangers fit better than any one
// step's. It reports each step's mean loss.
func (n *Network) Train(ctx context.Context, s Schedule, rng *rand.Rand, sample Sampler, report func(loss float64)) error {
	share := s.Batch / shards
	vectors, classes := newMatrix(shards*share, n.Outputs), make([]Class, shards*share)
	var workers [shards]worker
	for i := range workers {
		workers[i] = newWorker(n, vectors.slice(i*share, share), classes[i*share:][:share], rng)
	}
	start := slices.Clone(n.Weights)
	optimiser := newAdam(n.Weights, s)
	for step := 1; step <= s.Steps && ctx.Err() == nil; step++ {
		eachShard(func(i int) {
			workers[i].draw(sample)
			workers[i].drop(s.Dropout, workers[i].rng)
			workers[i].forward()
		})
		loss := s.apply(vectors, classes)
		eachShard(func(i int) { workers[i].backward() })
		optimiser.step(step, workers[0].gradient, workers[1].gradient)
		report(loss)
	}
	for i, trained := range optimiser.average {
		n.Weights[i] = trained + s.Retain*(start[i]-trained)
	}
	n.measure(rng, sample)
	return ctx.Err()
}

func eachShard(f func(i int)) {
	var group sync.WaitGroup
	for i := 1; i < shards; i++ {
		group.Go(func() { f(i) })
	}
	f(0)
	group.Wait()
}

// worker finds the gradient of its share of each batch.
type worker struct {
	*pass
	rng     *rand.Rand
	classes []Class
}

func newWorker(n *Network, vectors matrix, classes []Class, seeds *rand.Rand) worker {
	rng := rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64()))
	return worker{newPass(n, vectors), rng, classes}
}

func (w *worker) draw(sample Sampler) {
	batch := Batch{input: w.input, classes: w.classes}
	for batch.Room() > 0 {
		sample(w.rng, &batch)
	}
}

// adam is the state of AdamW, with the running mean of the weights.
type adam struct {
	Schedule
	weights, average []float32
	mean, square     []float32 // of the gradient
}

func newAdam(weights []float32, s Schedule) *adam {
	size := len(weights)
	return &adam{s, weights, slices.Clone(weights), make([]float32, size), make([]float32, size)}
}

// step moves the weights against the sum of two gradients.
func (a *adam) step(step int, first, second []float32) {
	const beta1, beta2 = 0.9, 0.99
	rate := a.rate(step)
	shrink := float32(1 - rate*a.Decay)
	stride := float32(rate * math.Sqrt(1-math.Pow(beta2, float64(step))) / (1 - math.Pow(beta1, float64(step))))
	var share float32
	if averaged := step - a.Steps*2/3; averaged > 0 {
		share = 1 / float32(averaged)
	}
	eachShard(func(i int) {
		for j := i * len(first) / shards; j < (i+1)*len(first)/shards; j++ {
			g := first[j] + second[j]
			a.mean[j] += (1 - beta1) * (g - a.mean[j])
			a.square[j] += (1 - beta2) * (g*g + 1e-20 - a.square[j]) // Denormal numbers would be slow.
			a.weights[j] = shrink*a.weights[j] - stride*a.mean[j]/(float32(math.Sqrt(float64(a.square[j])))+1e-8)
			a.average[j] += share * (a.weights[j] - a.average[j])
		}
	})
}

func (s Schedule) rate(step int) float64 {
	const warming, least = 0.05, 0.2
	done := float64(step) / float64(s.Steps+1)
	if done < warming {
		return s.Rate * done / warming
	}
	return s.Rate * (least + (1-least)*(1+math.Cos(math.Pi*(done-warming)/(1-warming)))/2)
}
