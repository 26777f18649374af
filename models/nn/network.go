// Package nn is the sequence classifier: its layers, their gradients, Adam, and its export as
// an int8 .tflite file.
//
// The network is a dense layer over each frame, two bidirectional LSTM layers, the mean and the
// maximum over time, and a dense layer that gives a logit for each class. Given one frame, it is
// a plain gated network, which serves for still hands.
package nn

import (
	"math"
	"math/rand/v2"
)

// Shape gives the sizes of a network.
type Shape struct {
	Frames, Features int // of an input
	Width            int // of the first dense layer
	Units            int // of an LSTM in one direction
	Classes          int
}

// Network is a shape and its weights.
type Network struct {
	Shape
	Weights []float32
}

// affine is y = x·weight + bias.
type affine struct {
	weight matrix
	bias   []float32
}

// cell is the weights of an LSTM in one direction. Its gates are, in order: input, forget,
// candidate and output.
type cell struct {
	input     affine
	recurrent matrix
}

// parts names the stretches of a flat slice of weights, or of their gradients.
type parts struct {
	frame affine
	cells [2][2]cell // by layer, then forward and backward
	head  affine
}

// carve lays the parts out over memory from next, which it calls with each size in turn.
func (s Shape) carve(next func(size int) []float32) (p parts) {
	weights := func(in, out int) matrix { return view(next(in*out), in, out) }
	dense := func(in, out int) affine { return affine{weights(in, out), next(out)} }
	p.frame = dense(s.Features, s.Width)
	for layer, in := range [2]int{s.Width, 2 * s.Units} {
		for direction := range 2 {
			p.cells[layer][direction] = cell{dense(in, 4*s.Units), weights(s.Units, 4*s.Units)}
		}
	}
	p.head = dense(4*s.Units, s.Classes)
	return p
}

func (s Shape) parts(flat []float32) parts {
	return s.carve(func(size int) (part []float32) {
		part, flat = flat[:size], flat[size:]
		return part
	})
}

// New returns an untrained network.
func New(shape Shape, rng *rand.Rand) *Network {
	total := 0
	shape.carve(func(size int) []float32 { total += size; return make([]float32, size) })
	n := &Network{shape, make([]float32, total)}

	randomise := func(m matrix) {
		for i := range m.data {
			m.data[i] = (2*rng.Float32() - 1) / float32(math.Sqrt(float64(m.rows)))
		}
	}
	p := shape.parts(n.Weights)
	randomise(p.frame.weight)
	randomise(p.head.weight)
	for _, layer := range p.cells {
		for _, c := range layer {
			randomise(c.input.weight)
			randomise(c.recurrent)
			for i := range shape.Units {
				c.input.bias[shape.Units+i] = 1 // begin by remembering
			}
		}
	}
	return n
}

func (a affine) forward(y, x matrix) {
	for i := range y.rows {
		copy(y.row(i), a.bias)
	}
	multiply(y, x, a.weight, 1)
}

// gradient sets a, which is a gradient, from the layer's input and the gradient of its output.
func (a affine) gradient(x, dy matrix) {
	multiply(a.weight, x.t(), dy, 0)
	clear(a.bias)
	for i := range dy.rows {
		for j, v := range dy.row(i)[:len(a.bias)] {
			a.bias[j] += v
		}
	}
}
