package learn

import (
	"slices"
	"strconv"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

var starter = rig.Must(phrasebook.Open(""))

func guide(id string) body.Motion { return starter.Entries[starter.Index(id)].Guide }

// setOf has three signers make each sign twice. Its entries are numbered from 0.
func setOf(signs ...feature.Sign) *dataset.Set {
	set := new(dataset.Set)
	for i, sign := range signs {
		id := strconv.Itoa(i)
		set.Entries = append(set.Entries, phrasebook.Entry{ID: id, Text: id, Kind: phrasebook.Word})
		for take := range 6 {
			set.Takes = append(set.Takes, dataset.Take{Entry: id, Signer: strconv.Itoa(take / 2), Signs: []feature.Sign{sign}})
			if sign.Motion != nil {
				set.Takes[len(set.Takes)-1].Signs[0].Motion = sign.Motion.Resample(len(sign.Motion) + take)
			}
		}
	}
	return set
}

func train(t *testing.T, set *dataset.Set) (*Result, func(feature.Sign) sentence.Sentence) {
	result := rig.Must(Train(t.Context(), set, Options{Steps: 800, Outside: GuidesOf(starter)}))
	classifier := rig.Must(classify.New(result.Book))
	t.Cleanup(classifier.Close)
	return result, func(sign feature.Sign) sentence.Sentence { return rig.Must(classifier.Classify(&sign)) }
}

func TestTwinsAreWarnedOfAndDirectionsKeptApart(t *testing.T) {
	left, thanks := guide("0287"), guide("0293")
	result, answer := train(t, setOf(feature.Sign{Motion: left}, feature.Sign{Motion: left.Mirror()}, feature.Sign{Motion: thanks}, feature.Sign{Motion: thanks}))
	if e := result.Book.Entries; e[0].Mirror != "1" || e[1].Mirror != "0" || e[2].Mirror != "" {
		t.Errorf("the mirrors of the first three are %q, %q and %q", e[0].Mirror, e[1].Mirror, e[2].Mirror)
	}
	if a, b := answer(feature.Sign{Motion: left}), answer(feature.Sign{Motion: left.Mirror()}); a.Candidates[0].Entry != "0" || b.Candidates[0].Entry != "1" {
		t.Errorf("left is %v, and right %v", a, b)
	}
	if got := answer(feature.Sign{Motion: thanks}); !slices.Equal(result.Alike, [][2]string{{"2", "3"}}) || got.Outcome != sentence.Unsure {
		t.Errorf("warned of %v, and answered %v", result.Alike, got)
	}
	if got := answer(feature.Sign{Motion: guide("0282")}); got.Outcome == sentence.Sure {
		t.Errorf("a sign outside the book gave %v", got)
	}
}

func TestTextsPairDirectionsThatOneHandPoints(t *testing.T) {
	entries := []*phrasebook.Entry{{ID: "a", Text: "البوابة على اليسار"}, {ID: "b", Text: "شكراً"}, {ID: "c", Text: "البوابة على اليمين"}}
	pairMirrors(entries, [][]body.Motion{{guide("0282")}, {guide("0293")}, {guide("0160")}})
	if entries[0].Mirror != "c" || entries[1].Mirror != "" || entries[2].Mirror != "a" {
		t.Error(entries[0], entries[1], entries[2])
	}
}

func TestOneBookHoldsBothRoutes(t *testing.T) {
	photo := func(id string) feature.Sign {
		return feature.Sign{Shapes: []feature.Shape{{Hand: guide(id)[0].Hands[body.Right]}}}
	}
	signs := []feature.Sign{{Motion: guide("0293")}, photo("0033"), photo("0044")}
	set := setOf(signs...)
	result, answer := train(t, set)
	AddGuides(result.Book, set, 3)
	for i, e := range result.Book.Entries {
		if got := answer(signs[i]); e.Static != (i > 0) || got.Candidates[0].Entry != e.ID || e.Guide == nil || e.Sure < leastSure {
			t.Errorf("entry %s, static %t, sure from %v, gave %v", e.ID, e.Static, e.Sure, got)
		}
	}
	result.Book.Entries[0].Guide = nil
	if AddGuides(result.Book, set, 4); result.Book.Entries[0].Guide != nil {
		t.Error("three signers made a guide that needs four")
	}
}

func TestARunOfMistakesRaisesOneThresholdAndScatteredOnesRaiseAll(t *testing.T) {
	for _, c := range []struct {
		mistakes map[string][]float64
		want     [2]float64
	}{
		{nil, [2]float64{leastSure, leastSure}},
		{map[string][]float64{"a": {0.8, 0.75, 0.85, 0.7, 0.7}}, [2]float64{0.8, leastSure}},
		{map[string][]float64{"a": {0.8}, "c": {0.75}, "d": {0.85}}, [2]float64{0.75, 0.75}},
	} {
		a, b := &phrasebook.Entry{ID: "a"}, &phrasebook.Entry{ID: "b"}
		(&verdicts{takes: 100, mistakes: c.mistakes}).set([]*phrasebook.Entry{a, b}, leastSure)
		if got := [2]float64{a.Sure, b.Sure}; got != c.want {
			t.Errorf("%v gave %v", c.mistakes, got)
		}
	}
}

func TestAGuideKeepsAMovementThatTakesTimeDifferently(t *testing.T) {
	m := guide("0282")
	late := append(slices.Repeat(m[:1], len(m)), m...)
	mean := average([]body.Motion{m, m, late})
	for i := range m {
		if len(mean) != len(m) || wrist(&mean[i]).Distance(wrist(&m[i])) > 0.03 {
			t.Fatalf("posture %d of %d has moved", i, len(mean))
		}
	}
}
