package site

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
)

func rename(t *testing.T, s *Shelf, language string) *phrasebook.Book {
	t.Helper()
	old, err := s.Current()
	if err != nil {
		t.Fatal(err)
	}
	book := old.Clone()
	book.Language = language
	if err := s.Replace(old, book); err != nil {
		t.Fatal(err)
	}
	return old
}

func TestChangesAreUndoneInOrderAndNoneIsLost(t *testing.T) {
	s := &Shelf{Path: filepath.Join(t.TempDir(), "new/site.bayan")}
	if err := s.Replace(rename(t, s, "first"), phrasebook.Empty("")); !errors.Is(err, ErrChanged) {
		t.Errorf("a change to an old version gave %v", err)
	}
	book, _ := s.Current()
	_ = s.Replace(book, phrasebook.Empty(""))
	for i := range mostUndone + 2 {
		rename(t, &Shelf{Path: s.Path}, fmt.Sprint(i))
	}
	for want := mostUndone; s.Undo() == nil; want-- {
		if book, _ = s.Current(); book.Language != fmt.Sprint(want) {
			t.Fatalf("undo gave %s, not %d", book.Language, want)
		}
	}
	if err := errors.Join(s.Redo(), s.Redo(), s.Undo()); err != nil {
		t.Error(err)
	}
	_, _ = s.Current()
	_ = os.WriteFile(s.Path, []byte("half a copy"), 0o600)
	if kept, err := s.Current(); err == nil || kept.Language != "2" {
		t.Errorf("a damaged file gave %v, %v", kept, err)
	}
}

func TestAKillLeavesTheOldBookOrTheNew(t *testing.T) {
	if path := os.Getenv("BAYAN_SHELF"); path != "" {
		fmt.Println("saving")
		for s := (&Shelf{Path: path}); ; _ = s.Undo() {
			rename(t, s, "old")
			rename(t, s, "new")
		}
	}
	s, rng := &Shelf{Path: filepath.Join(t.TempDir(), "site.bayan")}, rand.New(rand.NewPCG(1, 1))
	rename(t, s, "old")
	for range 12 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "BAYAN_SHELF="+s.Path)
		out, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = out.Read(make([]byte, 1))
		time.Sleep(time.Duration(rng.IntN(300)) * time.Millisecond)
		_ = errors.Join(child.Process.Kill(), child.Wait())
		if book, err := Open(s.Path); err != nil || book.Language != "old" && book.Language != "new" {
			t.Fatal(err)
		}
	}
	_ = s.Purge()
	left, _ := os.ReadDir(filepath.Dir(s.Path))
	kept, _ := os.ReadDir(s.history())
	book, _ := s.Current()
	if spare, err := Open(s.spare()); len(left) != 2 || len(kept) != 1 || err != nil || spare.Hash != book.Hash {
		t.Errorf("a purge left %v and %v: %v", left, kept, err)
	}
}

func TestADamagedFileGivesWayToTheLastGoodOne(t *testing.T) {
	s := &Shelf{Path: filepath.Join(t.TempDir(), "site.bayan")}
	rename(t, s, "earlier")
	rename(t, s, "latest")
	restart := func(want string, damaged ...string) {
		t.Helper()
		for _, path := range damaged {
			_ = os.Truncate(path, 4096)
		}
		s = &Shelf{Path: s.Path}
		told := s.Mend()
		if book, err := s.Current(); err != nil || book.Language != want || (told != nil) != (damaged != nil) {
			t.Fatalf("wanted %s: %v, %v", want, told, err)
		}
	}
	restart("latest")
	restart("latest", s.Path)
	restart("earlier", s.Path, s.spare())

	var archive bytes.Buffer // as after a rollback of the firmware
	writer := zip.NewWriter(&archive)
	rig.Must(rig.Must(writer.Create("manifest.json")).Write([]byte(`{"format":9}`)))
	rig.Check(writer.Close())
	newer := archive.Bytes()
	_ = os.WriteFile(s.Path, newer, 0o600)
	_ = (&Shelf{Path: s.Path}).Mend()
	if file, _ := os.ReadFile(s.Path); !bytes.Equal(file, newer) {
		t.Error("a newer format was taken for damage")
	}
}
