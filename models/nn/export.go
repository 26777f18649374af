package nn

import (
	"math/rand/v2"
	"slices"

	"bayan/models/tflite/graph"
)

// Views is how many inputs an exported network reads at once. Each weight then serves them all.
const Views = 8

// Ranges are those that int8 must span, for each activation that has no bounds of its own.
type Ranges struct {
	Input  graph.Range
	Dense  [2]graph.Range
	Output graph.Range
}

// measure sets the ranges from some samples.
func (n *Network) measure(rng *rand.Rand, sample Sampler) {
	samples := 4096 / n.Frames
	w := newWorker(n, newMatrix(samples, n.Outputs), make([]Class, samples), rng)
	w.draw(sample)
	w.forward()
	n.Ranges = Ranges{
		Input:  spanning(w.input.data),
		Dense:  [2]graph.Range{spanning(w.hidden[0].data), spanning(w.hidden[1].data)},
		Output: spanning(w.output.data),
	}
}

// Export returns a trained network as a .tflite file of built-in operators. Its weights, and all
// that they multiply, are int8.
//
// The LSTMs are written out step by step, in operators that XNNPACK runs: TFLite's own LSTM
// operator is ten times slower.
func (n *Network) Export() []byte {
	weights := n.parts(n.Weights)
	var e exporter
	e.Input = e.Add(graph.Tensor{Shape: []int32{Views, int32(n.Frames), int32(n.Features)}})
	x := e.quantize(e.Input, n.Ranges.Input)
	for i, layer := range weights.dense {
		x = e.dense(x, layer, n.Ranges.Dense[i]) // A range that begins at zero is a ReLU.
	}
	forward := e.lstm(x, weights.cells[0], false)
	backward := e.lstm(x, weights.cells[1], true)
	mean := func(steps []graph.Ref) graph.Ref {
		return e.each(graph.Multiply, e.fold(graph.Add, steps), e.number(1/float32(n.Frames)))
	}
	x = e.join(mean(forward), mean(backward), e.fold(graph.Maximum, forward), e.fold(graph.Maximum, backward))
	x = e.dense(e.quantize(x, bounded), weights.head, n.Ranges.Output)
	e.Outputs = []graph.Ref{e.each(graph.Dequantize, x)}
	return e.Encode()
}

// spanning is the range of some values, with a tenth to spare.
func spanning(values []float32) graph.Range {
	return graph.Range{1.1 * slices.Min(values), 1.1 * slices.Max(values)}
}

var (
	// bounded is the range of an LSTM's outputs.
	bounded = graph.Range{-1, 1}
	// gated is the range beyond which a gate is as good as shut, or open.
	gated = graph.Range{-8, 8}
)

// lstm returns the outputs of one direction, by frame. It takes tanh(z) as 2σ(2z) − 1, so that
// all four gates are one sigmoid, and keeps the cell's state doubled to match.
func (e *exporter) lstm(x graph.Ref, c cell, backward bool) []graph.Ref {
	units, frames := c.recurrent.rows, e.Tensors[x].Shape[1]
	doubled := func(m matrix) matrix {
		m.data = slices.Clone(m.data)
		for row := range m.rows {
			for i := range units {
				m.row(row)[2*units+i] *= 2
			}
		}
		return m
	}
	input := affine{doubled(c.input.weight), doubled(view(c.input.bias, 1, 4*units)).data}
	inputs := e.Fan(graph.Unpack.With(frames, 1), int(frames), graph.Tensor{Shape: []int32{Views, int32(4 * units)}},
		e.each(graph.Dequantize, e.dense(x, input, graph.Range{-16, 16})))
	weights, bias := e.affine(e.Add(bounded.Tensor()), affine{doubled(c.recurrent), make([]float32, 4*units)})
	half, two, four := e.number(-0.5), e.number(2), e.number(4)

	outputs := make([]graph.Ref, frames)
	var last, state graph.Ref
	for step := range outputs {
		frame := step
		if backward {
			frame = len(outputs) - 1 - step
		}
		z := inputs[frame]
		if step > 0 {
			echo := e.Apply(graph.Dense, gated.Tensor(Views, int32(4*units)), e.quantize(last, bounded), weights, bias)
			z = e.each(graph.Add, z, e.each(graph.Dequantize, echo))
		}
		gates := e.Fan(graph.Split.With(4), 4, graph.Tensor{Shape: []int32{Views, int32(units)}}, e.Ints(1), e.each(graph.Sigmoid, z))
		admit, forget, candidate, emit := gates[0], gates[1], gates[2], gates[3]
		news := e.each(graph.Multiply, e.each(graph.Multiply, e.each(graph.Add, candidate, half), four), admit)
		if step > 0 {
			news = e.each(graph.Add, news, e.each(graph.Multiply, state, forget))
		}
		state = news
		last = e.each(graph.Multiply, e.each(graph.Multiply, e.each(graph.Add, e.each(graph.Sigmoid, state), half), two), emit)
		outputs[frame] = last
	}
	return outputs
}
