package recognise

import (
	"slices"

	"bayan/models/phrasebook"
)

// slowestSign is the seconds up to which a take may be one sign that was made slowly.
const slowestSign = 3.5

// template is one way of making a sign, as the decoder looks for it.
type template struct {
	phrasebook.Prototype // Only the first view of its vectors is looked for.
	// entry is nil for a sign that is no entry, and that must not be taken for one.
	entry     *phrasebook.Entry
	still     bool
	row       int     // of its first part, among the index's vectors
	pace      float32 // the logarithm of the seconds of one part
	signers   int
	agreement float32                // of its signers
	examples  []phrasebook.Prototype // of each of its takes, or its signers
}

// index holds all of a phrasebook's templates, with the moving ones first.
type index struct {
	templates  []template
	vectors    []float32 // a row for each part of each template
	movingRows int
	// mixed is set where some entries were taught at a site and the encoder was tuned on others.
	mixed bool
}

func newIndex(book *phrasebook.Book) *index {
	x := new(index)
	entries := map[string]*phrasebook.Entry{}
	kinds := map[bool]bool{}
	for i := range book.Entries {
		e := &book.Entries[i]
		entries[e.ID] = e
		kinds[e.Tuned] = true
	}
	x.mixed = len(kinds) == 2
	for _, still := range []bool{false, true} {
		x.movingRows = x.rows()
		for i := range book.Entries {
			if e := &book.Entries[i]; e.Static == still {
				for _, variant := range e.Variants() {
					x.addVariant(e, &variant, entries[e.Mirror])
				}
			}
		}
		for _, other := range book.Others {
			if other.Static == still {
				x.addOther(other)
			}
		}
	}
	return x
}

func (x *index) rows() int { return len(x.vectors) / size }

// addVariant adds the mean of those who sign an entry in one way. Sources differ over the hands of some letters, and a mean of
// two hands is neither, so a hand shape with few signers is looked for by each one's.
func (x *index) addVariant(e, variant, opposite *phrasebook.Entry) {
	const few = 6
	signers := Signers(variant)
	if len(signers) == 0 {
		return
	}
	t := template{entry: e, still: e.Static, signers: len(signers), agreement: Agreement(signers)}
	t.examples = slices.Clone(variant.Trained)
	for _, take := range variant.Takes {
		t.examples = append(t.examples, take.Prototype)
	}
	t.Prototype = Mean(signers, e.Sided)
	x.addWithImage(t, opposite)
	if !e.Static || len(signers) == 1 || len(signers) > few {
		return
	}
	for _, own := range signers {
		x.addWithImage(template{Prototype: own, entry: e, still: true, signers: 1}, opposite)
	}
}

// addWithImage adds a template and its mirror image. Where the side is the meaning, that image is the
// opposite entry, or no entry.
func (x *index) addWithImage(t template, opposite *phrasebook.Entry) {
	x.add(t)
	t.Prototype = Mirrored(t.Prototype)
	if t.entry != nil && t.entry.Sided {
		t.entry = opposite
	}
	x.add(t)
}

// addOther adds a sign that is no entry, unless it has since been taught as one.
func (x *index) addOther(other phrasebook.Other) {
	taught := slices.ContainsFunc(x.templates, func(t template) bool {
		return t.entry != nil && !t.entry.Tuned && t.still == other.Static && Facing(t.Prototype, other.Prototype) >= Alike
	})
	if !taught {
		x.addWithImage(template{Prototype: other.Prototype, still: other.Static, signers: 1}, nil)
	}
}

func (x *index) add(t template) {
	const briefest = 0.4 // seconds, which is the shortest window
	t.row = x.rows()
	t.pace = logf(max(t.Seconds, briefest) / float32(t.Parts))
	x.templates = append(x.templates, t)
	x.vectors = append(x.vectors, t.Vectors[0]...)
	// One sign that a teacher made slowly has parts too, which a quicker stranger's would not match.
	if t.Parts > 1 && t.Seconds <= slowestSign {
		t.Prototype = undivided(t.Prototype)
		x.add(t)
	}
}
