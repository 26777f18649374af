package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bayan/models/lite"
)

var small = Shape{Frames: 6, Features: 5, Width: 8, Units: 16, Classes: 3}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// order draws noise with two spikes, whose order is the class: it takes memory to tell.
func order(rng *rand.Rand, rows []float32, stride int) int {
	for frame := range small.Frames {
		for i := range small.Features {
			rows[frame*stride+i] = 0.2 * float32(rng.NormFloat64())
		}
	}
	class := rng.IntN(small.Classes)
	rows[rng.IntN(3)*stride+class] = 2
	rows[(3+rng.IntN(3))*stride+(class+1)%small.Classes] = 2
	return class
}

func trained(t *testing.T, seed uint64) *Network {
	t.Helper()
	rng := seeded(seed)
	n := New(small, rng)
	schedule := Schedule{Steps: 150, Batch: 16, Rate: 0.02, Decay: 0.01, Dropout: 0.1, Smoothing: 0.05}
	if err := n.Train(t.Context(), schedule, rng, order, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	rng := seeded(1)
	n := New(Shape{Frames: 6, Features: 5, Width: 4, Units: 3, Classes: 3}, rng)
	for i := range n.Weights {
		n.Weights[i] = 0.5 * float32(rng.NormFloat64())
	}
	w := newWorker(n, 2, rng)
	w.draw(order)
	w.drop(0.2, rng)
	loss := func() float64 {
		w.forward()
		return w.loss(w.labels, 0.1)
	}
	loss()
	w.backward()
	for i, got := range w.gradient {
		const h = 1e-3
		weight := n.Weights[i]
		n.Weights[i] = weight + h
		above := loss()
		n.Weights[i] = weight - h
		want := (above - loss()) / (2 * h)
		n.Weights[i] = weight
		if math.Abs(float64(got)-want) > 3e-4+0.01*math.Abs(want) {
			t.Errorf("weight %d: gradient %g, by differences %g", i, got, want)
		}
	}
}

func TestSeedFixesTheWeights(t *testing.T) {
	first := trained(t, 1).Weights
	if !slices.Equal(first, trained(t, 1).Weights) {
		t.Error("one seed gave two networks")
	}
	if slices.Equal(first, trained(t, 2).Weights) {
		t.Error("two seeds gave one network")
	}
}

func TestInt8ExportAgreesWithFloat(t *testing.T) {
	n, rng := trained(t, 1), seeded(3)
	net, err := lite.Load(n.Export(rng, order))
	if err != nil {
		t.Fatal(err)
	}
	defer net.Close()
	for range 100 {
		input := net.Input[len(net.Input)/Views:] // the second view
		class := order(rng, input, small.Features)
		want := n.Logits(input)
		if err := net.Run(); err != nil {
			t.Fatal(err)
		}
		got := net.Outputs[0][small.Classes:]
		if got[class] != slices.Max(got) {
			t.Errorf("class %d has logits %v", class, got)
		}
		for i := range want {
			if math.Abs(float64(got[i]-want[i])) > 0.15 {
				t.Fatalf("int8 gives %v, and float32 %v", got, want)
			}
		}
	}
}

// BenchmarkStep has the shape of the starter's moving network, as bench/step.py has.
func BenchmarkStep(b *testing.B) {
	rng := seeded(1)
	n := New(Shape{Frames: 16, Features: 230, Width: 128, Units: 48, Classes: 51}, rng)
	b.ResetTimer()
	if err := n.Train(b.Context(), Schedule{Steps: b.N, Batch: 32, Rate: 0.001, Dropout: 0.2}, rng, order, func(float64) {}); err != nil {
		b.Fatal(err)
	}
}
