package site

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"bayan/internal/files"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
)

// outside is the change that made a version which no shelf saved, such as a file that was copied in.
var outside = history.Change{Action: "outside"}

func (s *Shelf) damagedPath() string { return filepath.Join(string(s.history()), "damaged") }

// Recover keeps a copy of a sound file, since a card can damage one that was written whole. In the place of
// a damaged file it puts the newest version that is sound. A program calls it as it starts.
func (s *Shelf) Recover() error {
	if _, err := os.Stat(s.Path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return s.locked(func() error {
		_, err := s.recover()
		return err
	})
}

// recover makes the history's present version and the file the same, and reports whether it had to replace
// the file. One that is damaged stays so if there is no sound version. The lock is held.
func (s *Shelf) recover() (replaced bool, err error) {
	book, damage := s.Current()
	if errors.Is(damage, phrasebook.ErrNewer) || errors.Is(damage, fs.ErrPermission) {
		return false, damage
	}
	log := s.history().Log()
	if err := s.migrateHistory(&log); err != nil {
		return false, err
	}
	if damage == nil {
		return false, s.adopt(log, book)
	}
	_ = os.Remove(s.damagedPath())
	_ = os.Link(files.Resolve(s.Path), s.damagedPath()) // Keeping it is a courtesy.
	for ; log.At(0) != nil; log.Present-- {
		err := s.restore(log.At(0).Hash)
		if errors.Is(err, syscall.ENOSPC) && os.Truncate(s.Path, 0) == nil {
			err = s.restore(log.At(0).Hash)
		}
		if errors.Is(err, history.ErrDamaged) {
			continue
		}
		if err != nil {
			return false, fmt.Errorf("%w, and its last good version cannot be put back: %w", damage, err)
		}
		slog.Error("the phrasebook was damaged, and its last good version takes its place", "cause", damage)
		return true, s.history().Commit(log)
	}
	return false, nil
}

// adopt adds the file to the history, unless it is the present version already.
func (s *Shelf) adopt(log history.Log, book *phrasebook.Book) error {
	if present := log.At(0); present != nil && present.Hash == book.Hash {
		return nil
	}
	version, err := s.store(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	log.Add(version)
	return s.history().Commit(log)
}

// store keeps a file in the history, if it is a phrasebook.
func (s *Shelf) store(path string) (history.Version, error) {
	file, err := os.Open(path)
	if err != nil {
		return history.Version{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return history.Version{}, err
	}
	book, err := phrasebook.Read(file, info.Size(), s.last())
	if err != nil {
		return history.Version{}, history.ErrDamaged
	}
	version := history.Version{Hash: book.Hash, Change: outside, Signers: book.Signers()}
	recipe, err := s.history().Store(file, info.Size())
	if err != nil {
		return version, err
	}
	return version, s.history().Name(book.Hash, recipe)
}

// migrateHistory takes in the whole files in which a state folder of format 1 kept its versions: the earlier
// ones, a spare copy of the present one, and those that were undone.
func (s *Shelf) migrateHistory(log *history.Log) error {
	folder := os.DirFS(string(s.history()))
	earlier, _ := fs.Glob(folder, "earlier[0-9]*") // The patterns are valid.
	spare, _ := fs.Glob(folder, "spare")
	undone, _ := fs.Glob(folder, "undone[0-9]*")
	unfinished, _ := fs.Glob(folder, ".*")
	slices.Reverse(undone)
	names := slices.Concat(earlier, spare, undone)
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		version, err := s.store(filepath.Join(string(s.history()), name))
		switch {
		case errors.Is(err, history.ErrDamaged):
			slog.Warn("a damaged version of the phrasebook is dropped", "file", name)
		case err != nil:
			return err
		case slices.Contains(undone, name):
			log.Versions = append(log.Versions, version)
		default:
			log.Add(version)
		}
	}
	err := s.history().Commit(*log)
	for _, name := range slices.Concat(names, unfinished) {
		if err == nil {
			err = os.RemoveAll(filepath.Join(string(s.history()), name))
		}
	}
	return err
}
