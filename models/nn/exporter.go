package nn

import (
	"slices"

	"bayan/models/tflite/graph"
)

// exporter adds nodes to a graph, and works out the shapes of their outputs.
type exporter struct{ graph.Graph }

func (e *exporter) shape(x graph.Ref) []int32 { return slices.Clone(e.Tensors[x].Shape) }

func (e *exporter) number(v float32) graph.Ref {
	return e.Add(graph.Tensor{Shape: []int32{1}, Data: []float32{v}})
}

// each applies an operator element by element, for a float result.
func (e *exporter) each(op graph.Op, inputs ...graph.Ref) graph.Ref {
	return e.Apply(op, graph.Tensor{Shape: e.shape(inputs[0])}, inputs...)
}

func (e *exporter) fold(op graph.Op, inputs []graph.Ref) graph.Ref {
	x := inputs[0]
	for _, next := range inputs[1:] {
		x = e.each(op, x, next)
	}
	return x
}

func (e *exporter) quantize(x graph.Ref, r graph.Range) graph.Ref {
	return e.Apply(graph.Quantize, r.Tensor(e.shape(x)...), x)
}

// join puts tensors of one shape side by side, along their last axis.
func (e *exporter) join(inputs ...graph.Ref) graph.Ref {
	shape := e.shape(inputs[0])
	shape[len(shape)-1] *= int32(len(inputs))
	return e.Apply(graph.Concatenate.With(-1), graph.Tensor{Shape: shape}, inputs...)
}

// affine adds a layer's weights, with a row for each output as TFLite wants them, and its bias.
func (e *exporter) affine(x graph.Ref, a affine) (weights, bias graph.Ref) {
	var values []float32
	for j := range a.weight.cols {
		for i := range a.weight.rows {
			values = append(values, a.weight.row(i)[j])
		}
	}
	return e.Affine(x, graph.Tensor{Shape: []int32{int32(a.weight.cols), int32(a.weight.rows)}, Data: values}, a.bias, graph.Whole)
}

// dense applies a layer along the last axis, and clips its outputs to a range.
func (e *exporter) dense(x graph.Ref, a affine, r graph.Range) graph.Ref {
	const noActivation, plainWeights, keepAxes = 0, 0, 1
	weights, bias := e.affine(x, a)
	shape := e.shape(x)
	shape[len(shape)-1] = int32(a.weight.cols)
	return e.Apply(graph.Dense.With(noActivation, plainWeights, keepAxes), r.Tensor(shape...), x, weights, bias)
}
