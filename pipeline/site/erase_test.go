package site

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
	"bayan/pipeline/training/learn"
)

func TestAForgottenSignerLeavesNothingInTheBook(t *testing.T) {
	words := Words{Text: "عندي موعد"}
	for _, base := range []*phrasebook.Book{phrasebook.Empty(""), rig.Must(phrasebook.Starter())} {
		never := taught(base.Clone(), words, rig.Guide("بيت"), "A", "C")
		book := taught(base.Clone(), words, rig.Guide("بيت"), "A", "B", "C")
		taught(book, Words{Text: "بيت"}, rig.Guide("بيت"), "B")
		taught(book, words, rig.Guide("طبيب"), "B") // That one is held.
		Forget(book, "b")
		rig.Check(learn.Teach(book))
		book.Planned = nil
		if !bytes.Equal(rig.Encoded(book), rig.Encoded(never)) {
			t.Error("the phrasebook differs from one that the signer never taught")
		}
	}
}

func TestAForgottenSignerLeavesNothingInTheFolder(t *testing.T) {
	const name = "Zaynab"
	s, words := newShelf(t), Words{Text: "عندي موعد"}
	folder, takes := filepath.Dir(s.Path), rig.Takes(name, rig.Guide("بيت"), 1, 2)
	book := rig.Must(s.Change(history.Change{}, func(book *phrasebook.Book) error { return Teach(book, &Lesson{Words: words, Takes: takes}) }))
	file := rig.Must(os.ReadFile(s.Path))
	for _, old := range []string{"fleet/abc.bayan", ".site.bayan123", "site.bayan.undo/earlier00000001", "site.bayan.undo/damaged"} {
		rig.Write(filepath.Join(folder, old), file)
	}
	rig.Must(s.Change(history.Change{}, func(b *phrasebook.Book) error { return Delete(b, Find(book, words).ID) }))

	motion, _ := rig.Must(takes[0].Landmarks.Motion()).Compact()
	if len(rig.FilesWith(folder, motion)) == 0 || !slices.Equal(s.Signers(), []string{name}) {
		t.Fatalf("the earlier versions hold only %v", s.Signers())
	}
	if err := s.Forget("Zainab"); err == nil || s.Log().At(-1) == nil {
		t.Fatalf("a mistyped name gave %v, and left %d versions", err, len(s.Log().Versions))
	}
	rig.Check(s.Forget("zaynab"))
	if left := rig.FilesWith(folder, []byte(name), motion); left != nil || len(s.Signers()) > 0 {
		t.Errorf("something is left in %v", left)
	}
	if base := rig.Must(ReadBaseline(filepath.Join(folder, ReleaseFolder), "abc")); len(base.Entries) != 93 {
		t.Errorf("the release's baseline has %d entries", len(base.Entries))
	}
}
