package graph

import (
	"bytes"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Prune returns a copy of a model that has only its first few outputs, and only the operators
// that they need. It is for the networks built into the program, and trusts its input.
func Prune(model []byte, outputs int) []byte {
	model = bytes.Clone(model)
	root := table{Bytes: model, Pos: flatbuffers.GetUOffsetT(model)}
	subgraph := root.tables(modelSubgraphs)[0]
	subgraph.shorten(subgraphOutputs, outputs)

	needed := subgraph.ints(subgraphOutputs)
	var kept []table
	for _, op := range slices.Backward(subgraph.tables(subgraphOperators)) {
		if slices.ContainsFunc(op.ints(operatorOutputs), func(t int32) bool { return slices.Contains(needed, t) }) {
			needed = append(needed, op.ints(operatorInputs)...)
			kept = append(kept, op)
		}
	}
	slices.Reverse(kept)

	// A flatbuffer's vector can shrink in place: what is dropped is simply no longer pointed at.
	for i, at := range subgraph.elements(subgraphOperators)[:len(kept)] {
		flatbuffers.WriteUOffsetT(model[at:], kept[i].Pos-at)
	}
	subgraph.shorten(subgraphOperators, len(kept))
	return model
}

// table reads vectors whose elements are four bytes wide.
type table flatbuffers.Table

func (t table) vector(field int) (start flatbuffers.UOffsetT, length int) {
	raw := flatbuffers.Table(t)
	offset := flatbuffers.UOffsetT(raw.Offset(flatbuffers.VOffsetT(4 + 2*field)))
	return raw.Vector(offset), raw.VectorLen(offset)
}

func (t table) shorten(field, length int) {
	start, _ := t.vector(field)
	flatbuffers.WriteUint32(t.Bytes[start-4:], uint32(length))
}

func (t table) elements(field int) []flatbuffers.UOffsetT {
	start, length := t.vector(field)
	places := make([]flatbuffers.UOffsetT, length)
	for i := range places {
		places[i] = start + flatbuffers.UOffsetT(4*i)
	}
	return places
}

func (t table) ints(field int) (values []int32) {
	for _, at := range t.elements(field) {
		values = append(values, flatbuffers.GetInt32(t.Bytes[at:]))
	}
	return values
}

func (t table) tables(field int) (tables []table) {
	for _, at := range t.elements(field) {
		tables = append(tables, table{Bytes: t.Bytes, Pos: at + flatbuffers.GetUOffsetT(t.Bytes[at:])})
	}
	return tables
}
