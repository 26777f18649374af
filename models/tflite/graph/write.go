package graph

import (
	"encoding/binary"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

type offset = flatbuffers.UOffsetT

// Encode returns the .tflite file, without the tensors that no node uses.
func (g *Graph) Encode() []byte {
	w := writer{Builder: flatbuffers.NewBuilder(1 << 20), graph: g, numbers: map[Ref]int32{Absent: -1}}
	w.buffers = []offset{w.table(nil)} // by convention, the first is empty
	var used []int32
	var codes, operators []offset
	for _, n := range g.Nodes {
		if !slices.Contains(used, n.code) {
			used = append(used, n.code)
			codes = append(codes, w.table(fields{codeShort: byte(n.code), codeVersion: n.version, codeBuiltin: n.code}))
		}
		operators = append(operators, w.operator(n, slices.Index(used, n.code)))
	}
	subgraph := w.table(fields{
		subgraphInputs:    w.refs([]Ref{g.Input}),
		subgraphOutputs:   w.refs(g.Outputs),
		subgraphTensors:   w.CreateVectorOfTables(w.tensors),
		subgraphOperators: w.CreateVectorOfTables(operators),
	})
	w.FinishWithFileIdentifier(w.table(fields{
		modelVersion:       int32(3),
		modelOperatorCodes: w.CreateVectorOfTables(codes),
		modelSubgraphs:     w.CreateVectorOfTables([]offset{subgraph}),
		modelBuffers:       w.CreateVectorOfTables(w.buffers),
	}), []byte("TFL3"))
	return w.FinishedBytes()
}

type writer struct {
	*flatbuffers.Builder
	graph            *Graph
	numbers          map[Ref]int32 // of the tensors written so far
	tensors, buffers []offset
}

// fields holds a table's values by field number: bytes, int32s and offsets.
type fields []any

func (w *writer) table(values fields) offset {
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

// refs writes a list of tensors, and each one that is new.
func (w *writer) refs(refs []Ref) offset {
	numbers := make([]int32, len(refs))
	for i, r := range refs {
		if _, ok := w.numbers[r]; !ok {
			w.numbers[r] = int32(len(w.tensors))
			w.tensors = append(w.tensors, w.tensor(w.graph.Tensors[r]))
		}
		numbers[i] = w.numbers[r]
	}
	return vector(w, 4, numbers, w.PrependInt32)
}

func (w *writer) tensor(t Tensor) offset {
	values := fields{tensorShape: vector(w, 4, t.Shape, w.PrependInt32), tensorType: typeFloat32, tensorQuantization: nil}
	if t.Scales != nil {
		values[tensorType], values[tensorQuantization] = typeInt8, w.table(fields{
			quantizationScale: vector(w, 4, t.Scales, w.PrependFloat32),
			quantizationZero:  vector(w, 8, slices.Repeat([]int64{t.Zero}, len(t.Scales)), w.PrependInt64),
			quantizationAxis:  t.Axis,
		})
	}
	if _, ok := t.Data.([]int32); ok {
		values[tensorType] = typeInt32
	}
	if t.Data != nil {
		data, _ := binary.Append(nil, binary.LittleEndian, t.Data) // of a fixed size
		w.Prep(16, len(data))
		values[tensorBuffer] = int32(len(w.buffers))
		w.buffers = append(w.buffers, w.table(fields{bufferData: w.CreateByteVector(data)}))
	}
	return w.table(values)
}

func (w *writer) operator(n Node, code int) offset {
	values := fields{
		operatorCode: int32(code), operatorInputs: w.refs(n.Inputs), operatorOutputs: w.refs(n.Outputs),
		operatorOptionsType: n.optionsType, operatorOptions: nil,
	}
	if n.optionsType != 0 {
		var options fields
		for _, v := range n.options {
			options = append(options, v) // little-endian, so a byte-wide field reads the same value
		}
		values[operatorOptions] = w.table(options)
	}
	return w.table(values)
}

func vector[T any](w *writer, width int, values []T, prepend func(T)) offset {
	w.StartVector(width, len(values), width)
	for _, v := range slices.Backward(values) {
		prepend(v)
	}
	return w.EndVector(len(values))
}
