package nn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// pass is the memory for running a batch of a fixed size forward and backward.
type pass struct {
	Shape
	batch              int
	gradient           []float32
	weights, gradients parts
	lstms              [2]*lstm

	input         matrix
	hidden, d     [3]matrix // after each dense layer and the LSTM, and their gradients
	pooled, dPool matrix
	peak          []int  // the row in which each maximum was found
	output        matrix // the vectors, and then their gradients
	masks         [2][]float32
}

func newPass(n *Network, output matrix) *pass {
	batch := output.rows
	rows := n.Frames * batch
	p := &pass{
		Shape:    n.Shape,
		batch:    batch,
		gradient: make([]float32, len(n.Weights)),
		weights:  n.parts(n.Weights),
		input:    newMatrix(rows, n.Features),
		pooled:   newMatrix(batch, 4*n.Units),
		dPool:    newMatrix(batch, 4*n.Units),
		peak:     make([]int, batch*2*n.Units),
		output:   output,
		masks:    [2][]float32{make([]float32, batch*n.Wide), make([]float32, batch*n.Narrow)},
	}
	p.gradients = n.parts(p.gradient)
	for i, width := range [3]int{n.Wide, n.Narrow, 2 * n.Units} {
		p.hidden[i] = newMatrix(rows, width)
		p.d[i] = newMatrix(rows, width)
	}
	for way := range p.lstms {
		p.lstms[way] = newLSTM(p.weights.cells[way], p.gradients.cells[way], n.Frames, batch, way == 1)
	}
	p.drop(0, rand.New(rand.NewPCG(0, 0)))
	return p
}

// drop chooses the units of the dense layers to drop. A sample loses the same ones in all its frames.
func (p *pass) drop(rate float32, rng *rand.Rand) {
	for _, mask := range p.masks {
		for i := range mask {
			mask[i] = 1 / (1 - rate)
			if rng.Float32() < rate {
				mask[i] = 0
			}
		}
	}
}

func (p *pass) half(m matrix, way int) matrix { return m.columns(way*p.Units, p.Units) }

// below returns what a dense layer reads.
func (p *pass) below(layer int) matrix {
	if layer == 0 {
		return p.input
	}
	return p.hidden[layer-1]
}

func (p *pass) forward() {
	for layer, mask := range p.masks {
		p.weights.dense[layer].forward(p.hidden[layer], p.below(layer))
		for frame := range p.Frames {
			h := p.hidden[layer].data[frame*len(mask):][:len(mask)]
			for i, keep := range mask {
				h[i] = rectify(h[i]) * keep
			}
		}
	}
	for way, l := range p.lstms {
		l.forward(p.half(p.hidden[2], way), p.hidden[1])
	}
	p.pool()
	p.weights.head.forward(p.output, p.pooled)
}

// pool takes the mean and the maximum of the LSTM's outputs over time.
func (p *pass) pool() {
	width, share := 2*p.Units, 1/float32(p.Frames)
	for i := range p.batch {
		mean, most := p.pooled.row(i)[:width], p.pooled.row(i)[width:]
		peak := p.peak[i*width:]
		clear(mean)
		for row := i; row < p.hidden[2].rows; row += p.batch {
			for j, v := range p.hidden[2].row(row) {
				mean[j] += v * share
				if row == i || v > most[j] {
					most[j], peak[j] = v, row
				}
			}
		}
	}
}

// backward sets the gradient, once the output has been replaced by its own.
func (p *pass) backward() {
	p.gradients.head.gradient(p.pooled, p.output)
	multiply(p.dPool, p.output, p.weights.head.weight.t(), 0)
	p.unpool()
	for way, l := range p.lstms {
		l.backward(p.d[1], p.half(p.d[2], way), p.hidden[1], p.half(p.hidden[2], way), float32(way))
	}
	for layer := len(p.masks) - 1; layer >= 0; layer-- {
		mask := p.masks[layer]
		for frame := range p.Frames {
			h := p.hidden[layer].data[frame*len(mask):][:len(mask)]
			d := p.d[layer].data[frame*len(mask):][:len(mask)]
			for i, keep := range mask {
				d[i] *= keep * slope(h[i])
			}
		}
		p.gradients.dense[layer].gradient(p.below(layer), p.d[layer])
		if layer > 0 {
			multiply(p.d[layer-1], p.d[layer], p.weights.dense[layer].weight.t(), 0)
		}
	}
}

func (p *pass) unpool() {
	width, share := 2*p.Units, 1/float32(p.Frames)
	for i := range p.batch {
		mean, most := p.dPool.row(i)[:width], p.dPool.row(i)[width:]
		for row := i; row < p.d[2].rows; row += p.batch {
			d := p.d[2].row(row)
			for j, v := range mean {
				d[j] = v * share
			}
		}
		for j, v := range most {
			p.d[2].row(p.peak[i*width+j])[j] += v
		}
	}
}

// rectify is the ReLU. It and its slope work on the bits, since a branch would often be mispredicted.
func rectify(x float32) float32 {
	bits := int32(math.Float32bits(x))
	return math.Float32frombits(uint32(bits &^ (bits >> 31)))
}

// slope is that of the ReLU, given its output.
func slope(y float32) float32 {
	positive := -int32(math.Float32bits(y)) >> 31
	return math.Float32frombits(uint32(positive) & math.Float32bits(1))
}

// Float returns a function that runs the network in float32 on Views inputs, as its export reads them.
func (n *Network) Float() func(input []float32) []float32 {
	p := newPass(n, newMatrix(Views, n.Outputs))
	return func(input []float32) []float32 {
		for i, frame := range slices.Collect(slices.Chunk(input, n.Features)) {
			copy(p.input.row(i%n.Frames*Views+i/n.Frames), frame)
		}
		p.forward()
		return p.output.data
	}
}
