package graph

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

const (
	// maxFile is ten times the largest landmark network.
	maxFile = 64 << 20
	// maxNodes bounds the tensors and the operators, and maxList the lists of either.
	maxNodes, maxList = 4096, 64
	// maxUnpacked bounds the bytes that are read out of a file, whose tables can share them.
	maxUnpacked = 2 * maxFile
)

// Read returns what a float model needs for its first few outputs, with its weights as plain float32.
func Read(file []byte, outputs int) (g *Graph, err error) {
	if len(file) < 8 || len(file) > maxFile || !flatbuffers.BufferHasIdentifier(file, "TFL3") {
		return nil, fmt.Errorf("it is not a .tflite file of at most %d MB", maxFile>>20)
	}
	defer func() { // flatbuffers has no verifier for Go, and leaves every bound to the language
		if cause := recover(); cause != nil {
			g, err = nil, fmt.Errorf("the network is damaged or too large: %v", cause)
		}
	}()
	return read(slices.Clip(file), outputs)
}

func read(file []byte, outputs int) (*Graph, error) {
	model := table{flatbuffers.Table{Bytes: file}, new(maxUnpacked)}.follow(0)
	subgraph, buffers, codes := model.tables(modelSubgraphs)[0], model.tables(modelBuffers), model.tables(modelOperatorCodes)
	g := &Graph{Input: list[Ref](subgraph, subgraphInputs)[0], Outputs: list[Ref](subgraph, subgraphOutputs)[:outputs]}
	for _, t := range subgraph.tables(subgraphTensors) {
		g.Add(t.tensor(buffers[t.number(tensorBuffer, 4)]))
	}
	needed := map[Ref]bool{}
	for _, output := range g.Outputs {
		needed[output] = true
	}
	for _, operator := range slices.Backward(subgraph.tables(subgraphOperators)) {
		n := Node{Inputs: list[Ref](operator, operatorInputs), Outputs: list[Ref](operator, operatorOutputs)}
		if !needed[n.Outputs[0]] {
			continue
		}
		if len(n.Inputs)+len(n.Outputs) > maxList {
			return nil, fmt.Errorf("an operator has over %d tensors", maxList)
		}
		for _, input := range n.Inputs {
			needed[input] = true
		}
		code := codes[operator.number(operatorCode, 4)]
		n.code = max(code.number(codeShort, 1), code.number(codeBuiltin, 4))
		known := slices.IndexFunc(readable, n.Is)
		if known < 0 {
			return nil, fmt.Errorf("operator %d is not one that Bayan knows", n.code)
		}
		n.Op = readable[known]
		for field, width := range n.layout {
			n.options = append(n.options, operator.child(operatorOptions).number(field, int(width-'0')))
		}
		if n.Is(reshape) { // which may have had its shape as an option
			n.Inputs = []Ref{n.Inputs[0], g.Ints(g.Tensors[n.Outputs[0]].Shape...)}
		}
		g.Nodes = append(g.Nodes, n)
	}
	slices.Reverse(g.Nodes)
	g.Nodes = slices.DeleteFunc(g.Nodes, func(n Node) bool {
		unpacks := n.Is(Dequantize) || n.Is(densify)
		if unpacks {
			g.Tensors[n.Outputs[0]] = g.Tensors[n.Inputs[0]]
		}
		return unpacks
	})
	return g, nil
}

// table is a flatbuffer's table. A field that it lacks reads as zero, or as empty.
type table struct {
	flatbuffers.Table
	budget *int // the bytes that may still be unpacked
}

func (t table) spend(bytes int) {
	if *t.budget -= bytes; bytes < 0 || *t.budget < 0 {
		panic(fmt.Sprintf("it unpacks to over %d MB", maxUnpacked>>20))
	}
}

func (t table) tensor(buffer table) Tensor {
	tensor := Tensor{Shape: list[int32](t, tensorShape)}
	switch data, kind := list[byte](buffer, bufferData), byte(t.number(tensorType, 1)); {
	case len(data) == 0:
	case kind == typeInt32:
		tensor.Data = decode[int32](data)
	case kind == typeFloat32:
		tensor.Data = decode[float32](data)
	case kind == typeFloat16:
		var values []float32
		for _, half := range decode[uint16](data) { // the bits move up, and the factor mends the exponent's bias
			values = append(values, math.Float32frombits(uint32(half>>15)<<31|uint32(half&0x7fff)<<13)*0x1p112)
		}
		tensor.Data = values
	}
	if t.offset(tensorSparsity) != 0 {
		tensor.spread(t.child(tensorSparsity).tables(sparsityDimensions)[len(tensor.Shape)-1])
	}
	return tensor
}

// spread puts the zeros back into weights whose last axis is stored as compressed rows.
func (t *Tensor) spread(axis table) {
	indices := func(field int) (values []int) {
		const uint16s = 2 // of the union's types; the networks otherwise use bytes
		if axis.number(field-1, 1) == uint16s {
			for _, v := range list[uint16](axis.child(field), 0) {
				values = append(values, int(v))
			}
			return values
		}
		for _, v := range list[byte](axis.child(field), 0) {
			values = append(values, int(v))
		}
		return values
	}
	starts, columns := indices(dimensionSegments), indices(dimensionIndices)
	axis.spend(4*min(size(t.Shape), maxUnpacked) + 8*(len(starts)+len(columns)))
	dense, width := make([]float32, size(t.Shape)), int(t.Shape[len(t.Shape)-1])
	for row := range len(starts) - 1 {
		axis.spend(starts[row+1] - starts[row])
		for i := starts[row]; i < starts[row+1]; i++ {
			dense[row*width+columns[i]] = t.floats()[i]
		}
	}
	t.Data = dense
}

func (t table) offset(field int) offset {
	return offset(t.Offset(flatbuffers.VOffsetT(4 + 2*field)))
}

func (t table) number(field, width int) int32 {
	switch at := t.offset(field); {
	case at == 0:
		return 0
	case width == 1:
		return int32(t.Bytes[t.Pos+at])
	default:
		return flatbuffers.GetInt32(t.Bytes[t.Pos+at:])
	}
}

func (t table) child(field int) table { return t.follow(t.Pos + t.offset(field)) }

func (t table) follow(at offset) table {
	t.Pos = at + flatbuffers.GetUOffsetT(t.Bytes[at:])
	return t
}

func (t table) tables(field int) (tables []table) {
	places := list[uint32](t, field)
	if len(places) > maxNodes {
		panic(fmt.Sprintf("it has over %d tensors or operators", maxNodes))
	}
	for i := range places {
		tables = append(tables, t.follow(t.child(field).Pos+offset(4+4*i)))
	}
	return tables
}

func list[T any](t table, field int) []T {
	if t.offset(field) == 0 {
		return nil
	}
	vector := t.Bytes[t.child(field).Pos:] // its length, and then its elements
	length := int(flatbuffers.GetUint32(vector)) * binary.Size(new(T))
	t.spend(length)
	return decode[T](vector[4:][:length])
}

func decode[T any](data []byte) []T {
	values := make([]T, len(data)/binary.Size(new(T)))
	_, _ = binary.Decode(data, binary.LittleEndian, values) // the sizes fit
	return values
}
