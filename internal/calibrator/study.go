package main

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"bayan/internal/trial"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/training/augment"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// The calibrator is fitted on these signers only. The others, and arsl28, are kept for the tests.
var (
	karslSigners = []string{"01", "02"}
	mlrSigners   = []string{"user01", "user03", "user05"}
)

// shared are the texts that more than one of the data sets has a sign for, or that look the same.
var shared = []string{"يأكل", "السلام عليكم", "salam alaykum"}

// study is a phrasebook, and what is signed to it.
type study struct {
	name   string
	book   *phrasebook.Book
	weight float64
	groups []group
}

// group is lines of one kind. Its weight says how common that kind is taken to be at a counter.
type group struct {
	name   string
	weight float64
	lines  []trial.Line
}

// recordings are the data sets, with only the signers that may be fitted on.
type recordings struct {
	karsl, mlr                            *dataset.Set
	letterClips, letterRows, letterPhotos *dataset.Set
	foreign                               []trial.Line // of no phrasebook here
	dice                                  augment.Dice
}

func loadRecordings(ctx context.Context, data, labels string) (*recordings, error) {
	sets := map[string]*dataset.Set{}
	const clips, rows, photos = "karsl-letters-digits", "letters/arsl32-webcam.csv", "letter-photos"
	for _, name := range []string{"karsl50", "mlr511", "phrases10", "intel-asl", clips, rows, photos} {
		var tables []string
		if strings.Contains(name, "letter") {
			tables = []string{labels}
		}
		set, err := trial.Load(ctx, filepath.Join(data, name), tables...)
		if err != nil {
			return nil, err
		}
		sets[name] = set
	}
	phrases, _ := trial.First(sets["phrases10"], 8)
	return &recordings{
		karsl: trial.By(sets["karsl50"], karslSigners...), mlr: trial.By(sets["mlr511"], mlrSigners...),
		letterClips: letters(sets[clips]), letterRows: letters(sets[rows]), letterPhotos: letters(sets[photos]),
		foreign: slices.Concat(outside(phrases), outside(sets["intel-asl"])), dice: augment.Seeded(1),
	}, nil
}

// letters leaves out the digits, some of which are the very hands that another source has for letters.
func letters(set *dataset.Set) *dataset.Set {
	return trial.Only(set, func(t *dataset.Take) bool { return !strings.ContainsAny(set.Text(t.Entry), "0123456789") })
}

// outside returns a set's signs as ones from outside a phrasebook, but for those that it may share.
func outside(set *dataset.Set) []trial.Line {
	return trial.Outside(trial.Only(set, func(t *dataset.Take) bool { return !slices.Contains(shared, set.Text(t.Entry)) }))
}

// usual returns what a stranger may sign to a phrasebook: its signs and others, alone and in lines.
func (r *recordings) usual(stranger *dataset.Set, others []trial.Line) []group {
	const lines = 100
	return []group{
		{"signs", 1, trial.Singles(stranger)},
		{"outside", 0.6, slices.Concat(others, r.foreign)},
		{"lines", 0.6, trial.Lines(r.dice, stranger, lines, nil)},
		{"lines with an outside sign", 0.3, trial.Lines(r.dice, stranger, lines/2, others)},
	}
}

// familiar returns what a phrasebook's own teachers sign to it, from takes that it was not made of.
func (r *recordings) familiar(later *dataset.Set) []group {
	return []group{{"the teacher", 0.25, trial.Singles(later)}, {"the teacher's lines", 0.15, trial.Lines(r.dice, later, 30, nil)}}
}

// everyFifth splits off a fifth of a set's entries, which then stand for signs that a phrasebook lacks.
func everyFifth(set *dataset.Set, first int) (kept, left *dataset.Set) {
	isLeft := func(t *dataset.Take) bool {
		return slices.IndexFunc(set.Entries, func(e phrasebook.Entry) bool { return e.ID == t.Entry })%5 == first
	}
	return trial.Only(set, func(t *dataset.Take) bool { return !isLeft(t) }), trial.Only(set, isLeft)
}

func without(signers []string, one string) []string {
	return slices.DeleteFunc(slices.Clone(signers), func(signer string) bool { return signer == one })
}

// studies has each signer in turn be the stranger, to phrasebooks that were trained, taught, or both.
func (r *recordings) studies(ctx context.Context) (all []study, err error) {
	var starters []study
	for i, stranger := range karslSigners {
		studies, err := r.karslStudies(ctx, i, stranger)
		if err != nil {
			return nil, err
		}
		starters = append(starters, studies[0])
		all = append(all, studies...)
	}
	for i, stranger := range mlrSigners {
		studies, err := r.mlrStudies(ctx, i, stranger, starters[i%len(starters)])
		if err != nil {
			return nil, err
		}
		all = append(all, studies...)
	}
	return all, nil
}

