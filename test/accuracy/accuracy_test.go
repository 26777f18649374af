// Package accuracy measures the figures of docs/results.md, on signers whom nothing was trained or fitted on.
package accuracy

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/internal/trial"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/site"
	"bayan/pipeline/training/augment"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/evaluate"
	"bayan/pipeline/training/learn"
)

var long = flag.Bool("long", false, "measure accuracy on the test signers")

// The test signers. The recipe was chosen, and the calibrator fitted, on the others.
var (
	karslTester = "03"
	mlrTesters  = []string{"user07", "user09", "user11"}
)

// sameSigns are the clips of the Egyptian set that show a sign of the starter's.
var sameSigns = []string{"الحمد لله", "شكرا", "السلام عليكم"}

func needLong(t *testing.T) {
	if !*long {
		t.Skip("takes minutes: `make accuracy` runs it")
	}
}

func load(t *testing.T, name string) *dataset.Set {
	needLong(t)
	return rig.Must(trial.Load(t.Context(), rig.Data(t, name)))
}

func train(t *testing.T, set *dataset.Set) *phrasebook.Book {
	return rig.Must(learn.Train(t.Context(), set, learn.Options{Seed: 1})).Book
}

func without(set *dataset.Set, signers ...string) *dataset.Set {
	return trial.Only(set, func(take *dataset.Take) bool { return !slices.Contains(signers, take.Signer) })
}

// strangers returns real signs that no phrasebook here has.
func strangers(t *testing.T) *dataset.Set {
	egyptian := trial.Only(load(t, "outside/egyptian"), func(take *dataset.Take) bool { return !slices.Contains(sameSigns, take.Entry) })
	return unnamed(slices.Concat(load(t, "outside/asl").Takes, egyptian.Takes))
}

// unnamed returns takes as a set whose labels mean nothing.
func unnamed(takes []dataset.Take) *dataset.Set {
	set := &dataset.Set{Entries: []phrasebook.Entry{{ID: "?", Text: "?"}}, Takes: slices.Clone(takes)}
	for i := range set.Takes {
		set.Takes[i].Entry = "?"
	}
	return set
}

// spliced returns lines as a set of sentences with glosses.
func spliced(lines []trial.Line) *dataset.Set {
	set := &dataset.Set{Glosses: map[string]string{}}
	for i, line := range lines {
		id := fmt.Sprintf("line %04d", i)
		set.Entries = append(set.Entries, phrasebook.Entry{ID: id, Text: id})
		set.Takes = append(set.Takes, dataset.Take{Entry: id, Signs: []feature.Sign{line.Sign}})
		set.Glosses[id] = strings.Join(line.Texts, " ")
	}
	return set
}

// tally gathers the trials of several phrasebooks.
type tally struct{ known, unknown []evaluate.Trial }

func (n *tally) add(book *phrasebook.Book, set, unknown *dataset.Set) {
	report := rig.Must(evaluate.Test(book, set, unknown))
	n.known = append(n.known, report.Trials...)
	n.unknown = append(n.unknown, report.Unknown...)
}

// addLines tries lines of a stranger's signs, and as many that have one outside sign among them.
func (n *tally) addLines(book *phrasebook.Book, stranger, outside *dataset.Set, count int) {
	d := augment.Seeded(2)
	known, mixed := trial.Lines(d, stranger, count, nil), trial.Lines(d, stranger, count, trial.Outside(outside))
	n.add(book, spliced(known), unnamed(spliced(mixed).Takes))
}

// bounds are in per cent. Those on what is right are floors, and the others ceilings. They lie a few takes
// beyond what was measured, to catch a change for the worse, and several fall short of the targets in docs/results.md.
type bounds struct{ first, right, wrong, outside, wordError float64 }

func (n *tally) check(t *testing.T, name string, b bounds) {
	t.Helper()
	s := evaluate.Score(n.known, n.unknown)
	got := bounds{100 * s.Accuracy, 100 * s.SpokenRight, 100 * s.SpokenWrong, 100 * s.UnknownSpoken, 100 * s.WordError}
	t.Logf("%s, %d takes: %.1f%% first, %.1f%% spoken right, %.1f%% spoken wrong, %.1f%% word error; %.1f%% of %d outside spoken",
		name, s.Takes, got.first, got.right, got.wrong, got.wordError, got.outside, s.UnknownTakes)
	if got.first < b.first || got.right < b.right || got.wrong > b.wrong || got.outside > b.outside || got.wordError > b.wordError {
		t.Errorf("%s is not within %+v", name, b)
	}
}

