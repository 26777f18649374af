// Package learn makes a phrasebook from takes.
package learn

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/dataset"
)

// Options are what a user may choose. The rest of the recipe is the same for every data set.
type Options struct {
	Seed  uint64
	Steps int // 0 for as many as the recipe says
	// Outside are real signs that are not entries. They raise the thresholds of the entries that
	// they resemble, and are not trained on.
	Outside []Outsider
	// Progress, if set, is called as each stage begins. It returns what to call after each step.
	Progress func(stage string, steps int) (advance func())
}

// Result is a phrasebook without guides, and what was learned in making it.
type Result struct {
	Book   *phrasebook.Book
	Float  [len(phrasebook.Routes)]*nn.Network // by route: what the book's int8 networks were made from
	Alike  [][2]string                         // pairs of entries that its networks cannot tell apart
	Curves []Curve
}

// Curve is a measure at steps of training.
type Curve struct {
	Name          string
	Steps, Values []float64
}

func (c *Curve) add(step int, value float64) {
	c.Steps, c.Values = append(c.Steps, float64(step)), append(c.Values, value)
}

// Train makes a phrasebook of the entries that have a usable take.
func Train(ctx context.Context, set *dataset.Set, options Options) (*Result, error) {
	result := &Result{Book: outlineBook(set)}
	if len(result.Book.Entries) == 0 {
		return nil, errors.New("no signing was found in any take")
	}
	for _, route := range phrasebook.Routes {
		if result.Book.Classes(route) == nil {
			continue
		}
		t := trainer{options, route, dice{rand.New(rand.NewPCG(options.Seed, uint64(route)))}, result}
		if err := t.train(ctx, set); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// trainer makes one route's part of a result.
type trainer struct {
	Options
	route  phrasebook.Route
	dice   dice
	result *Result
}

func (t *trainer) train(ctx context.Context, set *dataset.Set) error {
	book := t.result.Book
	l := newLesson(book, t.route, set)
	l.schedule.Steps = cmp.Or(t.Steps, l.schedule.Steps)
	if err := t.calibrate(ctx, set, l); err != nil {
		return err
	}

	curve := Curve{Name: t.route.String() + " loss"}
	network, err := t.fit(ctx, "training", l, func(step int, loss float64, _ *nn.Network) { curve.add(step, loss) })
	if err != nil {
		return err
	}
	t.result.Float[t.route], t.result.Curves = network, append(t.result.Curves, curve)
	book.Networks[t.route] = network.Export(t.dice.Rand, l.sample)
	return t.review(l)
}

// fit trains a network on a lesson, and reports the mean loss at about twenty checkpoints.
func (t *trainer) fit(ctx context.Context, stage string, l *lesson, checkpoint func(step int, loss float64, n *nn.Network)) (*nn.Network, error) {
	advance := func() {}
	if t.Progress != nil {
		advance = t.Progress(stage+" "+t.route.String()+" signs", l.schedule.Steps)
	}
	network, every := nn.New(l.shape, t.dice.Rand), max(l.schedule.Steps/20, 1)
	step, sum := 0, 0.0
	return network, network.Train(ctx, l.schedule, t.dice.Rand, l.sample, func(loss float64) {
		advance()
		if step, sum = step+1, sum+loss; step%every == 0 {
			checkpoint(step, sum/float64(every), network)
			sum = 0
		}
	})
}
