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
	lstms              [2][2]*lstm

	input         matrix
	hidden, d     [3]matrix // after the dense layer and each LSTM layer, and their gradients
	pooled, dPool matrix
	peak          []int // the row in which each maximum was found
	logits        matrix
	hiddenMask    []float32
	pooledMask    []float32
}

func newPass(n *Network, batch int) *pass {
	rows := n.Frames * batch
	p := &pass{
		Shape: n.Shape, batch: batch, gradient: make([]float32, len(n.Weights)), weights: n.parts(n.Weights),
		input: newMatrix(rows, n.Features), logits: newMatrix(batch, n.Classes),
		pooled: newMatrix(batch, 4*n.Units), dPool: newMatrix(batch, 4*n.Units), peak: make([]int, batch*2*n.Units),
		hiddenMask: make([]float32, batch*n.Width), pooledMask: make([]float32, batch*4*n.Units),
	}
	p.gradients = n.parts(p.gradient)
	for i, width := range [3]int{n.Width, 2 * n.Units, 2 * n.Units} {
		p.hidden[i], p.d[i] = newMatrix(rows, width), newMatrix(rows, width)
	}
	for layer := range p.lstms {
		for way := range 2 {
			p.lstms[layer][way] = newLSTM(p.weights.cells[layer][way], p.gradients.cells[layer][way], n.Frames, batch, way == 1)
		}
	}
	p.drop(0, rand.New(rand.NewPCG(0, 0)))
	return p
}

// drop chooses the units to drop. A sample loses the same ones in all its frames.
func (p *pass) drop(rate float32, rng *rand.Rand) {
	for _, mask := range [][]float32{p.hiddenMask, p.pooledMask} {
		for i := range mask {
			mask[i] = 1 / (1 - rate)
			if rng.Float32() < rate {
				mask[i] = 0
			}
		}
	}
}

func (p *pass) half(m matrix, way int) matrix { return m.columns(way*p.Units, p.Units) }

func (p *pass) forward() {
	p.weights.frame.forward(p.hidden[0], p.input)
	for frame := range p.Frames {
		h := p.hidden[0].data[frame*len(p.hiddenMask):]
		for i, keep := range p.hiddenMask {
			h[i] = max(h[i], 0) * keep
		}
	}
	for layer, ways := range p.lstms {
		for way, l := range ways {
			l.forward(p.half(p.hidden[layer+1], way), p.hidden[layer])
		}
	}
	width := 2 * p.Units
	for i := range p.batch {
		mean, most, peak := p.pooled.row(i)[:width], p.pooled.row(i)[width:], p.peak[i*width:]
		clear(mean)
		for row := i; row < p.hidden[2].rows; row += p.batch {
			for j, v := range p.hidden[2].row(row) {
				mean[j] += v / float32(p.Frames)
				if row == i || v > most[j] {
					most[j], peak[j] = v, row
				}
			}
		}
	}
	for i, keep := range p.pooledMask {
		p.pooled.data[i] *= keep
	}
	p.weights.head.forward(p.logits, p.pooled)
}

// loss returns the batch's summed cross-entropy against smoothed labels, and leaves its
// gradient in place of the logits.
func (p *pass) loss(labels []int, smoothing float32) (sum float64) {
	for i, label := range labels {
		row := p.logits.row(i)
		Softmax(row)
		for class, probability := range row {
			target := smoothing / float32(p.Classes)
			if class == label {
				target += 1 - smoothing
			}
			sum -= float64(target) * math.Log(float64(probability)+1e-30)
			row[class] -= target
		}
	}
	return sum
}

// backward sets the gradient, after forward and loss.
func (p *pass) backward() {
	p.gradients.head.gradient(p.pooled, p.logits)
	multiply(p.dPool, p.logits, p.weights.head.weight.t(), 0)
	for i, keep := range p.pooledMask {
		p.dPool.data[i] *= keep
	}
	width := 2 * p.Units
	for i := range p.batch {
		mean, most := p.dPool.row(i)[:width], p.dPool.row(i)[width:]
		for row := i; row < p.d[2].rows; row += p.batch {
			d := p.d[2].row(row)
			for j, v := range mean {
				d[j] = v / float32(p.Frames)
			}
		}
		for j, v := range most {
			p.d[2].row(p.peak[i*width+j])[j] += v
		}
	}
	for layer := len(p.lstms) - 1; layer >= 0; layer-- {
		for way, l := range p.lstms[layer] {
			l.backward(p.d[layer], p.half(p.d[layer+1], way), p.hidden[layer], p.half(p.hidden[layer+1], way), float32(way))
		}
	}
	for frame := range p.Frames {
		h, d := p.hidden[0].data[frame*len(p.hiddenMask):], p.d[0].data[frame*len(p.hiddenMask):]
		for i, keep := range p.hiddenMask {
			d[i] *= keep * min(h[i]*1e30, 1) // the slope of the ReLU, without a branch to mispredict
		}
	}
	p.gradients.frame.gradient(p.input, p.d[0])
}

// Softmax turns logits into probabilities, in place.
func Softmax(logits []float32) {
	var sum float32
	most := slices.Max(logits)
	for i, v := range logits {
		logits[i] = float32(math.Exp(float64(v - most)))
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}

// Logits returns the network's answer to one input, in float32.
func (n *Network) Logits(input []float32) []float32 {
	p := newPass(n, 1)
	copy(p.input.data, input)
	p.forward()
	return p.logits.data
}
