package graph

import (
	"reflect"
	"testing"
)

func sample() *Graph {
	g := new(Graph)
	row := Tensor{Shape: []int32{1, 2}}
	g.Input = g.Add(row)
	sum := g.Apply(Add, row, g.Input, g.Add(Tensor{Shape: []int32{2}, Data: []float32{1, -2}}))
	g.Outputs = []Ref{g.Apply(reshape, Tensor{Shape: []int32{2, 1}}, sum, g.Ints(2, 1))}
	return g
}

func TestAFileIsReadWholeOrRefused(t *testing.T) {
	file := sample().Encode()
	g, err := Read(file, 1)
	if err != nil || !reflect.DeepEqual(g.Encode(), file) {
		t.Fatalf("read %+v, %v", g, err)
	}
	for length := range len(file) / 2 {
		if _, err := Read(file[:length], 1); err == nil {
			t.Errorf("its first %d bytes passed as whole", length)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample().Encode())
	f.Fuzz(func(t *testing.T, file []byte) {
		if g, err := Read(file, 1); err == nil && (len(g.Outputs) != 1 || len(g.Nodes) > maxNodes) {
			t.Errorf("read %d outputs and %d nodes", len(g.Outputs), len(g.Nodes))
		}
	})
}
