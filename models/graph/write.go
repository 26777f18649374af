package graph

import (
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Tensor describes a value in a graph. A quantized element q stands for Scale × (q − Zero).
type Tensor struct {
	Type     Type
	Shape    []int32
	Scale    float32
	Zero     int64
	Data     []byte // of a constant, little-endian
	Variable bool   // state that an operator keeps
}

// Ref names a tensor that was added to a graph.
type Ref int32

// Absent stands for an optional input that is left out.
const Absent Ref = -1

// Graph collects tensors, and operators in the order in which they run.
type Graph struct {
	tensors []Tensor
	nodes   []node
}

type node struct {
	op                    Op
	output                Ref
	inputs, intermediates []Ref
}

// Add adds an input, a constant or a variable.
func (g *Graph) Add(t Tensor) Ref {
	g.tensors = append(g.tensors, t)
	return Ref(len(g.tensors) - 1)
}

// Tensor returns what was added under a name.
func (g *Graph) Tensor(r Ref) Tensor { return g.tensors[r] }

// Apply adds an operator and its output. Intermediates give the scales of values inside it.
func (g *Graph) Apply(op Op, output Tensor, inputs []Ref, intermediates ...Ref) Ref {
	out := g.Add(output)
	g.nodes = append(g.nodes, node{op, out, inputs, intermediates})
	return out
}

type offset = flatbuffers.UOffsetT

// Encode returns the .tflite file.
func (g *Graph) Encode(input, output Ref) []byte {
	w := writer{flatbuffers.NewBuilder(1 << 20)}
	buffers := []offset{w.table(nil)} // by convention, the first is empty
	var tensors, codes, operators []offset
	for _, t := range g.tensors {
		buffer := 0
		if t.Data != nil {
			w.Prep(16, len(t.Data))
			buffer = len(buffers)
			buffers = append(buffers, w.table(fields{bufferData: w.CreateByteVector(t.Data)}))
		}
		tensors = append(tensors, w.tensor(t, buffer))
	}
	for i, n := range g.nodes {
		codes = append(codes, w.table(fields{codeShort: byte(n.op.code), codeVersion: n.op.version, codeBuiltin: n.op.code}))
		operators = append(operators, w.operator(n, i))
	}
	subgraph := w.table(fields{
		subgraphTensors:   w.CreateVectorOfTables(tensors),
		subgraphInputs:    ints(w, []Ref{input}),
		subgraphOutputs:   ints(w, []Ref{output}),
		subgraphOperators: w.CreateVectorOfTables(operators),
	})
	w.FinishWithFileIdentifier(w.table(fields{
		modelVersion:       int32(3),
		modelOperatorCodes: w.CreateVectorOfTables(codes),
		modelSubgraphs:     w.CreateVectorOfTables([]offset{subgraph}),
		modelBuffers:       w.CreateVectorOfTables(buffers),
	}), []byte("TFL3"))
	return w.FinishedBytes()
}

type writer struct{ *flatbuffers.Builder }

// fields holds a table's values by field number: bytes, int32s and offsets.
type fields []any

func (w writer) table(values fields) offset {
	w.StartObject(mostFields)
	for field, value := range values {
		switch v := value.(type) {
		case byte:
			w.PrependByteSlot(field, v, 0)
		case int32:
			w.PrependInt32Slot(field, v, 0)
		case offset:
			w.PrependUOffsetTSlot(field, v, 0)
		}
	}
	return w.EndObject()
}

func (w writer) tensor(t Tensor, buffer int) offset {
	values := fields{tensorShape: ints(w, t.Shape), tensorType: byte(t.Type), tensorBuffer: int32(buffer), tensorVariable: nil}
	if t.Variable {
		values[tensorVariable] = byte(1)
	}
	if t.Scale != 0 {
		values[tensorQuantization] = w.table(fields{
			quantizationScale: vector(w, 4, []float32{t.Scale}, w.PrependFloat32),
			quantizationZero:  vector(w, 8, []int64{t.Zero}, w.PrependInt64),
		})
	}
	return w.table(values)
}

func (w writer) operator(n node, code int) offset {
	values := fields{
		operatorCode:          int32(code),
		operatorInputs:        ints(w, n.inputs),
		operatorOutputs:       ints(w, []Ref{n.output}),
		operatorOptionsType:   n.op.optionsType,
		operatorIntermediates: ints(w, n.intermediates),
	}
	if n.op.optionsType != 0 {
		var options fields
		for _, v := range n.op.options {
			options = append(options, v) // little-endian, so a byte-wide field reads the same value
		}
		values[operatorOptions] = w.table(options)
	}
	return w.table(values)
}

func ints[T ~int32](w writer, values []T) offset {
	return vector(w, 4, values, func(v T) { w.PrependInt32(int32(v)) })
}

func vector[T any](w writer, width int, values []T, prepend func(T)) offset {
	w.StartVector(width, len(values), width)
	for _, v := range slices.Backward(values) {
		prepend(v)
	}
	return w.EndVector(len(values))
}
