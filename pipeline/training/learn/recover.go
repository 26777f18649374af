package learn

import (
	"cmp"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/augment"
)

// This file makes prototypes for trained entries of format 1, whose takes are gone.

// FromGuide gives an entry the prototype of its guide.
func FromGuide(encoder *recognise.Encoder, e *phrasebook.Entry) (err error) {
	guide := example{sign: &feature.Sign{Motion: e.Guide}}
	e.Trained, err = prototypes(encoder, e, newCutter(e), []example{guide})
	return err
}

// FromClassifier returns a prototype for each class of hand shapes: the mean of the invented hands that a
// classifier most surely takes for it. The logits have one more value, for anything else.
func FromClassifier(encoder *recognise.Encoder, classes int, logits func(feature.Shape) ([]float32, error)) ([]phrasebook.Prototype, error) {
	const tried, kept = 12_000, 40
	type hand struct {
		feature.Shape
		lead float32 // of its class's logit over the best other
	}
	best := make([][]hand, classes)
	d := augment.Seeded(1)
	for range tried {
		shape := augment.InventStill(d)[0](d)
		scores, err := logits(shape)
		if err != nil {
			return nil, err
		}
		ranked := slices.Sorted(slices.Values(scores))
		for class := range classes {
			rival := ranked[classes]
			if scores[class] == rival {
				rival = ranked[classes-1]
			}
			h := hand{shape, scores[class] - rival}
			place, _ := slices.BinarySearchFunc(best[class], h, func(a, b hand) int { return cmp.Compare(b.lead, a.lead) })
			if place < kept {
				best[class] = slices.Insert(best[class][:min(len(best[class]), kept-1)], place, h)
			}
		}
	}
	means := make([]phrasebook.Prototype, classes)
	for class, hands := range best {
		var all []phrasebook.Prototype
		for _, h := range hands {
			p, err := encoder.StillPrototype(h.Shape)
			if err != nil {
				return nil, err
			}
			all = append(all, p)
		}
		means[class] = recognise.Mean(all, false)
	}
	return means, nil
}
