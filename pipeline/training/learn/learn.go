// Package learn gives a phrasebook's entries their prototypes and guides, and trains and tunes the
// encoders that make the prototypes.
package learn

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/augment"
	"bayan/pipeline/training/dataset"
)

// Options are what a user may choose. The rest of the recipe is the same for every data set.
type Options struct {
	Seed  uint64
	Steps int // of tuning; 0 for as many as the recipe says
	// GuideSigners is the fewest signers that an entry needs for a guide, so that none is one
	// person's own signing.
	GuideSigners int
	// KeepTakes leaves the takes in the phrasebook, under their signers' names.
	KeepTakes bool
	// Outside are real signs that are no entries, and that must not be taken for any.
	Outside *dataset.Set
	// Progress, if set, is called as each stage begins. It returns what to call after each step.
	Progress func(stage string, steps int) (advance func())
}

// Result is a phrasebook, and what was learned in making it.
type Result struct {
	Book   *phrasebook.Book
	Curves []Curve
	// Alike are the ids of pairs of entries that can seldom be told apart.
	Alike [][2]string
	// Ambiguous are those of pairs that the signers do not keep apart, and that are never sure.
	Ambiguous [][2]string
}

// Curve is a measure at steps of training.
type Curve struct {
	Name          string
	Steps, Values []float64
}

// subject is an entry, with the takes that it is learnt from.
type subject struct {
	entry    phrasebook.Entry
	examples []example
	cutter   cutter
}

// Train makes a phrasebook of the entries that have a usable take, with the base encoders tuned on them.
func Train(ctx context.Context, set *dataset.Set, o Options) (*Result, error) {
	subjects := subjectsOf(set)
	if len(subjects) == 0 {
		return nil, errors.New("no signing was found in any take")
	}
	result := &Result{Book: phrasebook.Empty(set.Language)}
	var err error
	result.Ambiguous, err = markAmbiguous(subjects)
	if err != nil {
		return nil, err
	}
	if err := o.tune(ctx, result, subjects); err != nil {
		return nil, err
	}
	encoder, err := recognise.NewEncoder(result.Book.Encoders)
	if err != nil {
		return nil, err
	}
	defer encoder.Close()
	for _, s := range subjects {
		if err := o.describe(encoder, &s); err != nil {
			return nil, err
		}
		result.Book.Entries = append(result.Book.Entries, s.entry)
	}
	for _, pair := range Alike(result.Book, twins) {
		result.Alike = append(result.Alike, [2]string{pair.First, pair.Second})
	}
	if o.Outside != nil {
		err = addOthers(encoder, result.Book, o.Outside)
	}
	return result, err
}

// subjectsOf returns a set's entries that have a usable take.
func subjectsOf(set *dataset.Set) (subjects []subject) {
	examples := map[string][]example{}
	for i := range set.Takes {
		take := &set.Takes[i]
		if sign := take.Sign(); sign != nil {
			examples[take.Entry] = append(examples[take.Entry], example{take.Signer, sign})
		}
	}
	var book phrasebook.Book
	for _, e := range set.Entries {
		if examples[e.ID] != nil {
			e.Static = isStatic(&e, examples[e.ID])
			examples[e.ID] = usable(&e, examples[e.ID])
			book.Entries = append(book.Entries, e)
		}
	}
	sides := newSides(&book, func(e *phrasebook.Entry) []example { return examples[e.ID] })
	for i := range book.Entries {
		e := &book.Entries[i]
		if e.Static {
			e.Guide = spell(examples[e.ID])
		} else {
			sides.mark(e)
			e.Guide = guideOf(motionsOf(examples[e.ID]), e.Sided)
		}
		subjects = append(subjects, subject{*e, examples[e.ID], newCutter(e)})
	}
	return subjects
}