// karslStudies begins with that of a phrasebook like the starter, with words and letters.
func (r *recordings) karslStudies(ctx context.Context, fold int, name string) ([]study, error) {
	known, lacking := everyFifth(r.karsl, fold)
	teacher, stranger := trial.By(known, without(karslSigners, name)...), trial.By(known, name)
	mlr, _ := trial.First(r.mlr, 2)
	others := slices.Concat(outside(lacking), outside(mlr))

	// Letters are learnt from one source, and shown by the others.
	learnt, again := trial.First(r.letterRows, 70)
	shown := r.letterClips
	if fold == 1 {
		learnt, again = trial.First(r.letterClips, 1)
		shown, _ = trial.First(r.letterRows, 10)
	}
	lesson, later := trial.First(teacher, 2)
	training := &dataset.Set{Entries: slices.Concat(lesson.Entries, learnt.Entries), Takes: slices.Concat(lesson.Takes, learnt.Takes)}
	starter, err := train(ctx, "karsl50 without "+name, training)
	if err != nil {
		return nil, err
	}
	groups := append(slices.Concat(r.usual(stranger, others), r.familiar(later)),
		group{"letters", 0.3, trial.Singles(shown)},
		group{"photos", 0.3, trial.Singles(r.letterPhotos)},
		group{"the teacher's letters", 0.6, trial.Singles(again)})
	if len(again.Signers()) > 0 { // The other source's clips are read too poorly to be run together.
		groups = append(groups, group{"spelling", 0.8, trial.Lines(r.dice, again, 100, nil)})
	}

	taught, err := trial.Teach(phrasebook.Empty(""), lesson)
	return []study{
		{"karsl trained", starter, 1.5, groups},
		{"karsl taught", taught, 1, append(r.usual(stranger, others), r.familiar(later)...)},
	}, err
}

func (r *recordings) mlrStudies(ctx context.Context, fold int, name string, starter study) ([]study, error) {
	teachers, stranger := without(mlrSigners, name), trial.By(r.mlr, name)
	karsl, _ := trial.First(r.karsl, 1)
	clips, _ := trial.First(r.letterClips, 1)
	others := slices.Concat(outside(karsl), outside(clips))
	learnt, again := trial.First(trial.By(r.mlr, teachers...), 8)
	trained, err := train(ctx, "mlr511 without "+name, learnt)
	if err != nil {
		return nil, err
	}
	studies := []study{{"mlr trained", trained, 1, append(r.usual(stranger, others), r.familiar(again)...)}}

	for count := 1; count <= len(teachers); count++ {
		lesson, later := trial.First(trial.By(r.mlr, teachers[:count]...), 3)
		onto, err := trial.Teach(starter.book, lesson)
		if err != nil {
			return nil, err
		}
		groups := append(r.usual(stranger, r.foreign), r.familiar(later)...)
		groups = append(groups, group{"old entries", 0.4, starter.groups[0].lines})
		studies = append(studies, study{fmt.Sprint("mlr onto the starter, by ", count), onto, 0.5, groups})

		known, lacking := everyFifth(lesson, fold+count)
		small, err := trial.Teach(phrasebook.Empty(""), lacking)
		if err != nil {
			return nil, err
		}
		studies = append(studies, study{fmt.Sprint("two entries, by ", count), small, 0.15, []group{
			{"signs", 1, trial.Singles(stranger)}, {"outside", 0.4, slices.Concat(outside(known), others)},
		}})

		sentences, err := r.sentenceStudy(lesson, stranger)
		if err != nil {
			return nil, err
		}
		studies = append(studies, sentences)
	}
	return studies, nil
}

// sentenceStudy teaches whole sentences that were spliced from signs. The stranger makes those, and also
// others that differ by a sign or by order.
func (r *recordings) sentenceStudy(lesson, stranger *dataset.Set) (study, error) {
	const sentences = 12
	taught := &dataset.Set{}
	var known, near []trial.Line
	for i := range sentences {
		id := fmt.Sprintf("sentence %02d", i)
		taught.Entries = append(taught.Entries, phrasebook.Entry{ID: id, Text: id})
		order := r.dice.Perm(len(lesson.Entries))
		signs := order[:2+i%3]
		for take := range 3 * len(lesson.Signers()) {
			signer := lesson.Signers()[take/3]
			sign := r.sentence(trial.By(lesson, signer), signs, id).Sign
			taught.Takes = append(taught.Takes, dataset.Take{Signer: signer, Entry: id, Signs: []feature.Sign{sign}})
		}
		for range 5 {
			known = append(known, r.sentence(stranger, signs, id))
		}
		for place := range signs {
			changed := slices.Clone(signs)
			changed[place] = order[len(signs)+place]
			near = append(near, r.sentence(stranger, changed, ""))
		}
		near = append(near, r.sentence(stranger, signs[1:], ""), r.sentence(stranger, slices.Concat(signs[1:], signs[:1]), ""))
	}
	book, err := trial.Teach(phrasebook.Empty(""), taught)
	groups := []group{{"signs", 1, known}, {"outside", 0.5, near}, {"foreign", 0.1, r.foreign}}
	return study{fmt.Sprint("sentences, by ", len(lesson.Signers())), book, 0.4, groups}, err
}

// sentence splices a take of each of some entries, which are given by their places, into one sign.
func (r *recordings) sentence(set *dataset.Set, entries []int, text string) trial.Line {
	var signs []trial.Line
	for _, place := range entries {
		takes := trial.Only(set, func(t *dataset.Take) bool { return t.Entry == set.Entries[place].ID })
		signs = append(signs, augment.Pick(r.dice, trial.Singles(takes)))
	}
	line := trial.Splice(r.dice, signs...)
	line.Texts, line.Spans = []string{text}, line.Spans[:1]
	return line
}

func train(ctx context.Context, name string, set *dataset.Set) (*phrasebook.Book, error) {
	log.Print("training on ", name)
	result, err := learn.Train(ctx, set, learn.Options{Seed: 1})
	if err != nil {
		return nil, err
	}
	return result.Book, nil
}
