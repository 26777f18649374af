package nn

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
)

// Sampler writes one input, a row for each frame with the rows stride values apart, and returns
// its class. It is called from several goroutines, each with a generator of its own.
type Sampler func(rng *rand.Rand, rows []float32, stride int) (class int)

// Schedule says how to train.
type Schedule struct {
	Steps, Batch       int
	Rate               float64 // the learning rate at its peak
	Decay              float64 // of the weights, as AdamW applies it
	Dropout, Smoothing float32
}

// shards is how many goroutines share a batch. It does not follow the number of cores, so that
// a seed gives the same weights on a small machine and a large one.
const shards = 2

// Train fits the network with AdamW, at a rate that rises and then falls along a cosine, and leaves
// it with the mean of its weights over the last steps, which strangers fit better than any one
// step's. It reports each step's mean loss.
func (n *Network) Train(ctx context.Context, s Schedule, rng *rand.Rand, sample Sampler, report func(loss float64)) error {
	var workers [shards]worker
	for i := range workers {
		workers[i] = newWorker(n, s.Batch/shards, rng)
	}
	mean, square := make([]float32, len(n.Weights)), make([]float32, len(n.Weights))
	average, averaged := make([]float32, len(n.Weights)), 0
	for step := 1; step <= s.Steps && ctx.Err() == nil; step++ {
		eachShard(func(i int) { workers[i].step(s, sample) })

		const beta1, beta2 = 0.9, 0.99
		rate := s.rate(step)
		shrink := float32(1 - rate*s.Decay)
		stride := float32(rate * math.Sqrt(1-math.Pow(beta2, float64(step))) / (1 - math.Pow(beta1, float64(step))))
		var share float32
		if step > s.Steps*2/3 {
			averaged++
			share = 1 / float32(averaged)
		}
		eachShard(func(i int) {
			for j := i * len(mean) / shards; j < (i+1)*len(mean)/shards; j++ {
				g := workers[0].gradient[j] + workers[1].gradient[j]
				mean[j] += (1 - beta1) * (g - mean[j])
				square[j] += (1 - beta2) * (g*g - square[j])
				n.Weights[j] = shrink*n.Weights[j] - stride*mean[j]/(float32(math.Sqrt(float64(square[j])))+1e-6)
				average[j] += share * (n.Weights[j] - average[j])
			}
		})
		report((workers[0].total + workers[1].total) / float64(s.Batch))
	}
	copy(n.Weights, average)
	return ctx.Err()
}

func (s Schedule) rate(step int) float64 {
	const warming, least = 0.05, 0.2
	done := float64(step) / float64(s.Steps+1)
	if done < warming {
		return s.Rate * done / warming
	}
	return s.Rate * (least + (1-least)*(1+math.Cos(math.Pi*(done-warming)/(1-warming)))/2)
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
	rng    *rand.Rand
	labels []int
	total  float64 // the loss
}

func newWorker(n *Network, batch int, seeds *rand.Rand) worker {
	return worker{pass: newPass(n, batch), rng: rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64())), labels: make([]int, batch)}
}

func (w *worker) draw(sample Sampler) {
	for i := range w.labels {
		w.labels[i] = sample(w.rng, w.input.data[i*w.Features:], w.batch*w.Features)
	}
}

func (w *worker) step(s Schedule, sample Sampler) {
	w.draw(sample)
	w.drop(s.Dropout, w.rng)
	w.forward()
	w.total = w.loss(w.labels, s.Smoothing)
	w.backward()
}
