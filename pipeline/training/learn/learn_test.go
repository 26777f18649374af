package learn

import (
	"slices"
	"strconv"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/training/dataset"
)

var starter = rig.Must(phrasebook.Starter())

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

func train(t *testing.T, set *dataset.Set, o Options) (*Result, func(feature.Sign) sentence.Sentence) {
	o.Steps = 40
	result := rig.Must(Train(t.Context(), set, o))
	model := rig.Must(recognise.Load(result.Book))
	t.Cleanup(model.Close)
	return result, func(sign feature.Sign) sentence.Sentence {
		sign.End = max(sign.Motion.Seconds(), 0)
		return rig.Must(model.Read(&sign))
	}
}

func TestTwinsAreWarnedOfAndDirectionsKeptApart(t *testing.T) {
	left, thanks := guide("0287"), guide("0293")
	result, answer := train(t, setOf(feature.Sign{Motion: left}, feature.Sign{Motion: left.Mirror()}, feature.Sign{Motion: thanks}, feature.Sign{Motion: thanks}), Options{})
	if e := result.Book.Entries; e[0].Mirror != "1" || e[1].Mirror != "0" || e[2].Mirror != "" {
		t.Errorf("the mirrors of the first three are %q, %q and %q", e[0].Mirror, e[1].Mirror, e[2].Mirror)
	}
	if a, b := answer(feature.Sign{Motion: left}), answer(feature.Sign{Motion: left.Mirror()}); a.Candidates[0].Entry != "0" || b.Candidates[0].Entry != "1" {
		t.Errorf("left is %v, and right %v", a, b)
	}
	if got := answer(feature.Sign{Motion: thanks}); !slices.Contains(result.Alike, [2]string{"2", "3"}) || got.Outcome != sentence.Unsure {
		t.Errorf("warned of %v, and answered %v", result.Alike, got)
	}
	if got := answer(feature.Sign{Motion: guide("0282")}); got.Outcome == sentence.Sure {
		t.Errorf("a sign outside the book gave %v", got)
	}
}

func TestOneBookHoldsSignsAndHandShapes(t *testing.T) {
	photo := func(id string) feature.Sign {
		return feature.Sign{Photo: &feature.Shape{Hand: guide(id)[0].Hands[body.Right]}}
	}
	signs := []feature.Sign{{Motion: guide("0293")}, photo("0033"), photo("0044")}
	set := setOf(signs...)
	result, answer := train(t, set, Options{GuideSigners: 3})
	for i, e := range result.Book.Entries {
		if got := answer(signs[i]); e.Static != (i > 0) || got.Candidates[0].Entry != e.ID || e.Guide == nil {
			t.Errorf("entry %s, static %t, gave %v", e.ID, e.Static, got)
		}
	}
	if result, _ = train(t, set, Options{GuideSigners: 4}); result.Book.Entries[0].Guide != nil {
		t.Error("three signers made a guide that needs four")
	}
}

func TestAnOutsideSignIsNotTakenForTheEntryThatItResembles(t *testing.T) {
	thanks := guide("0293")
	lower := slices.Clone(thanks)
	for i := range lower {
		hand := &lower[i].Hands[body.Right]
		*hand = hand.At(hand[body.HandWrist].Add(body.Point{Y: 0.5}))
	}
	outside := setOf(feature.Sign{Motion: guide("0282")}, feature.Sign{Motion: lower}, feature.Sign{Motion: thanks})
	outside.Entries[0].Text, outside.Entries[1].Text, outside.Entries[2].Text = "far", "near", "the same"
	result, answer := train(t, setOf(feature.Sign{Motion: thanks}), Options{Outside: outside})
	own, near := answer(feature.Sign{Motion: thanks}), answer(feature.Sign{Motion: lower})
	if len(result.Book.Others) != 2 || own.Outcome != sentence.Sure || near.Outcome != sentence.Unknown {
		t.Errorf("with %d others, the sign gave %v, and its neighbour %v", len(result.Book.Others), own, near)
	}
}

func TestAGuideKeepsAMovementThatTakesTimeDifferently(t *testing.T) {
	m := guide("0282")
	late := append(slices.Repeat(m[:1], len(m)), m...)
	mean := average([]body.Motion{m, m, late})
	for i := range m {
		if len(mean) != len(m) || mean[i].Hands[body.Right][0].Distance(m[i].Hands[body.Right][0]) > 0.03 {
			t.Fatalf("posture %d of %d has moved", i, len(mean))
		}
	}
}

func TestOneSeedGivesOnePhrasebook(t *testing.T) {
	set := setOf(feature.Sign{Motion: guide("0287")}, feature.Sign{Motion: guide("0293")})
	options := Options{Seed: 1, Steps: 10}
	first, second := rig.Must(Train(t.Context(), set, options)), rig.Must(Train(t.Context(), set, options))
	if !slices.Equal(rig.Encoded(first.Book), rig.Encoded(second.Book)) {
		t.Error("one seed gave two phrasebooks")
	}
}
