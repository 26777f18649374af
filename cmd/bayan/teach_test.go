package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

func TestTeachingOntoTheStarter(t *testing.T) {
	takes := rig.Glob(t, "mlr511", "user03/G08/*.npy")
	book := filepath.Join(t.TempDir(), "site.bayan")
	teach := func(args ...string) result {
		return bayan(t, append([]string{"teach", "--phrasebook", book}, args...)...)
	}
	spoken := func(files ...string) (texts []string) {
		for _, l := range lines(bayan(t, append([]string{"recognize", "--json", "--phrasebook", book}, files...)...)) {
			if l.Text != "" {
				texts = append(texts, l.Text)
			}
		}
		return slices.Compact(texts)
	}
	if r := teach("--text", "ينام", takes[0], "nonesuch.mp4"); r.status != 1 || !strings.Contains(r.log, "nothing was changed") {
		t.Errorf("%+v", r)
	}
	if r := teach(append([]string{"--text", "ينام", "--signer", "A"}, takes[:3]...)...); r.status != 0 || !strings.Contains(r.out, "93 entries") {
		t.Fatalf("%+v", r)
	}
	old := rig.Data(t, "karsl50/01/0418/1.mp4")
	if got := spoken(append(takes[3:], old)...); !slices.Equal(got, []string{"ينام", "الحمد لله"}) {
		t.Errorf("spoke %q", got)
	}
	teach("--delete", "الحمد لله")
	deleted := spoken(old)
	teach("--undo")
	if got := spoken(old); deleted != nil || !slices.Equal(got, []string{"الحمد لله"}) {
		t.Errorf("a deleted entry gave %q, and one brought back %q", deleted, got)
	}
	teach("--forget", "A")
	left := rig.Must(site.Open(book))
	if r := teach("--undo"); r.status != 1 || len(left.Entries) != 92 || slices.ContainsFunc(left.Entries, func(e phrasebook.Entry) bool { return e.Takes != nil }) || len(left.Planned) != 1 {
		t.Errorf("something is left of a signer who was forgotten: %+v", r)
	}
}

func TestTeachingFromAFolder(t *testing.T) {
	folder, book := t.TempDir(), filepath.Join(t.TempDir(), "site.bayan")
	for i, name := range []string{"Sara/عندي موعد/1", "sara/عندي موعد/2", "Omar/عندي موعد/1", "Omar/نعم/1", "Omar/نعم/2"} {
		guide := rig.Demos()[i/3].Guide
		rig.Array(filepath.Join(folder, name+".npy"), rig.Bodies(figure.Perform(guide.Resample(len(guide)+min(i, 3))), 30))
	}
	rig.Write(filepath.Join(folder, "Omar/عندي موعد/0.mp4"), []byte("damaged"))
	r := bayan(t, "teach", "--phrasebook", book, "--empty", "Omani", folder)
	for _, want := range []string{"عندي موعد: 3 takes, signers: 2", "نعم: 1 takes", "0.mp4", "has it already"} {
		if r.status != 1 || !strings.Contains(r.out+r.log, want) {
			t.Errorf("want %q: %+v", want, r)
		}
	}
	if r := bayan(t, "teach", "--phrasebook", book, "--forget", "Umar"); r.status != 1 {
		t.Errorf("a mistyped name gave %+v", r)
	}
	if r := bayan(t, "teach", "--phrasebook", book, "--undo"); !strings.Contains(r.out, "92 entries") {
		t.Errorf("one undo must take back the whole folder: %+v", r)
	}
}

func TestAnEmptyPhrasebookSpeaksNothing(t *testing.T) {
	book, take := filepath.Join(t.TempDir(), "site.bayan"), rig.Array(filepath.Join(t.TempDir(), "a.npy"), rig.Bodies(figure.Perform(rig.Demos()[0].Guide), 30))
	bayan(t, "teach", "--phrasebook", book, "--empty", "Emirati Sign Language")
	if r := bayan(t, "recognize", "--phrasebook", book, take); r.status != 0 || !strings.Contains(r.out, "the phrasebook is empty") {
		t.Errorf("%+v", r)
	}
}

func TestAnOverlayIsAVideoOfTheSameLength(t *testing.T) {
	clip, out := rig.Film(t, figure.Perform(rig.Demos()[0].Guide)), filepath.Join(t.TempDir(), "a:b.mp4")
	before := rig.Must(os.ReadFile(clip))
	if r := bayan(t, "recognize", "--overlay", clip, clip); r.status != 2 || !slices.Equal(before, rig.Must(os.ReadFile(clip))) {
		t.Errorf("%+v", r)
	}
	plain, marked := lines(bayan(t, "recognize", "--json", "--overlay", out, clip)), lines(bayan(t, "recognize", "--json", out))
	if len(marked) != 1 || max(marked[0].End-plain[0].End, plain[0].End-marked[0].End) > 0.25 {
		t.Errorf("%+v became %+v", plain, marked)
	}
}
