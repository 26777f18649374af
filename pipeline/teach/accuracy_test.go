package teach

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/learn"
)

var long = flag.Bool("long", false, "measure teaching on every signer")

// tally counts takes, and those that came first, were spoken right and were spoken wrong.
type tally [4]float64

func (t *tally) add(classifier *classify.Classifier, take *dataset.Take, want string) {
	if t[0]++; take.Sign() == nil {
		return
	}
	s := rig.Must(classifier.Classify(take.Sign()))
	for i, is := range []bool{s.Candidates[0].Text == want, s.Text == want, s.Text != want && s.Text != ""} {
		if is {
			t[i+1]++
		}
	}
}

// TestTeachingAccuracy teaches mlr511's signs onto the starter, from each teacher's first three takes.
func TestTeachingAccuracy(t *testing.T) {
	if !*long {
		t.Skip("takes minutes: `make accuracy` runs it")
	}
	load := func(name string) *dataset.Set {
		set := rig.Must(dataset.Scan([]string{rig.Data(t, name)}, dataset.Options{}))
		rig.Check(set.Load(t.Context(), "", func() {}))
		return set
	}
	signs, old, starter, tallies := load("mlr511"), load("karsl50"), rig.Must(phrasebook.Open("")), map[string]*tally{}
	signs, _ = signs.Split(func(take *dataset.Take) bool { return Find(starter, Words{Text: signs.Text(take.Entry)}) != nil })
	for _, teachers := range []string{"", "01", "03", "05", "07", "09", "11", "01 03", "05 07", "09 11", "01 03 05", "07 09 11", "01 05 09", "03 07 11"} {
		book, made := starter.Clone(), map[string]int{}
		rest, _ := signs.Split(func(take *dataset.Take) bool {
			if made[take.Signer+take.Entry]++; !strings.Contains(teachers, take.Signer[4:]) || made[take.Signer+take.Entry] > 3 {
				return false
			}
			rig.Must(Add(book, Words{Text: signs.Text(take.Entry)}, []phrasebook.Take{{Signer: take.Signer, Motion: take.Sign().Motion}}))
			return true
		})
		began := time.Now()
		rig.Check(learn.Teach(t.Context(), book, nil))
		t.Logf("teachers %q: learnt in %.0f s", teachers, time.Since(began).Seconds())
		classifier := rig.Must(classify.New(book))
		count := func(group string, take *dataset.Take, want string) {
			key := fmt.Sprint(len(strings.Fields(teachers)), " teachers, ", group)
			if tallies[key] == nil {
				tallies[key] = new(tally)
			}
			tallies[key].add(classifier, take, want)
		}
		for _, take := range rest.Takes {
			switch want := signs.Text(take.Entry); {
			case strings.Contains(teachers, take.Signer[4:]):
				count("their other takes", &take, want)
			case take.Signer >= "user07":
				count("other signers among 07, 09 and 11", &take, want)
				fallthrough
			default:
				count("other signers", &take, want)
			}
		}
		for _, take := range old.Takes {
			count("old entries", &take, starter.Entries[starter.Index(take.Entry)].Text)
		}
		classifier.Close()
	}
	for _, key := range slices.Sorted(maps.Keys(tallies)) {
		n := tallies[key]
		first, right, wrong, before := n[1]/n[0], n[2]/n[0], n[3]/n[0], tallies["0 teachers, old entries"]
		if key[0] != '0' && (wrong > 0.02 || strings.Contains(key, "their") && right < 0.9 || strings.HasPrefix(key, "3 teachers, other") && first < 0.9 ||
			key == "1 teachers, old entries" && (first < before[1]/before[0]-0.01 || right < before[2]/before[0]-0.01)) {
			t.Errorf("%s: below the target", key)
		}
		t.Logf("%-48s %4.0f takes: %5.1f%% first, %5.1f%% spoken right, %4.1f%% spoken wrong", key, n[0], 100*first, 100*right, 100*wrong)
	}
}
