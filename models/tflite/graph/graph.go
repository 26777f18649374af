// Package graph reads, prunes, quantizes and writes .tflite files.
package graph

import "slices"

// Tensor describes a value in a graph. A quantized element q stands for scale × (q − Zero).
type Tensor struct {
	Shape  []int32
	Data   any       // of a constant: []float32, []int32 or []int8
	Scales []float32 // none for floats; one; or one for each index along Axis
	Axis   int32
	Zero   int64
}

// Ref names a tensor of a graph.
type Ref int32

// Absent stands for an optional input that is left out.
const Absent Ref = -1

// Node is one use of an operator.
type Node struct {
	Op
	Inputs, Outputs []Ref
}

// Graph is tensors, and nodes in the order in which they run.
type Graph struct {
	Tensors []Tensor
	Nodes   []Node
	Input   Ref
	Outputs []Ref
}

// Add adds an input or a constant.
func (g *Graph) Add(t Tensor) Ref {
	g.Tensors = append(g.Tensors, t)
	return Ref(len(g.Tensors) - 1)
}

// Ints adds a constant list.
func (g *Graph) Ints(values ...int32) Ref {
	return g.Add(Tensor{Shape: []int32{int32(len(values))}, Data: values})
}

// Apply adds a node and its output.
func (g *Graph) Apply(op Op, output Tensor, inputs ...Ref) Ref {
	return g.Fan(op, 1, output, inputs...)[0]
}

// Fan adds a node with several outputs of one kind.
func (g *Graph) Fan(op Op, count int, output Tensor, inputs ...Ref) []Ref {
	outputs := make([]Ref, count)
	for i := range outputs {
		outputs[i] = g.Add(output)
	}
	g.Nodes = append(g.Nodes, Node{op, inputs, outputs})
	return outputs
}

// users returns the nodes that read a tensor.
func (g *Graph) users(r Ref) []Node {
	return slices.DeleteFunc(slices.Clone(g.Nodes), func(n Node) bool { return !slices.Contains(n.Inputs, r) })
}

func (t *Tensor) floats() []float32 { return t.Data.([]float32) }

func size(shape []int32) int {
	n := 1
	for _, length := range shape {
		n *= int(length)
	}
	return n
}

// along calls f with each of a float constant's values, and its index along an axis.
func (t *Tensor) along(axis int, f func(index int, value float32)) {
	inner, length := size(t.Shape[axis+1:]), int(t.Shape[axis])
	for i, v := range t.floats() {
		f(i/inner%length, v)
	}
}

// peaks returns a float constant's largest magnitude at each index along an axis.
func (t *Tensor) peaks(axis int) []float32 {
	peaks := make([]float32, t.Shape[axis])
	t.along(axis, func(i int, v float32) { peaks[i] = max(peaks[i], v, -v) })
	return peaks
}
