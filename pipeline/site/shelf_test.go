package site

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
)

func newShelf(t *testing.T) *Shelf { return &Shelf{Path: filepath.Join(t.TempDir(), "new/site.bayan")} }

func rename(s *Shelf, language string) *phrasebook.Book {
	return rig.Must(s.Change(history.Change{Action: "rename", Subject: language}, func(book *phrasebook.Book) error {
		book.Language = language
		return nil
	}))
}

func language(s *Shelf) string { return rig.Must(s.Current()).Language }

func sizeOf(folder string) (total int64) {
	rig.Check(filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		total += info.Size()
		return err
	}))
	return total
}

func TestChangesAreUndoneInOrderByNameAndTakeLittleRoom(t *testing.T) {
	s := newShelf(t)
	for i := range history.MostUndone + 2 {
		rename(&Shelf{Path: s.Path}, fmt.Sprint(i))
	}
	if one, all := sizeOf(s.Path), sizeOf(filepath.Dir(s.Path)); all > 5*one/2 {
		t.Errorf("a file of %d bytes takes %d with its history", one, all)
	}
	if _, err := s.Undo("another version's hash"); err == nil {
		t.Error("a change was undone by somebody who had not seen it")
	}
	for want := history.MostUndone; want > 0; want-- {
		if undone := rig.Must(s.Undo("")); undone.Subject != fmt.Sprint(want+1) || language(s) != fmt.Sprint(want) {
			t.Fatalf("undoing %v gave %s, not %d", undone, language(s), want)
		}
	}
	if _, err := s.Undo(""); err == nil || rig.Must(s.Redo("")).Subject != "2" || language(s) != "2" {
		t.Errorf("the oldest version gave %v, and a redo %s", err, language(s))
	}
	rename(s, "other")
	if _, err := s.Redo(""); err == nil {
		t.Error("an undo was taken back after another change")
	}
}

func TestABatchIsUndoneAsOne(t *testing.T) {
	s := newShelf(t)
	for _, text := range []string{"نعم", "لا"} {
		rig.Must(s.Change(history.Change{Batch: "one"}, func(book *phrasebook.Book) error {
			Plan(book, []phrasebook.Phrase{{Text: text}})
			return nil
		}))
	}
	rig.Must(s.Undo(""))
	if book := rig.Must(s.Current()); len(book.Planned) != 0 || len(book.Entries) != 92 {
		t.Errorf("the starter came back with %d entries, and the plans %v", len(book.Entries), book.Planned)
	}
}

func TestAKillLeavesTheOldBookOrTheNewAndNothingElse(t *testing.T) {
	if path := os.Getenv("BAYAN_SHELF"); path != "" {
		fmt.Println("saving")
		for s := (&Shelf{Path: path}); ; rig.Must(s.Undo("")) {
			rename(s, "old")
			rename(s, "new")
		}
	}
	s, rng := newShelf(t), rand.New(rand.NewPCG(1, 1))
	rename(s, "old")
	for range 12 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "BAYAN_SHELF="+s.Path)
		out := rig.Must(child.StdoutPipe())
		rig.Check(child.Start())
		_, _ = out.Read(make([]byte, 1))
		time.Sleep(time.Duration(rng.IntN(300)) * time.Millisecond)
		_ = errors.Join(child.Process.Kill(), child.Wait())
		if got := rig.Must(Open(s.Path)).Language; got != "old" && got != "new" {
			t.Fatal(got)
		}
		rig.Check(s.Recover())
		if left := rig.Must(os.ReadDir(filepath.Dir(s.Path))); len(left) != 2 {
			t.Fatalf("a restart left %v", left)
		}
	}
}

func TestSavingKeepsAFilesModeAndItsLink(t *testing.T) {
	target := rig.Write(filepath.Join(t.TempDir(), "real.bayan"), rig.Encoded(phrasebook.Empty("old")))
	s := &Shelf{Path: filepath.Join(t.TempDir(), "link.bayan")}
	rig.Check(errors.Join(os.Chmod(target, 0o660), os.Symlink(target, s.Path)))
	rename(s, "first")
	rename(s, "second")
	rig.Must(s.Undo(""))
	mode, link := rig.Must(os.Stat(target)).Mode(), rig.Must(os.Lstat(s.Path)).Mode()
	if mode != 0o660 || link&fs.ModeSymlink == 0 || rig.Must(Open(target)).Language != "first" {
		t.Errorf("the file is %v, and its link %v", mode, link)
	}
}

func recipeOf(s *Shelf, book *phrasebook.Book) string {
	return filepath.Join(s.Path+".undo", "versions", book.Hash)
}

func TestADamagedFileGivesWayToTheNewestGoodVersion(t *testing.T) {
	s := newShelf(t)
	rename(s, "earlier")
	latest := rename(s, "latest")
	restart := func(want string, damaged ...string) {
		t.Helper()
		for _, path := range damaged {
			rig.Check(os.Truncate(path, 100))
		}
		s = &Shelf{Path: s.Path}
		rig.Check(s.Recover())
		if language(s) != want {
			t.Fatalf("it started with %s, not %s", language(s), want)
		}
	}
	restart("latest")
	restart("latest", s.Path)
	restart("earlier", s.Path, recipeOf(s, latest))
}

func TestANewerFormatIsNotTakenForDamage(t *testing.T) {
	s := newShelf(t)
	rename(s, "earlier")
	var newer bytes.Buffer
	writer := zip.NewWriter(&newer)
	rig.Must(rig.Must(writer.Create("manifest.json")).Write([]byte(`{"format":9}`)))
	rig.Check(writer.Close())
	rig.Write(s.Path, newer.Bytes())
	_, err := s.Replace(history.Change{}, phrasebook.Empty(""))
	if !errors.Is(err, phrasebook.ErrNewer) || !bytes.Equal(rig.Must(os.ReadFile(s.Path)), newer.Bytes()) {
		t.Errorf("it was replaced: %v", err)
	}
}

func TestAnUndoNeverPutsADamagedVersionInPlace(t *testing.T) {
	s := newShelf(t)
	rename(s, "first")
	rig.Check(os.Truncate(recipeOf(s, rename(s, "second")), 100))
	rename(s, "third")
	if _, err := s.Undo(""); err == nil || language(s) != "third" {
		t.Fatalf("it gave %s: %v", language(s), err)
	}
	rig.Must(s.Undo(""))
	if language(s) != "first" {
		t.Errorf("the next undo gave %s", language(s))
	}
}

func TestADamagedFileIsNeverKeptAndBlocksNoImport(t *testing.T) {
	for _, path := range rig.Glob(t, "damaged", "*.bayan") {
		damaged := rig.Must(os.ReadFile(path))
		taught, fresh := newShelf(t), newShelf(t)
		rename(taught, "good")
		for _, s := range []*Shelf{taught, fresh} {
			rig.Write(s.Path, damaged)
			rig.Check(s.Recover())
		}
		if _, err := fresh.Current(); err == nil || len(fresh.Log().Versions) > 0 || language(taught) != "good" {
			t.Errorf("%s was kept: %v", path, err)
		}
		if rig.Must(fresh.Replace(history.Change{}, phrasebook.Empty("imported"))).Language != "imported" {
			t.Errorf("%s was not replaced", path)
		}
	}
}
