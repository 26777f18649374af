package nn

import "math"

// Loss is a softmax with an additive margin, over the cosines within a batch. Each sample must be
// nearer to another of its class than to any sample of another class, by the margin. It needs no
// weights for each class, so training may invent new classes without end.
type Loss struct {
	Scale  float32 // turns a cosine into a logit
	Margin float32
	// PartMargin is a further margin between a class and one that has it as a part.
	PartMargin float32
}

// apply returns the mean loss of a batch's vectors, and replaces them with its gradient. A sample
// that is alone in its class only keeps the others away.
func (l Loss) apply(vectors matrix, classes []Class) float64 {
	lengths := make([]float32, vectors.rows)
	for i := range lengths {
		lengths[i] = Normalise(vectors.row(i))
	}
	cosines := newMatrix(vectors.rows, vectors.rows)
	multiply(cosines, vectors, vectors.t(), 0)

	var sum float64
	counted := 0
	for i := range classes {
		loss, paired := l.anchor(cosines.row(i), classes, i)
		if paired {
			sum += loss
			counted++
		}
	}

	// Each cosine depends on two vectors.
	gradients := newMatrix(vectors.rows, vectors.cols)
	multiply(gradients, cosines, vectors, 0)
	multiply(gradients, cosines.t(), vectors, 1)
	for i, length := range lengths {
		unit, gradient := vectors.row(i), gradients.row(i)
		along := Dot(unit, gradient)
		for j := range unit {
			unit[j] = (gradient[j] - along*unit[j]) / (length * float32(max(counted, 1)))
		}
	}
	return sum / float64(max(counted, 1))
}

// anchor returns the loss of one sample, and replaces its cosines with their gradients. It reports
// whether the batch holds another sample of its class.
func (l Loss) anchor(cosines []float32, classes []Class, self int) (loss float64, paired bool) {
	var rivals, partners float32
	for j, cosine := range cosines {
		switch {
		case j == self:
			cosines[j] = 0
		case classes[j] == classes[self]:
			cosines[j] = exp(l.Scale * (cosine - l.Margin - 1))
			partners++
		default:
			if classes[j].Part == classes[self].ID || classes[self].Part == classes[j].ID {
				cosine += l.PartMargin
			}
			cosines[j] = exp(l.Scale * (cosine - 1))
			rivals += cosines[j]
		}
	}
	if partners == 0 {
		clear(cosines)
		return 0, false
	}
	var push float32
	for j, weight := range cosines {
		if j != self && classes[j] == classes[self] {
			loss -= math.Log(float64(weight/(weight+rivals))) / float64(partners)
			push += 1 / (weight + rivals) / partners
			cosines[j] = -l.Scale * rivals / (weight + rivals) / partners
		}
	}
	for j := range cosines {
		if classes[j] != classes[self] {
			cosines[j] *= l.Scale * push
		}
	}
	return loss, true
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }
