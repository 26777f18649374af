package site

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/segment"
	"bayan/pipeline/training/learn"
)

func TestOnlyOneWellTrackedSignMakesATake(t *testing.T) {
	cut := func() []*segment.Segment {
		return segment.Defaults.Cut(rig.Bodies(figure.Perform(rig.Demos()[0].Guide), 15))
	}
	blind := cut()
	for i := range blind[0].Bodies {
		blind[0].Bodies[i].Hands = [2]body.Hand{}
	}
	_, unseen := TakeOf("A", nil)
	_, broken := TakeOf("A", slices.Repeat(cut(), 2))
	_, poor := TakeOf("A", blind)
	if _, err := TakeOf("A", cut()); err != nil || !errors.Is(unseen, ErrUnseen) || !errors.Is(broken, ErrBroken) || poor == nil {
		t.Errorf("%v, %v, %v, %v", err, unseen, broken, poor)
	}
}

func TestUnrelatedSignsAreHeldUntilTheyAreKeptAsVariants(t *testing.T) {
	book, words := phrasebook.Empty(""), Words{Text: "عندي موعد"}
	signs := []body.Motion{rig.Guide("بيت"), rig.Guide("يأكل"), rig.Guide("الحمد لله")}
	for i, sign := range signs {
		lesson := &Lesson{Words: words, Takes: rig.Takes(string(rune('A'+i)), sign, 0, 3)}
		rig.Check(Teach(book, lesson))
		if held := slices.Contains(lesson.Verdicts, Held); held != (i > 0) {
			t.Fatalf("sign %d was judged %v", i, lesson.Verdicts)
		}
	}
	said := func() (texts []string) {
		stored := rig.Must(Decode(rig.Encoded(book)))
		for _, sign := range signs {
			texts = append(texts, spoken(stored, sign))
		}
		return texts
	}
	if got := said(); !slices.Equal(got, []string{words.Text, "", ""}) {
		t.Errorf("before the review it speaks %q", got)
	}
	e := Find(book, words)
	rig.Check(KeepTake(e, e.Held[0].Landmarks.ID))
	rig.Check(learn.Teach(book))
	if got := said(); !slices.Equal(got, []string{words.Text, words.Text, ""}) || len(e.Held) != 3 {
		t.Errorf("with one variant kept it speaks %q, and holds %d takes", got, len(e.Held))
	}
}

func TestTheMostTypicalTakeSetsTheStandard(t *testing.T) {
	lesson := &Lesson{Text: "نعم", Takes: slices.Concat(rig.Takes("A", rig.Guide("يأكل"), 0, 1), rig.Takes("A", rig.Guide("بيت"), 0, 2))}
	rig.Check(Teach(phrasebook.Empty(""), lesson))
	if !slices.Equal(lesson.Verdicts, []Verdict{Held, Added, Added}) {
		t.Error(lesson.Verdicts)
	}
}

func TestEqualThingsAreCountedOnce(t *testing.T) {
	book, house := phrasebook.Empty(""), rig.Guide("بيت")
	Plan(book, []phrasebook.Phrase{{Text: "عندي موعد", English: "I have an appointment"}})
	first := &Lesson{Text: "\u200fعندي موعد", Takes: slices.Repeat(rig.Takes("Sara", house, 0, 1), 3)}
	second := &Lesson{Text: "عنـدي  موعد\u200e", Takes: rig.Takes("sara ", house, 0, 2)}
	rig.Check(Teach(book, first))
	rig.Check(Teach(book, second))
	e := book.Entries[0]
	if len(book.Entries) != 1 || len(book.Planned) != 0 || e.English == "" || len(e.Takes) != 2 || !slices.Equal(e.Signers(), []string{"Sara"}) {
		t.Errorf("%d entries, the first with %d takes by %q", len(book.Entries), len(e.Takes), e.Signers())
	}
	if got := slices.Concat(first.Verdicts, second.Verdicts); !slices.Equal(got, []Verdict{Added, Duplicate, Duplicate, Duplicate, Added}) {
		t.Error(got)
	}
	if _, err := Add(book, Words{Text: "\u200f"}, nil); err == nil || !strings.Contains(err.Error(), "empty") {
		t.Errorf("a blank text gave %v", err)
	}
}

func TestAnEntryWithNoTakeLeftGoesBackOnTheList(t *testing.T) {
	words := Words{Text: "نعم", English: "Yes", Speech: "نَعَم"}
	book := taught(phrasebook.Empty(""), words, rig.Guide("بيت"), "A")
	RemoveTakes(book, func(phrasebook.Take) bool { return true })
	if len(book.Entries) != 0 || WordsOf(&taught(book, Words{Text: "نعم"}, rig.Guide("بيت"), "B").Entries[0]).Speech != words.Speech {
		t.Errorf("%+v", book.Entries)
	}
}
