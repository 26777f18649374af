package phrasebook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// mostUndone is how many earlier versions are kept.
const mostUndone = 10

// ErrChanged is for a change to a version that is no longer the file's.
var ErrChanged = errors.New("the phrasebook was changed meanwhile")

// Shelf is a phrasebook file that is taught, and its earlier versions in a folder beside it. Until
// there is a file, it holds the starter. Several goroutines and processes may share one.
type Shelf struct {
	Path string

	mu   sync.Mutex
	book *Book
	info fs.FileInfo // of the file when it was last read
	err  error
}

// Current returns the book, which must not be changed. It reads the file again only if that has
// been replaced. With an error, it returns the last book that could be read, if any.
func (s *Shelf) Current() (*Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	info, err := os.Stat(s.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && s.book == nil:
		s.book, s.err = Open("")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return s.book, err
	case s.info == nil || !os.SameFile(info, s.info) || info.ModTime() != s.info.ModTime() || info.Size() != s.info.Size():
		var book *Book
		if book, s.err = Open(s.Path); s.err == nil {
			s.book = book
		}
		s.info = info
	}
	return s.book, s.err
}

// Replace saves a book that was made from an old one, which Undo can then bring back.
func (s *Shelf) Replace(old, book *Book) error {
	return s.locked(func(versions []string) error {
		if current, err := s.Current(); err != nil {
			return err
		} else if current.Hash != old.Hash {
			return ErrChanged
		}
		var last int
		if len(versions) > 0 {
			last, _ = strconv.Atoi(filepath.Base(versions[len(versions)-1])) // which matched as digits
		}
		kept := filepath.Join(s.history(), fmt.Sprintf("%08d", last+1))
		if err := old.Save(kept); err != nil {
			return err
		}
		if err := book.Save(s.Path); err != nil {
			return errors.Join(err, os.Remove(kept))
		}
		return remove(versions[:max(len(versions)+1-mostUndone, 0)])
	})
}

// Undo brings back the version before this one.
func (s *Shelf) Undo() error {
	return s.locked(func(versions []string) error {
		if len(versions) == 0 {
			return errors.New("there is nothing to undo")
		}
		return os.Rename(versions[len(versions)-1], s.Path)
	})
}

// Purge deletes the earlier versions, and with them whatever has been deleted from the book.
func (s *Shelf) Purge() error {
	return s.locked(func([]string) error { return os.RemoveAll(s.history()) })
}

// Versions returns the files of the earlier versions, oldest first.
func (s *Shelf) Versions() (files []string) {
	entries, _ := os.ReadDir(s.history()) // there may be none yet
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err == nil {
			files = append(files, filepath.Join(s.history(), entry.Name()))
		}
	}
	return files
}

func (s *Shelf) history() string { return s.Path + ".undo" }

// locked keeps other processes' changes out, by a lock on the file's folder.
func (s *Shelf) locked(change func(versions []string) error) error {
	if err := os.MkdirAll(s.history(), 0o700); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(s.Path))
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX); err != nil {
		return err
	}
	return errors.Join(change(s.Versions()), folder.Sync())
}

func remove(files []string) (err error) {
	for _, file := range files {
		err = errors.Join(err, os.Remove(file))
	}
	return err
}
