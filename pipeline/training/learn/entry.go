package learn

import (
	"math"

	"bayan/internal/arabic"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
)

// partLength is the usual postures in each part of a long entry. A sentence is read in parts, so
// that it must match in every one.
const partLength = 24

// example is a take as learning needs it.
type example struct {
	signer string
	sign   *feature.Sign
}

// shape returns the hand that a take holds up.
func (x example) shape() feature.Shape {
	if x.sign.Photo != nil {
		return *x.sign.Photo
	}
	return feature.Steadiest(x.sign.Motion).Shape
}

func motionsOf(examples []example) (motions []body.Motion) {
	for _, x := range examples {
		motions = append(motions, x.sign.Motion)
	}
	return motions
}

// bySigner groups examples, in the order in which their signers first come.
func bySigner(examples []example) (groups [][]example) {
	places := map[string]int{}
	for _, x := range examples {
		name := arabic.Fold(x.signer)
		place, known := places[name]
		if !known {
			place = len(groups)
			places[name] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], x)
	}
	return groups
}

// isStatic reports whether an entry is a hand shape: most of its takes are photos, or it is a letter
// or digit that is mostly held. A held word stays with the moving encoder, which also knows its place.
func isStatic(e *phrasebook.Entry, examples []example) bool {
	photos, held := 0, 0
	for _, x := range examples {
		if x.sign.Photo != nil {
			photos++
		} else if m := core(x.sign.Motion); feature.Steadiest(m).Fills(m) {
			held++
		}
	}
	return 2*photos > len(examples) || e.Spells() && 2*(photos+held) > len(examples)
}

func core(m body.Motion) body.Motion {
	from, to := m.Core()
	return m[from:to]
}

// cutter cuts an entry's takes into parts at the same points of the sign, whatever their pace.
type cutter struct {
	parts int
	guide []float32 // the features that takes are aligned to
}

// newCutter suits the length of an entry's guide. With no guide, the parts are of equal length.
func newCutter(e *phrasebook.Entry) cutter {
	c := cutter{parts: 1}
	if e.Guide != nil {
		guide := core(e.Guide)
		c.parts = max(int(math.Round(float64(len(guide))/partLength)), 1)
		c.guide = feature.Rows(guide)
	}
	if len(e.Trained) > 0 {
		c.parts = e.Trained[0].Parts
	}
	return c
}

func (c cutter) cut(m body.Motion) (parts []body.Motion) {
	m = core(m)
	if c.parts == 1 {
		return []body.Motion{m}
	}
	var path []int
	if c.guide != nil {
		plain, cost := feature.Align(c.guide, feature.Rows(m))
		mirrored, mirroredCost := feature.Align(c.guide, feature.Rows(m.Mirror()))
		path = plain
		if mirroredCost < cost {
			path = mirrored
		}
	}
	from := 0
	for part := 1; part <= c.parts; part++ {
		even := part * (len(m) - 1) / c.parts
		to := even
		if path != nil && part < c.parts {
			slack := len(m) / c.parts / 3
			to = min(max(path[part*(len(path)-1)/c.parts], even-slack), even+slack)
		}
		parts = append(parts, m[from:to+1])
		from = to
	}
	return parts
}

// prototypes returns one for each of an entry's examples.
func prototypes(encoder *recognise.Encoder, e *phrasebook.Entry, c cutter, examples []example) ([]phrasebook.Prototype, error) {
	all := make([]phrasebook.Prototype, len(examples))
	for i, x := range examples {
		var err error
		if e.Static {
			all[i], err = encoder.StillPrototype(x.shape())
		} else {
			all[i], err = encoder.Prototype(core(x.sign.Motion), c.cut(x.sign.Motion))
		}
		if err != nil {
			return nil, err
		}
		all[i].Shake = len(x.sign.Shakes) > 0
	}
	return all, nil
}

// ReadySigners is how many people must have signed an entry before it is ready for strangers.
const ReadySigners = 3

func ready(e *phrasebook.Entry) bool {
	signers := recognise.Signers(e)
	return len(signers) >= ReadySigners && recognise.Agreement(signers) >= recognise.Alike
}
