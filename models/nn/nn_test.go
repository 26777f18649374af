package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bayan/models/tflite"
)

var small = Shape{Frames: 6, Features: 5, Wide: 16, Narrow: 8, Units: 16, Outputs: 8}

var margins = Loss{Scale: 8, Margin: 0.1, PartMargin: 0.2}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// spikes fills an input with noise and two spikes, whose order is its class: it takes memory to tell.
func spikes(rng *rand.Rand, class int, rows []float32, stride int) {
	for frame := range small.Frames {
		for i := range small.Features {
			rows[frame*stride+i] = 0.2 * float32(rng.NormFloat64())
		}
	}
	rows[rng.IntN(3)*stride+class] = 2
	rows[(3+rng.IntN(3))*stride+(class+1)%3] = 2
}

func order(rng *rand.Rand, batch *Batch) {
	class := rng.IntN(3)
	rows, stride := batch.Add(Class{ID: uint64(class + 1), Part: uint64(class / 2)})
	spikes(rng, class, rows, stride)
}

func trained(t testing.TB, seed uint64) *Network {
	t.Helper()
	rng := seeded(seed)
	n := New(small, rng)
	schedule := Schedule{Steps: 200, Batch: 24, Rate: 0.02, Decay: 0.01, Dropout: 0.1, Loss: margins}
	if err := n.Train(t.Context(), schedule, rng, order, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	const batch = 7
	rng := seeded(1)
	n := New(Shape{Frames: 6, Features: 5, Wide: 5, Narrow: 4, Units: 3, Outputs: 4}, rng)
	for i := range n.Weights {
		n.Weights[i] = 0.5 * float32(rng.NormFloat64())
	}
	vectors := newMatrix(batch, n.Outputs)
	w := newWorker(n, vectors, make([]Class, batch), rng)
	w.draw(order)
	w.drop(0.2, rng)
	loss := func() float64 {
		w.forward()
		return margins.apply(vectors, w.classes)
	}
	at := loss()
	w.backward()
	corners := 0
	for i, got := range w.gradient {
		const h = 1e-3
		weight := n.Weights[i]
		n.Weights[i] = weight + h
		above := loss()
		n.Weights[i] = weight - h
		below := loss()
		n.Weights[i] = weight
		if math.Abs(above-2*at+below) > 20*h*h { // A rectifier or a maximum has a corner here.
			corners++
			continue
		}
		want := (above - below) / (2 * h)
		if math.Abs(float64(got)-want) > 2e-3+0.02*math.Abs(want) {
			t.Errorf("weight %d: gradient %g, by differences %g", i, got, want)
		}
	}
	if corners > len(n.Weights)/10 {
		t.Errorf("%d of %d weights could not be tried", corners, len(n.Weights))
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

func TestAStoredNetworkInInt8TellsClassesApartAsInFloat(t *testing.T) {
	n, rng := trained(t, 1), seeded(3)
	stored, err := Parse(n.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	net, err := tflite.Load(stored.Export())
	if err != nil {
		t.Fatal(err)
	}
	defer net.Close()
	for view := range Views {
		spikes(rng, view%3, net.Input[view*len(net.Input)/Views:], small.Features)
	}
	floats := slices.Collect(slices.Chunk(n.Float()(net.Input), small.Outputs))
	if err := net.Run(); err != nil {
		t.Fatal(err)
	}
	vectors := slices.Collect(slices.Chunk(net.Outputs[0], small.Outputs))
	for _, v := range slices.Concat(floats, vectors) {
		Normalise(v)
	}
	for i, v := range vectors {
		if cosine := Dot(v, floats[i]); cosine < 0.99 {
			t.Errorf("view %d in int8 has a cosine of %v with itself in float32", i, cosine)
		}
		for j, other := range vectors[:i] {
			if cosine := Dot(v, other); (cosine > 0.6) != (i%3 == j%3) {
				t.Errorf("views %d and %d have a cosine of %v", i, j, cosine)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(trained(f, 1).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		n, err := Parse(data)
		if err == nil && !slices.Equal(n.Bytes(), data) {
			t.Error("a network changed as it was read and stored")
		}
	})
}

// BenchmarkStep has the shape of the moving encoder, and the batch of its tuning, as bench/step.py has.
func BenchmarkStep(b *testing.B) {
	rng := seeded(1)
	n := New(Shape{Frames: 16, Features: 230, Wide: 256, Narrow: 128, Units: 64, Outputs: 128}, rng)
	b.ResetTimer()
	if err := n.Train(b.Context(), Schedule{Steps: b.N, Batch: 192, Rate: 0.001, Loss: margins}, rng, order, func(float64) {}); err != nil {
		b.Fatal(err)
	}
}
