package nn

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"bayan/models/graph"
)

// Export returns the network as a .tflite file of built-in operators, with int8 weights and
// activations between a float32 input and output. Samples give the ranges of the activations.
func (n *Network) Export(rng *rand.Rand, sample Sampler) []byte {
	w := newWorker(n, 4096/n.Frames, rng)
	w.draw(sample)
	w.forward()

	frames, units := int32(n.Frames), int32(n.Units)
	var e exporter
	input := e.Add(graph.Tensor{Type: graph.Float32, Shape: []int32{1, frames, int32(n.Features)}})
	x := e.apply(graph.Quantize, ranged(w.input.data, 1, frames, int32(n.Features)), input)
	x = e.dense(graph.DenseReLU, x, w.weights.frame, ranged(w.hidden[0].data, 1, frames, int32(n.Width)))

	time := e.ints(1)
	reverse := func(x graph.Ref) graph.Ref { return e.apply(graph.Reverse, e.Tensor(x), x, time) }
	for _, layer := range w.weights.cells {
		forward, backward := e.lstm(x, layer[0]), reverse(e.lstm(reverse(x), layer[1]))
		x = e.apply(graph.Concatenate, bounded(1, frames, 2*units), forward, backward)
	}
	mean, most := e.apply(graph.Mean, bounded(1, 2*units), x, time), e.apply(graph.Max, bounded(1, 2*units), x, time)
	x = e.apply(graph.Concatenate, bounded(1, 4*units), mean, most)
	x = e.dense(graph.Dense, x, w.weights.head, ranged(w.logits.data, 1, int32(n.Classes)))
	return e.Encode(input, e.apply(graph.Dequantize, graph.Tensor{Type: graph.Float32, Shape: e.Tensor(x).Shape}, x))
}

// ranged is an int8 activation that spans the given values, with a tenth to spare.
func ranged(values []float32, shape ...int32) graph.Tensor {
	low, high := 1.1*min(slices.Min(values), 0), 1.1*max(slices.Max(values), 1e-3)
	scale := (high - low) / 255
	return graph.Tensor{Type: graph.Int8, Shape: shape, Scale: scale, Zero: int64(round(-128 - low/scale))}
}

// bounded is an int8 activation from -1 to 1, as an LSTM's outputs are.
func bounded(shape ...int32) graph.Tensor {
	return graph.Tensor{Type: graph.Int8, Shape: shape, Scale: 1.0 / 128}
}

func round(x float32) int32 { return int32(math.Round(float64(x))) }

type exporter struct{ graph.Graph }

func (e *exporter) apply(op graph.Op, output graph.Tensor, inputs ...graph.Ref) graph.Ref {
	return e.Apply(op, output, inputs)
}

func (e *exporter) ints(value int32) graph.Ref {
	return e.Add(graph.Tensor{Type: graph.Int32, Shape: []int32{1}, Data: binary.LittleEndian.AppendUint32(nil, uint32(value))})
}

// weights adds a matrix as TFLite wants it: symmetric about zero, with a row for each output.
func (e *exporter) weights(m matrix) graph.Ref {
	t := graph.Tensor{Type: graph.Int8, Shape: []int32{int32(m.cols), int32(m.rows)}, Scale: 1e-8}
	for i := range m.rows {
		t.Scale = max(t.Scale, slices.Max(m.row(i))/127, -slices.Min(m.row(i))/127)
	}
	for j := range m.cols {
		for i := range m.rows {
			t.Data = append(t.Data, byte(round(m.row(i)[j]/t.Scale)))
		}
	}
	return e.Add(t)
}

// bias adds a bias at the scale of the products that it is added to.
func (e *exporter) bias(values []float32, x, weights graph.Ref) graph.Ref {
	t := graph.Tensor{Type: graph.Int32, Shape: []int32{int32(len(values))}, Scale: e.Tensor(x).Scale * e.Tensor(weights).Scale}
	for _, v := range values {
		t.Data = binary.LittleEndian.AppendUint32(t.Data, uint32(round(v/t.Scale)))
	}
	return e.Add(t)
}

func (e *exporter) dense(op graph.Op, x graph.Ref, a affine, output graph.Tensor) graph.Ref {
	weights := e.weights(a.weight)
	return e.apply(op, output, x, weights, e.bias(a.bias, x, weights))
}

// lstm adds TFLite's integer LSTM, which keeps its cell state in int16.
func (e *exporter) lstm(x graph.Ref, c cell) graph.Ref {
	// The places of the operator's inputs. Peepholes, projection and normalisation are absent.
	const inputWeights, recurrentWeights, biases, lastOutput, cellState, count = 1, 5, 12, 18, 19, 24
	inputs := slices.Repeat([]graph.Ref{graph.Absent}, count)
	inputs[0] = x
	n := c.recurrent.rows
	for gate := range 4 {
		weights := e.weights(c.input.weight.columns(gate*n, n))
		inputs[inputWeights+gate] = weights
		inputs[recurrentWeights+gate] = e.weights(c.recurrent.columns(gate*n, n))
		inputs[biases+gate] = e.bias(c.input.bias[gate*n:][:n], x, weights)
	}
	last := bounded(1, int32(n))
	last.Variable = true
	inputs[lastOutput] = e.Add(last)
	inputs[cellState] = e.Add(graph.Tensor{Type: graph.Int16, Shape: last.Shape, Scale: 1.0 / 1024, Variable: true})

	// Of the five intermediates, only the last is read without normalisation: the output's scale.
	scales := slices.Repeat([]graph.Ref{e.Add(bounded(0))}, 5)
	return e.Apply(graph.LSTM, bounded(1, e.Tensor(x).Shape[1], int32(n)), inputs, scales...)
}
