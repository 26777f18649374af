package site

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site/history"
)

// The files in testdata were written by the last build of format 1, from the starter's guides.
// In taught.bayan "doctor" was deleted and its sign taught as a sentence, "thanks" was reworded, and a
// sentence was planned. trained.bayan was trained on three words and two letters.
// state is a counter's folder: it was started empty, Amal and Badr each taught a sentence, the ministry's list
// was planned, and Amal's entry was deleted and brought back. Only its oldest version, the starter, is left out.

func TestATaughtPhrasebookOfFormat1OpensWhole(t *testing.T) {
	book := rig.Must(Open("testdata/taught.bayan"))
	for range 2 { // It is the same once it has been saved in today's format.
		e := Find(book, Words{Text: "تركت هويتي"})
		if len(book.Entries) != 92 || len(book.Planned) != 1 || Find(book, Words{Text: "طبيب"}) != nil {
			t.Fatalf("it has %d entries, and plans %v", len(book.Entries), book.Planned)
		}
		if len(e.Takes) != 2 || e.Takes[0].Signer != "A" || len(e.Recording) != 48 || e.English != "I left my ID" || e.Sided {
			t.Errorf("the taught entry has %d takes, and is sided: %t", len(e.Takes), e.Sided)
		}
		for sign, want := range map[string]string{"طبيب": e.Text, "يمين": "يمين"} {
			if got := spoken(book, rig.Guide(sign)); got != want {
				t.Errorf("the sign for %s was spoken as %q", sign, got)
			}
		}
		if edited := book.Entries[book.Index("0293")]; edited.Text != "شكراً جزيلاً" || edited.Trained == nil {
			t.Errorf("the edited entry is %q, with %d prototypes", edited.Text, len(edited.Trained))
		}
		book = rig.Must(Decode(rig.Encoded(book)))
	}
}

func TestATrainedPhrasebookOfFormat1KnowsItsSignsAndLetters(t *testing.T) {
	book, starter := rig.Must(Open("testdata/trained.bayan")), rig.Must(phrasebook.Starter())
	model := rig.Must(recognise.Load(book))
	defer model.Close()
	for _, e := range book.Entries {
		got := rig.Must(model.Read(new(feature.SignOf(starter.Entries[starter.Index(e.ID)].Guide, false))))
		if got.Words[0].Entry != e.ID || !e.Static && got.Text != e.Text || len(book.Entries) != 5 {
			t.Errorf("%s was answered with %v", e.Text, got)
		}
	}
}

func TestAHistoryOfFormat1CanBeUndoneAndRedoneAsItWas(t *testing.T) {
	s := newShelf(t)
	present, other := rig.Must(os.ReadFile("testdata/taught.bayan")), rig.Must(os.ReadFile("testdata/trained.bayan"))
	for name, file := range map[string][]byte{
		"": present, ".undo/spare": present, ".undo/earlier00000001": other, ".undo/earlier00000002": other[:5000], ".undo/undone00000001": other,
	} {
		rig.Write(s.Path+name, file)
	}
	for i, step := range []struct {
		do   func(string) (history.Change, error)
		want []byte
	}{{s.Redo, other}, {s.Undo, present}, {s.Undo, other}, {s.Redo, present}} {
		rig.Must(step.do(""))
		if !bytes.Equal(rig.Must(os.ReadFile(s.Path)), step.want) {
			t.Fatalf("step %d did not bring back the very file", i)
		}
	}
	if e := Find(rename(s, "changed"), Words{Text: "تركت هويتي"}); len(e.Takes) != 2 {
		t.Errorf("its first change left %d takes", len(e.Takes))
	}
}

func TestAStateFolderOfFormat1KeepsItsTeachingPlanAndHistory(t *testing.T) {
	folder := t.TempDir()
	rig.Check(os.CopyFS(folder, os.DirFS("testdata/state")))
	s := &Shelf{Path: filepath.Join(folder, "phrasebook.bayan")}
	rig.Check(s.Recover())
	book := rig.Must(s.Current())
	for sign, want := range map[string]string{"طبيب": "عندي موعد", "بيت": "تركت هويتي"} {
		if got := spoken(book, rig.Guide(sign)); got != want {
			t.Errorf("the sign for %s was spoken as %q", sign, got)
		}
	}
	describe := func() string {
		book := rig.Must(s.Current())
		return fmt.Sprint(len(book.Entries), len(book.Planned), book.Signers())
	}
	got := []string{describe()}
	for _, step := range []func(string) (history.Change, error){s.Redo, s.Undo, s.Undo, s.Undo, s.Undo} {
		rig.Must(step(""))
		got = append(got, describe())
	}
	want := []string{"2 19 [Amal Badr]", "1 19 [Badr]", "2 19 [Amal Badr]", "2 0 [Amal Badr]", "1 0 [Amal]", "0 0 []"}
	if !slices.Equal(got, want) {
		t.Errorf("its versions have the entries, plans and signers %q", got)
	}
	rig.Check(s.Forget("Amal"))
	if left := rig.FilesWith(folder, []byte("Amal")); left != nil {
		t.Errorf("a forgotten name is left in %v", left)
	}
}

func TestDamagedPhrasebooksOfFormat1AreRefused(t *testing.T) {
	for _, path := range rig.Glob(t, "damaged", "*.bayan") {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "damaged") && !strings.Contains(err.Error(), "does not fit") {
			t.Errorf("%s gave %v", path, err)
		}
	}
}
