package graph

import "slices"

// Thin removes the channels that training left with no say in the answer: over half of those in
// the hand network's last blocks. A block widens its input by a convolution, filters each channel
// by itself, and narrows the channels again.
func (g *Graph) Thin() {
	const silent = 1e-4 // a weight that is this small in every reader of a channel
	const lanes = 16    // the kernels work on so many channels at once
	for _, widen := range g.Nodes {
		next := g.users(widen.Outputs[0])
		if !widen.Is(Conv) || len(next) != 1 || !next[0].Is(Depthwise) {
			continue
		}
		filter := next[0]
		wide := []Ref{widen.Inputs[2], widen.Outputs[0], filter.Inputs[1], filter.Inputs[2], filter.Outputs[0]}
		readers := g.users(filter.Outputs[0])
		if len(readers) == 1 && readers[0].Is(Mean) {
			wide, readers = append(wide, readers[0].Outputs[0]), g.users(readers[0].Outputs[0])
		}
		if len(readers) == 0 || slices.ContainsFunc(readers, func(n Node) bool { return !n.Is(Conv) && !n.Is(Dense) }) {
			continue
		}
		keep, kept := make([]bool, g.Tensors[widen.Inputs[1]].Shape[0]), 0
		for _, n := range readers {
			weights := &g.Tensors[n.Inputs[1]]
			wide = append(wide, n.Inputs[1])
			for i, peak := range weights.peaks(len(weights.Shape) - 1) {
				if peak > silent && !keep[i] {
					keep[i], kept = true, kept+1
				}
			}
		}
		for i := range keep {
			if kept%lanes != 0 && !keep[i] {
				keep[i], kept = true, kept+1
			}
		}
		g.Tensors[widen.Inputs[1]].keep(0, keep, kept)
		for _, r := range wide {
			g.Tensors[r].keep(len(g.Tensors[r].Shape)-1, keep, kept)
		}
	}
}

// keep drops indices along an axis, so that count are left.
func (t *Tensor) keep(axis int, keep []bool, count int) {
	if t.Data != nil {
		var values []float32
		t.along(axis, func(i int, v float32) {
			if keep[i] {
				values = append(values, v)
			}
		})
		t.Data = values
	}
	t.Shape = slices.Clone(t.Shape)
	t.Shape[axis] = int32(count)
}
