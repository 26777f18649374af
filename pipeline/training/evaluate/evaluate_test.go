package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"bayan/internal/distance"
	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/training/dataset"
)

func trial(entry, guesses string, spoken ...string) Trial {
	var sentences [][]string
	for _, said := range spoken {
		sentences = append(sentences, strings.Split(said, ""))
	}
	t := Trial{Entry: entry, Right: strings.HasPrefix(guesses, entry), Spoken: verdict([]string{entry}, sentences)}
	for _, guess := range guesses {
		t.Answer.Candidates = append(t.Answer.Candidates, sentence.Candidate{Entry: string(guess)})
	}
	return t
}

func TestScores(t *testing.T) {
	s := Score([]Trial{
		trial("a", "abc", "a"), trial("a", "abc", "a", "b"), trial("a", "bac"), trial("b", "bac"), trial("c", ""),
	}, []Trial{trial("x", "abc", "a"), trial("y", "abc")})
	// F1 is 4/5 for a, 2/3 for b and 0 for c.
	for name, pair := range map[string][2]float64{
		"accuracy": {s.Accuracy, 0.6}, "top 3": {s.Top3, 0.8}, "right": {s.SpokenRight, 0.2}, "wrong": {s.SpokenWrong, 0.2},
		"unknown": {s.UnknownSpoken, 0.5}, "precision": {s.Precision, 0.5}, "recall": {s.Recall, (2.0/3 + 1) / 3},
		"macro": {s.MacroF1, (0.8 + 2.0/3) / 3}, "weighted": {s.WeightedF1, (3*0.8 + 2.0/3) / 5},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s is %v, not %v", name, pair[0], pair[1])
		}
	}
}

func TestALineIsRightOnlyIfAllOfItIsSpoken(t *testing.T) {
	for spoken, want := range map[string]Verdict{"": Silent, "abc": SpokenRight, "a bc": SpokenRight, "bc": SpokenWrong, "acb": SpokenWrong, "abc c": SpokenWrong} {
		var sentences [][]string
		for said := range strings.FieldsSeq(spoken) {
			sentences = append(sentences, strings.Split(said, ""))
		}
		if got := verdict([]string{"a", "b", "c"}, sentences); got != want {
			t.Errorf("%q is %s, not %s", spoken, got, want)
		}
	}
}

func TestWordErrors(t *testing.T) {
	for pair, want := range map[[2]string]int{{"abc", "abc"}: 0, {"abc", ""}: 3, {"abc", "ac"}: 1, {"abc", "xabd"}: 2, {"ab", "ba"}: 2} {
		if got := distance.Edits(strings.Split(pair[0], ""), strings.Split(pair[1], "")); got != want {
			t.Errorf("%q has %d errors, not %d", pair, got, want)
		}
	}
}

func TestAGlossIsCutIntoThePhrasebooksSigns(t *testing.T) {
	book := &phrasebook.Book{Entries: []phrasebook.Entry{{ID: "a", Text: "من فضلك"}, {ID: "b", Text: "أنتَ"}}}
	g := newGlossary(book, map[string]string{"s": "انت من فضلك من"})
	if got := g.signs("s", "s"); !slices.Equal(got, slices.Concat(g.signs("b", "s"), g.signs("a", "s"), []string{"من"})) {
		t.Errorf("the signs are %q", got)
	}
}

// The figures are those of Newcombe's paper on intervals for a proportion (1998).
func TestWilsonsInterval(t *testing.T) {
	for counts, want := range map[[2]float64]Interval{{81, 263}: {0.2553, 0.3662}, {0, 20}: {0, 0.1611}} {
		if got := Wilson(counts[0]/counts[1], int(counts[1])); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 2e-4 {
			t.Errorf("%v of %v is within %v, not %v", counts[0], counts[1], got, want)
		}
	}
}

func TestProtocols(t *testing.T) {
	set := new(dataset.Set)
	for i := range 30 {
		set.Takes = append(set.Takes, dataset.Take{Path: fmt.Sprint(i), Signer: fmt.Sprint(i / 10), Entry: fmt.Sprint(i % 2), Test: i%10 == 0})
	}
	for _, c := range []struct {
		Protocol
		dependent bool
		want      string // the sizes of the tests
	}{
		{rig.Must(LOSO(set)), false, "[10 10 10]"},
		{rig.Must(KFold(set, 5)), true, "[6 6 6 6 6]"},
		{rig.Must(Fixed(set, "")), true, "[3]"},
		{rig.Must(Fixed(set, "1")), false, "[10]"},
	} {
		var sizes []int
		tested := map[string]bool{}
		for _, split := range c.Splits {
			_, held := set.Split(split.Held)
			sizes = append(sizes, len(held))
			for _, take := range held {
				if tested[take.Path] {
					t.Errorf("%s tests take %s twice", c.Name, take.Path)
				}
				tested[take.Path] = true
			}
		}
		if fmt.Sprint(sizes) != c.want || c.SignerDependent != c.dependent {
			t.Errorf("%s tests %v, and is signer-dependent: %t", c.Name, sizes, c.SignerDependent)
		}
	}
	if _, err := Fixed(set, "nobody"); err == nil {
		t.Error("held out a signer who is not there")
	}
	if _, err := LOSO(&dataset.Set{Takes: set.Takes[:10]}); err == nil {
		t.Error("left out the only signer")
	}
}
