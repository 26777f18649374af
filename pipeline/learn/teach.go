package learn

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
)

const (
	// lessonFrames is the frames that a lesson may read in all its steps: about 20 s of two cores.
	lessonFrames = 64_000
	// ReadySigners is how many people must have signed an entry before it is ready for strangers.
	ReadySigners = 3
)

// Teach trains a book's taught network afresh, on the takes that its entries hold, so that a take
// that was deleted leaves no trace. The other networks are left as they are.
func Teach(ctx context.Context, book *phrasebook.Book, progress func(stage string, steps int) (advance func())) error {
	l := &lesson{entries: book.Classes(phrasebook.Taught)}
	if book.Networks[phrasebook.Taught] = nil; l.entries == nil {
		return nil
	}
	var lengths []int
	for _, e := range l.entries {
		t, signers := make(takes, len(e.Signers())), e.Signers()
		for _, take := range e.Takes {
			i := slices.Index(signers, take.Signer)
			t[i], lengths = append(t[i], &feature.Sign{Motion: take.Motion}), append(lengths, len(take.Motion))
		}
		l.takes = append(l.takes, t)
	}
	describe(l)
	old, err := standIns(book, l.entries)
	if err != nil {
		return err
	}

	count, frames := len(l.entries), framesFor(lengths)
	l.mirrors = append(classify.Mirrors(l.entries), count+1)
	l.shape = nn.Shape{Frames: frames, Features: feature.Size, Width: 128, Units: 48, Classes: count + 2}
	l.schedule = nn.Schedule{Steps: min(1600+100*count, lessonFrames/frames), Batch: 32, Rate: 0.006, Decay: 0.05, Dropout: 0.2, Smoothing: 0.1}
	// The old signs have a class apart from the forgeries. A stranger's take is often called a
	// forgery, and must not be called an old sign as well.
	l.sample = func(rng *rand.Rand, rows []float32, stride int) int {
		d := dice{rng}
		class := d.IntN(count)
		m := l.takes[class].draw(d).Motion
		switch d.IntN(4) {
		case 0:
			m, class = pick(d, old), count
		case 1:
			m, class = counterfeit(d, m, pick(d, old)), count+1
		}
		return l.show(d, m, class, rows, stride)
	}
	t := trainer{Options: Options{Progress: progress}, route: phrasebook.Taught, dice: dice{rand.New(rand.NewPCG(1, uint64(phrasebook.Taught)))}}
	network, err := t.fit(ctx, "learning", l, func(int, float64, *nn.Network) {})
	if err == nil {
		book.Networks[phrasebook.Taught] = network.Export(t.dice.Rand, l.sample)
	}
	return err
}

// describe gives each entry what follows from its takes.
func describe(l *lesson) {
	var fresh []*phrasebook.Entry
	var motions [][]body.Motion
	for class, e := range l.entries {
		if e.New {
			e.Mirror, e.Longest = "", l.takes[class].longest()
			fresh, motions = append(fresh, e), append(motions, l.takes[class].motions())
		}
	}
	pairMirrors(fresh, motions)
	for class, e := range l.entries {
		paired := slices.ContainsFunc(l.entries, func(other *phrasebook.Entry) bool { return other.ID == e.Mirror })
		english := strings.Fields(strings.ToLower(e.English + " " + e.Text))
		directed := arabicSides.Replace(e.Text) != e.Text || slices.Contains(english, "left") || slices.Contains(english, "right")
		if e.Sided, e.Ready = !paired && (directed || e.Mirror != ""), ready(e); e.New {
			e.Guide = guideOf(l.takes[class].motions(), e.Mirror != "" || e.Sided)
		}
	}
}

// ready reports whether enough people have signed an entry, and most takes are like another person's.
func ready(e *phrasebook.Entry) bool {
	if len(e.Signers()) < ReadySigners {
		return false
	}
	templates, like := classify.Templates(e), 0
	for i, take := range e.Takes {
		for j, other := range e.Takes {
			if take.Signer != other.Signer && templates[i].Nearest(templates[j]) < classify.Alike {
				like++
				break
			}
		}
	}
	return 3*like >= 2*len(e.Takes)
}

// standIns returns guides that stand in for all that was not taught: the book's own, and the
// starter's where the book has few. None of those may be one of the taught signs over again.
func standIns(book *phrasebook.Book, taught []*phrasebook.Entry) (guides []body.Motion, err error) {
	for _, e := range book.Live() {
		if len(e.Takes) == 0 && e.Guide != nil {
			guides = append(guides, e.Guide)
		}
	}
	if len(guides) >= 40 {
		return guides, nil
	}
	starter, err := phrasebook.Open("")
	if err != nil {
		return nil, err
	}
	var known []feature.Template
	for _, e := range taught {
		known = append(known, feature.NewTemplate(e.Takes[0].Motion), feature.NewTemplate(e.Takes[len(e.Takes)-1].Motion))
	}
	for _, e := range starter.Entries {
		if e.Guide != nil && (len(guides) == 0 || feature.NewTemplate(e.Guide).Nearest(known...) > classify.Same) {
			guides = append(guides, e.Guide)
		}
	}
	return guides, nil
}
