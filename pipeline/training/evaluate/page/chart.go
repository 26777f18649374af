package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bayan/pipeline/training/evaluate"
)

// The area that a chart's lines take in its SVG.
const chartWidth, chartHeight = 400, 220

// chart is lines over two axes that start at zero.
type chart struct {
	Title, Across string
	Lines         []line
	Mark          *[2]float64 // a point to ring
}

type line struct {
	Name string
	X, Y []float64
}

type tick struct {
	At    float64
	Label string
}

// scale returns an axis's round top, and the step between its ticks.
func (c chart) scale(across bool) (top, step float64) {
	most := 1.0
	for _, l := range c.Lines {
		if across {
			most = max(most, slices.Max(l.X))
		} else {
			most = max(most, slices.Max(l.Y))
		}
	}
	decade := math.Pow(10, math.Floor(math.Log10(most/5)))
	for _, multiple := range []float64{10, 5, 2, 1} {
		if multiple*decade*5 >= most {
			step = multiple * decade
		}
	}
	return step * math.Ceil(most/step-1e-9), step
}

func (c chart) X(value float64) float64 {
	top, _ := c.scale(true)
	return math.Round(10*chartWidth*value/top) / 10
}

func (c chart) Y(value float64) float64 {
	top, _ := c.scale(false)
	return math.Round(10*chartHeight*(1-value/top)) / 10
}

func (c chart) Ticks(across bool) (ticks []tick) {
	top, step := c.scale(across)
	for value := 0.0; value < top+step/2; value += step {
		t := tick{c.Y(value), fmt.Sprintf("%.5g", value)}
		if across {
			t.At = c.X(value)
		}
		ticks = append(ticks, t)
	}
	return ticks
}

func (c chart) Points(l line) string {
	var points strings.Builder
	for i := range l.X {
		fmt.Fprintf(&points, "%g,%g ", c.X(l.X[i]), c.Y(l.Y[i]))
	}
	return points.String()
}

// Learning has a chart for each measure, with a line for each fold.
func (v view) Learning() (charts []chart) {
	for _, fold := range v.Folds {
		for _, curve := range fold.Curves {
			at := slices.IndexFunc(charts, func(c chart) bool { return c.Title == curve.Name })
			if at < 0 {
				at, charts = len(charts), append(charts, chart{Title: curve.Name, Across: "step"})
			}
			charts[at].Lines = append(charts[at].Lines, line{fold.Name, curve.Steps, curve.Values})
		}
	}
	return charts
}

// Tradeoffs sweep the confidence from which a word is sure, and ring what a counter's gives.
func (v view) Tradeoffs() []chart {
	sweep := func(trials []evaluate.Trial, counts evaluate.Verdict) (shares []float64) {
		for threshold := 100; threshold > 0; threshold-- {
			shares = append(shares, 100*evaluate.Fraction(trials, func(t *evaluate.Trial) bool {
				return t.SpokenFrom(float64(threshold)/100) == counts
			}))
		}
		return shares
	}
	right := sweep(v.Trials, evaluate.SpokenRight)
	against := func(what string, shares []float64, calibrated float64) chart {
		return chart{"% spoken right", "% " + what, []line{{X: shares, Y: right}}, &[2]float64{100 * calibrated, 100 * v.SpokenRight}}
	}
	charts := []chart{against("spoken wrong", sweep(v.Trials, evaluate.SpokenWrong), v.SpokenWrong)}
	if len(v.Unknown) > 0 {
		charts = append(charts, against("of unknown signs spoken", sweep(v.Unknown, evaluate.SpokenWrong), v.UnknownSpoken))
	}
	return charts
}

// Calibration sets the confidence that answers were given against how often they were right, in ten bands.
func (v view) Calibration() chart {
	const bands = 10
	var count, claimed, right [bands]float64
	for _, t := range slices.Concat(v.Trials, v.Unknown) {
		verdict := t.SpokenFrom(math.SmallestNonzeroFloat64)
		if verdict == evaluate.Silent {
			continue
		}
		band := min(int(t.Answer.Confidence*bands), bands-1)
		count[band]++
		claimed[band] += t.Answer.Confidence
		if verdict == evaluate.SpokenRight {
			right[band]++
		}
	}
	c := chart{Title: "% right", Across: "% confidence", Lines: []line{{"a perfect calibrator", []float64{0, 100}, []float64{0, 100}}}}
	measured := line{Name: "measured"}
	for band, n := range count {
		if n > 0 {
			measured.X = append(measured.X, 100*claimed[band]/n)
			measured.Y = append(measured.Y, 100*right[band]/n)
		}
	}
	if measured.X != nil {
		c.Lines = slices.Insert(c.Lines, 0, measured)
	}
	return c
}