// usable leaves out the takes that were badly tracked, unless there are no others.
func usable(e *phrasebook.Entry, examples []example) []example {
	examples = slices.DeleteFunc(examples, func(x example) bool { return !e.Static && x.sign.Motion == nil })
	sound := slices.DeleteFunc(slices.Clone(examples), func(x example) bool { return x.sign.Flaw != "" })
	if len(sound) > 0 {
		return sound
	}
	return examples
}

// tune fits each of a book's encoders to the entries that it reads.
func (o Options) tune(ctx context.Context, result *Result, subjects []subject) error {
	moving, still, err := recognise.Networks(result.Book.Encoders)
	if err != nil {
		return err
	}
	var signs signSampler
	var shapes shapeSampler
	for i := range subjects {
		s := &subjects[i]
		if s.entry.Static {
			shapes.real = append(shapes.real, realStill(s.examples))
		} else {
			signs.real = append(signs.real, realSigns(s.cutter, s.examples)...)
		}
		s.entry.Tuned = true
	}
	rng := augment.Seeded(o.Seed).Rand
	if signs.real != nil {
		curve, err := o.fit(ctx, "moving", moving, scaled(movingTuning, len(signs.real)), rng, signs.sample)
		if err != nil {
			return err
		}
		result.Book.Encoders.Moving, result.Curves = moving.Bytes(), append(result.Curves, curve)
	}
	if shapes.real != nil {
		curve, err := o.fit(ctx, "still", still, scaled(stillTuning, len(shapes.real)), rng, shapes.sample)
		if err != nil {
			return err
		}
		result.Book.Encoders.Still, result.Curves = still.Bytes(), append(result.Curves, curve)
	}
	return nil
}

// scaled lengthens a schedule for a data set of many signs, so that each is still shown often.
func scaled(s nn.Schedule, signs int) nn.Schedule {
	const usual, most = 100, 4
	s.Steps = s.Steps * min(max(signs, usual), most*usual) / usual
	return s
}

// fit trains a network, and returns its mean loss at about twenty checkpoints.
func (o Options) fit(ctx context.Context, name string, n *nn.Network, s nn.Schedule, rng *rand.Rand, sample nn.Sampler) (Curve, error) {
	s.Steps = cmp.Or(o.Steps, s.Steps)
	advance := func() {}
	if o.Progress != nil {
		advance = o.Progress("training the "+name+" encoder", s.Steps)
	}
	curve := Curve{Name: name + " loss"}
	every := max(s.Steps/20, 1)
	step, sum := 0, 0.0
	err := n.Train(ctx, s, rng, sample, func(loss float64) {
		advance()
		step++
		sum += loss
		if step%every == 0 {
			curve.Steps = append(curve.Steps, float64(step))
			curve.Values = append(curve.Values, sum/float64(every))
			sum = 0
		}
	})
	return curve, err
}

// describe gives an entry its takes, if they are to be kept, or else a prototype for each signer.
func (o Options) describe(encoder *recognise.Encoder, s *subject) error {
	e := &s.entry
	signers := bySigner(s.examples)
	photos := slices.ContainsFunc(s.examples, func(x example) bool { return x.sign.Motion == nil })
	for _, examples := range signers {
		made, err := prototypes(encoder, e, s.cutter, examples)
		if err != nil {
			return err
		}
		room := min(phrasebook.MaxTakes/2/len(signers), len(examples)) // The other half is left for lessons.
		if !o.KeepTakes || photos || room == 0 {
			e.Trained = append(e.Trained, recognise.Mean(made, e.Sided))
			continue
		}
		for i, x := range examples[:room] {
			take := phrasebook.NewTake(cmp.Or(x.signer, Unnamed), x.sign.Motion, made[i].Shake)
			take.Prototype = made[i]
			e.Takes = append(e.Takes, take)
		}
	}
	e.Ready = ready(e)
	if len(signers) < o.GuideSigners {
		e.Guide = nil
	}
	return nil
}

// Unnamed is the signer of a take that names none.
const Unnamed = "unnamed"
