// Package nn is the encoder network: its layers, their gradients, Adam, and its export as an int8
// .tflite file.
//
// The network is two dense layers over each frame, a bidirectional LSTM, the mean and the maximum
// over time, and a dense layer that gives a vector. Given one frame, it is a plain gated network,
// which serves for still hands.
package nn

import (
	"math"
	"math/rand/v2"
)

// Shape gives the sizes of a network.
type Shape struct {
	Frames   int // of an input
	Features int // of each frame
	Wide     int // outputs of the first dense layer
	Narrow   int // outputs of the second
	Units    int // of the LSTM in one direction
	Outputs  int
}

// Network is a shape and its weights.
type Network struct {
	Shape
	Weights []float32
	Ranges  Ranges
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
	dense [2]affine
	cells [2]cell // forward and backward
	head  affine
}

// parts lays the parts out over a flat slice.
func (s Shape) parts(flat []float32) (p parts) {
	next := func(size int) (part []float32) {
		part, flat = flat[:size], flat[size:]
		return part
	}
	weights := func(in, out int) matrix { return view(next(in*out), in, out) }
	dense := func(in, out int) affine { return affine{weights(in, out), next(out)} }
	p.dense[0] = dense(s.Features, s.Wide)
	p.dense[1] = dense(s.Wide, s.Narrow)
	for direction := range p.cells {
		p.cells[direction] = cell{dense(s.Narrow, 4*s.Units), weights(s.Units, 4*s.Units)}
	}
	p.head = dense(4*s.Units, s.Outputs)
	return p
}

// Size is the number of weights.
func (s Shape) Size() int {
	dense := func(in, out int) int { return (in + 1) * out }
	lstm := dense(s.Narrow+s.Units, 4*s.Units)
	return dense(s.Features, s.Wide) + dense(s.Wide, s.Narrow) + 2*lstm + dense(4*s.Units, s.Outputs)
}

// New returns an untrained network.
func New(shape Shape, rng *rand.Rand) *Network {
	n := &Network{Shape: shape, Weights: make([]float32, shape.Size())}
	randomise := func(m matrix, gain float32) {
		for i := range m.data {
			m.data[i] = gain * (2*rng.Float32() - 1) / float32(math.Sqrt(float64(m.rows)))
		}
	}
	p := shape.parts(n.Weights)
	for _, layer := range p.dense {
		randomise(layer.weight, 2)
	}
	randomise(p.head.weight, 1)
	for _, c := range p.cells {
		randomise(c.input.weight, 1)
		randomise(c.recurrent, 1)
		for i := range shape.Units {
			c.input.bias[shape.Units+i] = 1 // The forget gates begin by remembering.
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
