package learn

import (
	"math/rand/v2"
	"slices"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/augment"
)

// showings is how many times each sign is shown in a batch.
const showings = 2

// invented returns a class that has never been shown.
func invented(d augment.Dice) nn.Class { return nn.Class{ID: d.Uint64() | 1<<63} }

// signSampler makes the samples for the moving encoder: invented signs, and any real ones. Each comes
// with a sign that differs from it in one respect, and may come run into another.
type signSampler struct{ real []augment.Sign }

// class returns that of a real sign. Its mirror image is another, as "left" and "right" must be.
func class(sign int, mirrored bool) nn.Class {
	if mirrored {
		return nn.Class{ID: uint64(2*sign + 2)}
	}
	return nn.Class{ID: uint64(2*sign + 1)}
}

func (s signSampler) sample(rng *rand.Rand, batch *nn.Batch) {
	const realChance, forgeryChance, joinChance = 0.6, 0.35, 0.45
	d := augment.Dice{Rand: rng}
	mirrored := d.Chance(0.5)
	show := func(class nn.Class, sign augment.Sign) {
		for range min(showings, batch.Room()) {
			m := augment.Vary(d, augment.Cut(d, sign(d)), recognise.Frames)
			if mirrored {
				m = m.Mirror()
			}
			rows, stride := batch.Add(class)
			feature.Encode(m, rows, stride)
		}
	}

	var sign, neighbour augment.Sign
	own := invented(d)
	if len(s.real) > 0 && d.Chance(realChance) {
		i := d.IntN(len(s.real))
		sign, own = s.real[i], class(i, mirrored)
		if d.Chance(forgeryChance) {
			neighbour = augment.Forge(d, sign, s.any(d))
		}
	} else {
		sign, neighbour = augment.Invent(d)
	}
	show(own, sign)
	if neighbour != nil {
		show(invented(d), neighbour)
	}
	if d.Chance(joinChance) {
		pair := []augment.Sign{sign, s.any(d)}
		if d.Chance(0.5) {
			slices.Reverse(pair)
		}
		show(nn.Class{ID: invented(d).ID, Part: own.ID}, augment.RunTogether(d, pair[0], pair[1]))
	}
}

// any returns a real sign or an invented one.
func (s signSampler) any(d augment.Dice) augment.Sign {
	if len(s.real) > 0 && d.Chance(0.5) {
		return augment.Pick(d, s.real)
	}
	sign, _ := augment.Invent(d)
	return sign
}

// shapeSampler makes the samples for the still encoder.
type shapeSampler struct{ real []augment.Still }

func (s shapeSampler) sample(rng *rand.Rand, batch *nn.Batch) {
	const realChance, forgeryChance = 0.5, 0.15
	d := augment.Dice{Rand: rng}
	show := func(class nn.Class, still augment.Still) {
		for range min(showings, batch.Room()) {
			row, _ := batch.Add(class)
			augment.VaryStill(d, still(d)).Encode(row)
		}
	}
	if len(s.real) == 0 || !d.Chance(realChance) {
		for _, still := range augment.InventStill(d) {
			show(invented(d), still)
		}
		return
	}
	i := d.IntN(len(s.real))
	show(nn.Class{ID: uint64(i + 1)}, s.real[i])
	if d.Chance(forgeryChance) {
		show(invented(d), augment.ForgeStill(d, s.real[i]))
	}
}

// realSigns returns a sign for each part of an entry. Each signer has the same say, however many
// takes they made.
func realSigns(c cutter, examples []example) (signs []augment.Sign) {
	parts := make([][][]body.Motion, c.parts) // by part, signer and take
	for signer, group := range bySigner(examples) {
		for part := range parts {
			parts[part] = append(parts[part], nil)
		}
		for _, x := range group {
			for part, m := range c.cut(feature.RightHanded(x.sign.Motion)) {
				parts[part][signer] = append(parts[part][signer], m)
			}
		}
	}
	for _, signers := range parts {
		signs = append(signs, func(d augment.Dice) body.Motion {
			return slices.Clone(augment.Pick(d, augment.Pick(d, signers)))
		})
	}
	return signs
}

func realStill(examples []example) augment.Still {
	var signers [][]feature.Shape
	for _, group := range bySigner(examples) {
		var shapes []feature.Shape
		for _, x := range group {
			shapes = append(shapes, x.shape())
		}
		signers = append(signers, shapes)
	}
	return func(d augment.Dice) feature.Shape {
		return augment.Aim(d, augment.Pick(d, augment.Pick(d, signers)), augment.Pick(d, augment.Pick(d, signers)))
	}
}