func TestTrainedOnMLR511(t *testing.T) {
	set, outside := load(t, "mlr511"), strangers(t)
	var signs, lines tally
	for _, tester := range mlrTesters {
		book := train(t, without(set, tester))
		signs.add(book, trial.By(set, tester), outside)
		lines.addLines(book, trial.By(set, tester), outside, 200)
	}
	signs.check(t, "mlr511", bounds{91, 70, 0.5, 5, 9})
	lines.check(t, "lines of mlr511", bounds{74, 24, 1, 1, 10})
}

func TestTrainedOnKArSL50(t *testing.T) {
	set, outside := load(t, "karsl50"), strangers(t)
	book := train(t, without(set, karslTester))
	var signs, lines tally
	signs.add(book, trial.By(set, karslTester), outside)
	lines.addLines(book, trial.By(set, karslTester), outside, 400)
	signs.check(t, "karsl50", bounds{80, 37, 1.5, 3, 21})
	lines.check(t, "lines of karsl50", bounds{47, 2, 1, 1, 25})
}

func TestTaughtOntoTheStarter(t *testing.T) {
	set, old, outside, starter := load(t, "mlr511"), load(t, "karsl50"), strangers(t), rig.Must(phrasebook.Starter())
	set = trial.Only(set, func(take *dataset.Take) bool {
		return site.Find(starter, site.Words{Text: set.Text(take.Entry)}) == nil
	})
	for _, c := range []struct {
		name     string
		teachers []string
		bounds
	}{
		{"one teacher", set.Signers(), bounds{81, 55, 1, 5, 21}},
		{"three teachers", []string{"user01 user03 user05", "user01 user05 user09", "user03 user07 user11"}, bounds{89, 71, 1, 5, 11}},
	} {
		var strangers, teachers, oldEntries tally
		for _, names := range c.teachers {
			lesson, later := trial.First(trial.By(set, strings.Fields(names)...), 3)
			book := rig.Must(trial.Teach(starter, lesson))
			strangers.add(book, without(trial.By(set, mlrTesters...), lesson.Signers()...), outside)
			teachers.add(book, later, new(dataset.Set))
			oldEntries.add(book, trial.By(old, karslTester), new(dataset.Set))
		}
		strangers.check(t, c.name, c.bounds)
		teachers.check(t, c.name+", their other takes", bounds{94, 78, 1, 0, 8})
		oldEntries.check(t, c.name+", the starter's own takes", bounds{95, 62, 0.5, 0, 6})
	}
}

func TestTaughtFromEmpty(t *testing.T) {
	set := load(t, "karsl50")
	lesson, _ := trial.First(without(set, karslTester), 2)
	var signs tally
	signs.add(rig.Must(trial.Teach(phrasebook.Empty(""), lesson)), trial.By(set, karslTester), strangers(t))
	signs.check(t, "karsl50, taught", bounds{77, 20, 1.5, 2, 25})
}

func TestLettersAcrossSources(t *testing.T) {
	first, second := trial.First(load(t, "letters/arsl28-normalised.json"), 20) // The first 20 of a letter are from one source.
	var letters tally
	letters.add(train(t, first), second, new(dataset.Set))
	letters.add(train(t, second), first, new(dataset.Set))
	letters.check(t, "letters", bounds{82, 56, 2.5, 0, 18})
}

func TestTheStarterAgainstOutsiders(t *testing.T) {
	starter := rig.Must(phrasebook.Starter())
	for _, c := range []struct {
		name  string
		set   *dataset.Set
		limit float64
	}{
		{"other languages", strangers(t), 2},
		{"talkers", unnamed(load(t, "talkers").Takes), 0},
		{"face touching", unnamed(load(t, "outside/face-touching").Takes), 0},
	} {
		var n tally
		n.add(starter, new(dataset.Set), c.set)
		n.check(t, "the starter against "+c.name, bounds{outside: c.limit})
	}
}

// The phrasebook was trained on these very signers, so this shows only that its entries have come through.
func TestAReleasedPhrasebook(t *testing.T) {
	set := load(t, "mlr511")
	var signs tally
	signs.add(rig.Must(site.Open(rig.Data(t, "released/mlr511.bayan"))), set, strangers(t))
	signs.check(t, "format 1", bounds{90, 54, 2.5, 2.5, 12})
}
