package recognise

import (
	"slices"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// Levels of similarity that hold for any of Bayan's encoders, since all are trained by one loss.
const (
	// Alike is that from which two prototypes may well be of one sign.
	Alike = 0.5
	// Same is that from which two prototypes can seldom be told apart.
	Same = 0.8
)

// Prototype returns that of a take, given whole and cut into its parts.
func (e *Encoder) Prototype(whole body.Motion, parts []body.Motion) (phrasebook.Prototype, error) {
	p := phrasebook.Prototype{Parts: len(parts), Seconds: float32(max(whole.Seconds(), 1.0/body.Rate))}
	stretches := slices.Concat(parts, thirdsOf(whole))
	if p.Parts > 1 {
		stretches = append(stretches, whole)
	}
	for _, stretch := range stretches {
		stretches = append(stretches, stretch.Mirror())
	}
	vectors, err := e.Motions(stretches...)
	if err != nil {
		return p, err
	}
	for view, half := range [][]float32{vectors[:len(vectors)/2], vectors[len(vectors)/2:]} {
		p.Vectors[view], half = half[:p.Parts*size], half[p.Parts*size:]
		p.Thirds[view], half = half[:phrasebook.Thirds*size], half[phrasebook.Thirds*size:]
		if p.Parts > 1 {
			p.Whole[view] = half
		}
	}
	return p, nil
}

func thirdsOf(m body.Motion) []body.Motion {
	last := len(m) - 1
	return []body.Motion{m[:last/3+1], m[last/3 : 2*last/3+1], m[2*last/3:]}
}

// StillPrototype returns that of a hand shape.
func (e *Encoder) StillPrototype(shape feature.Shape) (phrasebook.Prototype, error) {
	vectors, err := e.Shapes(shape, shape.Mirror())
	if err != nil {
		return phrasebook.Prototype{}, err
	}
	return phrasebook.Prototype{Parts: 1, Vectors: [2][]float32{vectors[:size], vectors[size:]}}, nil
}

// Mirrored returns the prototype of the mirror image.
func Mirrored(p phrasebook.Prototype) phrasebook.Prototype {
	p.Vectors = [2][]float32{p.Vectors[1], p.Vectors[0]}
	p.Whole = [2][]float32{p.Whole[1], p.Whole[0]}
	p.Thirds = [2][]float32{p.Thirds[1], p.Thirds[0]}
	return p
}

// undivided returns a prototype with all of its take as one part.
func undivided(p phrasebook.Prototype) phrasebook.Prototype {
	if p.Parts > 1 {
		p.Parts, p.Vectors = 1, p.Whole
	}
	return p
}

// Facing is the similarity of two prototypes as they stand, from -1 to 1. Those with different
// numbers of parts are compared as wholes.
func Facing(a, b phrasebook.Prototype) float32 {
	if a.Parts != b.Parts {
		a, b = undivided(a), undivided(b)
	}
	return nn.Dot(a.Vectors[0], b.Vectors[0]) / float32(a.Parts)
}

// Similarity is that of two prototypes, made with either hand.
func Similarity(a, b phrasebook.Prototype) float32 { return max(Facing(a, b), Facing(a, Mirrored(b))) }

// Mean returns the mean of some prototypes with equal numbers of parts. Unless the side is the
// meaning, each is first turned to face as the earlier ones do.
func Mean(prototypes []phrasebook.Prototype, sided bool) phrasebook.Prototype {
	mean := phrasebook.Prototype{Parts: prototypes[0].Parts}
	shakes := 0
	for i, p := range prototypes {
		if i > 0 && !sided && Facing(mean, Mirrored(p)) > Facing(mean, p) {
			p = Mirrored(p)
		}
		for view := range p.Vectors {
			mean.Vectors[view] = sum(mean.Vectors[view], p.Vectors[view])
			mean.Whole[view] = sum(mean.Whole[view], p.Whole[view])
			mean.Thirds[view] = sum(mean.Thirds[view], p.Thirds[view])
		}
		mean.Seconds += p.Seconds / float32(len(prototypes))
		if p.Shake {
			shakes++
		}
	}
	for _, vectors := range slices.Concat(mean.Vectors[:], mean.Whole[:], mean.Thirds[:]) {
		for vector := range slices.Chunk(vectors, size) {
			nn.Normalise(vector)
		}
	}
	mean.Shake = 2*shakes > len(prototypes)
	return mean
}

// sum adds some values to a total, which may be nil.
func sum(total, values []float32) []float32 {
	if total == nil {
		return slices.Clone(values)
	}
	for i, value := range values {
		total[i] += value
	}
	return total
}

// Signers returns a prototype for each person who has made an entry in the usual way, so that each has the
// same say however many takes they made.
func Signers(entry *phrasebook.Entry) []phrasebook.Prototype {
	e := entry.Variants()[0]
	signers := slices.Clone(e.Trained)
	for _, name := range e.Signers() {
		var takes []phrasebook.Prototype
		for _, take := range e.Takes {
			if take.By(name) {
				takes = append(takes, take.Prototype)
			}
		}
		signers = append(signers, Mean(takes, e.Sided))
	}
	return signers
}

// Agreement is the mean similarity of each pair of prototypes. It is zero for fewer than two.
func Agreement(prototypes []phrasebook.Prototype) float32 {
	var total, pairs float32
	for i := range prototypes {
		for j := range i {
			total += Similarity(prototypes[i], prototypes[j])
			pairs++
		}
	}
	return total / max(pairs, 1)
}

// Centre returns the prototype that an entry is looked for by: the mean of its signers. It reports
// whether the entry has any.
func Centre(e *phrasebook.Entry) (phrasebook.Prototype, bool) {
	signers := Signers(e)
	if len(signers) == 0 {
		return phrasebook.Prototype{}, false
	}
	return Mean(signers, e.Sided), true
}
