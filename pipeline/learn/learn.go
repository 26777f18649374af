// Package learn makes a phrasebook from takes.
package learn

import (
	"context"
	"errors"
	"math/rand/v2"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
)

// Options are what a user may choose. The rest of the recipe is the same for every data set.
type Options struct {
	Seed  uint64
	Steps int // 0 for as many as the data calls for
	// Progress, if set, is called after each step.
	Progress func(step, steps int, loss float64)
}

// Train returns a phrasebook without guides, and the float32 network that its own was made from.
// Entries without a usable take are left out.
func Train(ctx context.Context, set *dataset.Set, options Options) (*phrasebook.Book, *nn.Network, error) {
	book := &phrasebook.Book{Language: set.Language, Thresholds: phrasebook.Thresholds{Sure: 0.7, Unsure: 0.2}}
	takes := usable(set)
	lesson := &lesson{frames: 24}
	for _, e := range set.Entries {
		if len(takes[e.ID]) > 0 {
			book.Entries, lesson.takes = append(book.Entries, e), append(lesson.takes, takes[e.ID])
		}
	}
	if len(book.Entries) == 0 {
		return nil, nil, errors.New("no signing was found in any take")
	}
	pairMirrors(book, lesson.takes)
	lesson.mirrors = classify.Mirrors(book)

	rng := rand.New(rand.NewPCG(options.Seed, 0))
	network := nn.New(nn.Shape{Frames: lesson.frames, Features: feature.Size, Width: 128, Units: 64, Classes: len(book.Entries) + 1}, rng)
	schedule := nn.Schedule{Steps: options.Steps, Batch: 32, Rate: 0.004, Decay: 0.05, Dropout: 0.2, Smoothing: 0.1}
	if schedule.Steps == 0 {
		schedule.Steps = 1200
	}
	step := 0
	err := network.Train(ctx, schedule, rng, lesson.sample, func(loss float64) {
		if step++; options.Progress != nil {
			options.Progress(step, schedule.Steps, loss)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	book.Network = network.Export(rng, lesson.sample)
	return book, network, nil
}

// usable returns each entry's motions.
func usable(set *dataset.Set) map[string][]body.Motion {
	motions := map[string][]body.Motion{}
	for _, take := range set.Takes {
		if sign := take.Sign(); sign != nil {
			motions[take.Entry] = append(motions[take.Entry], sign.Motion)
		}
	}
	return motions
}
