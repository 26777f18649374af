package recognise

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"

	"bayan/models/nn"
)

// Calibrator turns evidence into the chance that a candidate is right. It is a multinomial logit
// with a weight for each clue, over a word's candidates and "none of them".
type Calibrator [clues]float32

// `make calibrator` fits these weights.
//
//go:embed calibrator.json
var fitted []byte

func fittedCalibrator() (c Calibrator, err error) {
	var weights map[string]float32
	if err := json.Unmarshal(fitted, &weights); err != nil {
		return c, fmt.Errorf("the calibrator: %w", err)
	}
	for clue, name := range ClueNames {
		c[clue] = weights[name]
	}
	return c, nil
}

// Chances returns that of each of a word's candidates. What is left of one is the chance that it is none of them.
func (c *Calibrator) Chances(candidates []Candidate) []float64 {
	chances := make([]float64, len(candidates))
	total := 1.0
	for i := range candidates {
		chances[i] = math.Exp(float64(nn.Dot(c[:], candidates[i].Evidence[:])))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}
