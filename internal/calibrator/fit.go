package main

import (
	"gonum.org/v1/gonum/mat"

	"bayan/pipeline/recognise"
)

const (
	// ridge keeps a weight small unless many words speak for it. There are only five signers to fit on.
	ridge = 1e-5
	// Newton's method takes half steps, since whole ones overshoot at first.
	rounds, stride = 40, 0.5
)

// fit returns the weights under which the samples' right answers are likeliest.
func fit(samples []sample) (recognise.Calibrator, error) {
	var c recognise.Calibrator
	for range rounds {
		gradient, hessian := derivatives(samples, &c)
		var step mat.VecDense
		if err := step.SolveVec(hessian, gradient); err != nil {
			return c, err
		}
		for clue := range c {
			c[clue] -= float32(stride * step.AtVec(clue))
		}
	}
	return c, nil
}

// derivatives returns the first and second of the samples' mean negative log likelihood, with the ridge.
func derivatives(samples []sample, c *recognise.Calibrator) (*mat.VecDense, *mat.SymDense) {
	var total float64
	for _, s := range samples {
		total += s.weight
	}
	gradient, hessian := mat.NewVecDense(len(c), nil), mat.NewSymDense(len(c), nil)
	for _, s := range samples {
		weight := s.weight / total
		expected := mat.NewVecDense(len(c), nil)
		for i, chance := range c.Chances(s.candidates) {
			evidence := vectorOf(s.candidates[i].Evidence)
			expected.AddScaledVec(expected, chance, evidence)
			hessian.SymRankOne(hessian, weight*chance, evidence)
			if i == s.right {
				gradient.AddScaledVec(gradient, -weight, evidence)
			}
		}
		gradient.AddScaledVec(gradient, weight, expected)
		hessian.SymRankOne(hessian, -weight, expected)
	}
	for clue, weight := range c {
		gradient.SetVec(clue, gradient.AtVec(clue)+ridge*float64(weight))
		hessian.SetSym(clue, clue, hessian.At(clue, clue)+ridge)
	}
	return gradient, hessian
}

func vectorOf(evidence recognise.Evidence) *mat.VecDense {
	v := mat.NewVecDense(len(evidence), nil)
	for clue, value := range evidence {
		v.SetVec(clue, float64(value))
	}
	return v
}
