package graph

import (
	"math"
	"slices"
)

// Range is the lowest and the highest value that an activation takes.
type Range [2]float32

// Tensor returns an int8 activation that spans the range, and holds zero exactly.
func (r Range) Tensor(shape ...int32) Tensor {
	low, high := min(r[0], 0), max(r[1], 1e-3)
	scale := (high - low) / 255
	return Tensor{Shape: shape, Scales: []float32{scale}, Zero: int64(round(-128 - low/scale))}
}

// Quantized returns the graph with the nodes from first up to end in int8, given the range of
// its input and then of each node's output. Its input and outputs stay float32.
func (g *Graph) Quantized(ranges []Range, first, end int) *Graph {
	q := &Graph{Tensors: slices.Clone(g.Tensors), Input: g.Input}
	spans, twins := map[Ref]Range{g.Input: ranges[0]}, map[Ref]Ref{}
	// as returns an activation in int8 or in float32, and converts it no more than once.
	as := func(r Ref, integer bool) Ref {
		if r == Absent || q.Tensors[r].Data != nil || (q.Tensors[r].Scales != nil) == integer {
			return r
		}
		if _, ok := twins[r]; !ok && integer {
			twins[r] = q.Apply(Quantize, spans[r].Tensor(q.Tensors[r].Shape...), r)
		} else if !ok {
			twins[r] = q.Apply(Dequantize, Tensor{Shape: q.Tensors[r].Shape}, r)
		}
		return twins[r]
	}
	for i, n := range g.Nodes {
		out := n.Outputs[0]
		spans[out] = ranges[1+i]
		integer := first <= i && i < end && slices.ContainsFunc([]Op{Conv, Depthwise, Add, pad, maxPool}, n.Is)
		n.Inputs = slices.Clone(n.Inputs)
		for j, r := range n.Inputs {
			n.Inputs[j] = as(r, integer)
		}
		if integer {
			switch {
			case n.Is(Conv):
				n.Inputs[1], n.Inputs[2] = q.Affine(n.Inputs[0], g.Tensors[n.Inputs[1]], g.Tensors[n.Inputs[2]].floats(), 0)
			case n.Is(Depthwise):
				n.Inputs[1], n.Inputs[2] = q.Affine(n.Inputs[0], g.Tensors[n.Inputs[1]], g.Tensors[n.Inputs[2]].floats(), 3)
			case !n.Is(Add): // it only moves values about
				spans[out] = spans[g.Nodes[i].Inputs[0]]
			}
			q.Tensors[out] = spans[out].Tensor(q.Tensors[out].Shape...)
		}
		q.Nodes = append(q.Nodes, n)
	}
	for _, r := range g.Outputs {
		q.Outputs = append(q.Outputs, as(r, false))
	}
	return q
}

// Whole stands for the axis of weights that all share one scale.
const Whole = -1

// Affine adds float weights in int8, with a scale for each output along an axis, and their bias
// at the scale of their products with x.
func (g *Graph) Affine(x Ref, weights Tensor, bias []float32, axis int) (Ref, Ref) {
	w := Tensor{Shape: weights.Shape, Axis: int32(max(axis, 0)), Scales: weights.peaks(max(axis, 0))}
	b := Tensor{Shape: []int32{int32(len(bias))}}
	unit := g.Tensors[x].Scales[0]
	for i, peak := range w.Scales {
		// A channel with almost no weights must still fit its bias into an int32.
		w.Scales[i] = max(peak/127, max(bias[i], -bias[i])/unit/(1<<29), 1e-8)
	}
	if axis == Whole {
		w.Scales = []float32{slices.Max(w.Scales)}
	}
	var values []int8
	weights.along(int(w.Axis), func(i int, v float32) { values = append(values, int8(round(v/w.Scales[i%len(w.Scales)]))) })
	var sums []int32
	for _, scale := range w.Scales {
		b.Scales = append(b.Scales, unit*scale)
	}
	for i, v := range bias {
		sums = append(sums, round(v/b.Scales[i%len(b.Scales)]))
	}
	w.Data, b.Data = values, sums
	return g.Add(w), g.Add(b)
}

func round(x float32) int32 { return int32(math.Round(float64(x))) }
