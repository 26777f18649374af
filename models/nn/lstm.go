package nn

// lstm is one direction of one layer, with what its backward pass needs of its forward one.
// Sequences are time-major: row t×batch + i is frame t of sample i.
type lstm struct {
	weights, gradients cell
	frames, batch      int
	reverse            bool

	gates           matrix // activated going forward, and their gradients coming back
	state, squashed matrix // the cell state, and its tanh
	zero, carried   matrix // the state before the first step; the gradient of the state
}

func newLSTM(weights, gradients cell, frames, batch int, reverse bool) *lstm {
	units := weights.recurrent.rows
	return &lstm{
		weights: weights, gradients: gradients, frames: frames, batch: batch, reverse: reverse,
		gates: newMatrix(frames*batch, 4*units), state: newMatrix(frames*batch, units), squashed: newMatrix(frames*batch, units),
		zero: newMatrix(batch, units), carried: newMatrix(batch, units),
	}
}

// at returns the rows of the frame that is read at a step.
func (l *lstm) at(m matrix, step int) matrix {
	if l.reverse {
		step = l.frames - 1 - step
	}
	return m.slice(step*l.batch, l.batch)
}

// before returns the cell state that a step starts from.
func (l *lstm) before(step int) matrix {
	if step == 0 {
		return l.zero
	}
	return l.at(l.state, step-1)
}

func split(gates []float32, n int) (input, forget, candidate, output []float32) {
	return gates[:n], gates[n:][:n], gates[2*n:][:n], gates[3*n:][:n]
}

func (l *lstm) forward(y, x matrix) {
	l.weights.input.forward(l.gates, x)
	for step := range l.frames {
		gates, before := l.at(l.gates, step), l.before(step)
		state, squashed, out := l.at(l.state, step), l.at(l.squashed, step), l.at(y, step)
		if step > 0 {
			multiply(gates, l.at(y, step-1), l.weights.recurrent, 1)
		}
		for i := range l.batch {
			h := out.row(i)
			n := len(h)
			in, forget, candidate, output := split(gates.row(i), n)
			old, c, tc := before.row(i)[:n], state.row(i)[:n], squashed.row(i)[:n]
			sigmoids(gates.row(i)[:2*n])
			tanhs(candidate, candidate)
			sigmoids(output)
			for j := range c {
				c[j] = forget[j]*old[j] + in[j]*candidate[j]
			}
			tanhs(tc, c)
			for j := range h {
				h[j] = output[j] * tc[j]
			}
		}
	}
}

// backward sets the gradients of the weights, and sets dx to the gradient of x plus keep×dx.
// It spoils dy.
func (l *lstm) backward(dx, dy, x, y matrix, keep float32) {
	clear(l.carried.data)
	for step := l.frames - 1; step >= 0; step-- {
		gates, before, squashed, dout := l.at(l.gates, step), l.before(step), l.at(l.squashed, step), l.at(dy, step)
		for i := range l.batch {
			dh := dout.row(i)
			n := len(dh)
			in, forget, candidate, output := split(gates.row(i), n)
			old, tc, carried := before.row(i)[:n], squashed.row(i)[:n], l.carried.row(i)[:n]
			for j, d := range dh {
				i, f, g, o := in[j], forget[j], candidate[j], output[j]
				dc := carried[j] + d*o*(1-tc[j]*tc[j])
				in[j], forget[j] = dc*g*i*(1-i), dc*old[j]*f*(1-f)
				candidate[j], output[j] = dc*i*(1-g*g), d*tc[j]*o*(1-o)
				carried[j] = dc * f
			}
		}
		if step > 0 {
			multiply(l.at(dy, step-1), gates, l.weights.recurrent.t(), 1)
		}
	}
	// Every step but the first read the output of the one before it.
	outputs, readers := 0, l.batch
	if l.reverse {
		outputs, readers = readers, outputs
	}
	if n := (l.frames - 1) * l.batch; n > 0 {
		multiply(l.gradients.recurrent, y.slice(outputs, n).t(), l.gates.slice(readers, n), 0)
	}
	l.gradients.input.gradient(x, l.gates)
	multiply(dx, l.gates, l.weights.input.weight.t(), keep)
}

// tanh is a Padé approximant: within 1e-4, and many times faster than math.Tanh.
func tanh(x float32) float32 {
	const flat = 4.97 // where it reaches 1
	s := x * x
	if s > flat*flat {
		if x < 0 {
			return -1
		}
		return 1
	}
	return x * (135135 + s*(17325+s*(378+s))) / (135135 + s*(62370+s*(3150+s*28)))
}

func tanhs(y, x []float32) {
	for i, v := range x[:len(y)] {
		y[i] = tanh(v)
	}
}

func sigmoids(x []float32) {
	for i, v := range x {
		x[i] = 0.5 + 0.5*tanh(0.5*v)
	}
}
