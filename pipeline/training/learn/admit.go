package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
)

// admissible is the similarity to one of an entry's takes from which another is taken to be of the same sign.
// docs/recognition.md says how often that errs each way.
const admissible = 0.45

// admit moves each held take that is like one of the entry's to that take's variant. An entry that has no
// takes yet begins with the most typical of those that are held.
func admit(encoder *recognise.Encoder, e *phrasebook.Entry) error {
	if len(e.Held) == 0 {
		return nil
	}
	takes, err := encodedWhole(encoder, e)
	if err != nil {
		return err
	}
	admitted, waiting := slices.Clone(takes[:len(e.Takes)]), takes[len(e.Takes):]
	for _, p := range e.Trained {
		admitted = append(admitted, phrasebook.Take{Prototype: p})
	}
	similarity := recognise.Similarity
	if e.Sided {
		similarity = recognise.Facing
	}
	for len(waiting) > 0 {
		next, variant := nearest(waiting, admitted, similarity)
		if len(admitted) == 0 {
			next = mostTypical(waiting)
		}
		if next < 0 {
			break
		}
		waiting[next].Variant = variant
		admitted = append(admitted, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	held := e.Held
	e.Held = nil
	for _, take := range held { // They keep the order in which they came.
		at := slices.IndexFunc(admitted, func(t phrasebook.Take) bool { return t.Landmarks.ID == take.Landmarks.ID })
		if at < 0 {
			e.Held = append(e.Held, take)
			continue
		}
		take.Variant = admitted[at].Variant
		e.Takes = append(e.Takes, take)
	}
	return nil
}

// encodedWhole returns all of an entry's takes, each with a prototype of one part.
func encodedWhole(encoder *recognise.Encoder, e *phrasebook.Entry) ([]phrasebook.Take, error) {
	takes := e.AllTakes()
	examples, err := examplesOf(takes)
	if err != nil {
		return nil, err
	}
	if len(e.Trained) == 0 {
		e.Static = isStatic(e, examples)
	}
	made, err := prototypes(encoder, e, cutter{parts: 1}, examples)
	for i := range made {
		takes[i].Prototype = made[i]
	}
	return takes, err
}

// nearest returns the place of the waiting take that is most like an admitted one, and the variant of that.
// The place is -1 if none is admissible.
func nearest(waiting, admitted []phrasebook.Take, similarity func(a, b phrasebook.Prototype) float32) (place, variant int) {
	place = -1
	best := float32(admissible)
	for i := range waiting {
		for _, other := range admitted {
			if s := similarity(waiting[i].Prototype, other.Prototype); s >= best {
				best, place, variant = s, i, other.Variant
			}
		}
	}
	return place, variant
}

// mostTypical returns the place of the first take that is like as many others as any is.
func mostTypical(takes []phrasebook.Take) int {
	counts := make([]int, len(takes))
	for i := range takes {
		for _, other := range takes {
			if recognise.Similarity(takes[i].Prototype, other.Prototype) >= admissible {
				counts[i]++
			}
		}
	}
	return slices.Index(counts, slices.Max(counts))
}
