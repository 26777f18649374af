package nn

import (
	"math/rand/v2"
	"slices"

	"bayan/models/graph"
)

// Views is how many inputs an exported network reads at once. Each weight then serves them all.
const Views = 2

// Export returns the network as a .tflite file of built-in operators. Its weights, and all that
// they multiply, are int8. Samples give the ranges of the activations.
//
// The LSTMs are written out step by step, in operators that XNNPACK runs: TFLite's own LSTM
// operator is ten times slower.
func (n *Network) Export(rng *rand.Rand, sample Sampler) []byte {
	w := newWorker(n, 4096/n.Frames, rng)
	w.draw(sample)
	w.forward()

	var e exporter
	e.Input = e.Add(graph.Tensor{Shape: []int32{Views, int32(n.Frames), int32(n.Features)}})
	x := e.quantize(e.Input, spanning(w.input.data))
	x = e.dense(x, w.weights.frame, graph.Range{0, spanning(w.hidden[0].data)[1]}) // which is a ReLU
	var steps [2][]graph.Ref
	for i, layer := range w.weights.cells {
		if i > 0 {
			x = e.quantize(e.join(e.stack(steps[0]), e.stack(steps[1])), bounded)
		}
		steps = [2][]graph.Ref{e.lstm(x, layer[0], false), e.lstm(x, layer[1], true)}
	}
	mean := func(steps []graph.Ref) graph.Ref {
		return e.each(graph.Multiply, e.fold(graph.Add, steps), e.number(1/float32(n.Frames)))
	}
	x = e.join(mean(steps[0]), mean(steps[1]), e.fold(graph.Maximum, steps[0]), e.fold(graph.Maximum, steps[1]))
	e.Outputs = []graph.Ref{e.each(graph.Dequantize, e.dense(e.quantize(x, bounded), w.weights.head, spanning(w.logits.data)))}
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
