package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"bayan/models/phrasebook"
)

// mostUndone is how many earlier versions are kept.
const mostUndone = 30

// ErrChanged is for a change to a version that is no longer the file's.
var ErrChanged = errors.New("the phrasebook was changed meanwhile")

// Shelf is a phrasebook file that is taught, and its earlier versions in a folder beside it. Until
// there is a file, it holds the starter. Several goroutines and processes may share one.
type Shelf struct {
	Path string

	mu   sync.Mutex
	book *phrasebook.Book
	info fs.FileInfo // of the file when it was last read
	err  error
}

// Current returns the book, which must not be changed. It reads the file again only if that has
// been replaced. With an error, it returns the last book that could be read, if any.
func (s *Shelf) Current() (*phrasebook.Book, error) {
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
		var book *phrasebook.Book
		if book, s.err = Open(s.Path); s.err == nil {
			s.book = book
		}
		s.info = info
	}
	return s.book, s.err
}

// Replace saves a book that was made from an old one, which Undo can then bring back.
func (s *Shelf) Replace(old, book *phrasebook.Book) error {
	return s.locked(func() error {
		if current, err := s.Current(); err != nil {
			return err
		} else if current.Hash != old.Hash {
			return ErrChanged
		}
		if err := s.keep(old, Earlier, func() error { return book.Save(s.Path) }); err != nil {
			return err
		}
		earlier := s.Versions(Earlier)
		return remove(append(s.Versions(Undone), earlier[:max(len(earlier)-mostUndone, 0)]...))
	})
}

// Stack is a kind of version that is kept.
type Stack string

// The versions before this one, and those after it that were undone.
const (
	Earlier Stack = "earlier"
	Undone  Stack = "undone"
)

// Undo brings back the version before this one.
func (s *Shelf) Undo() error { return s.step(Earlier, Undone) }

// Redo takes back an Undo, unless there has been a change since.
func (s *Shelf) Redo() error { return s.step(Undone, Earlier) }

func (s *Shelf) step(from, to Stack) error {
	return s.locked(func() error {
		versions := s.Versions(from)
		if versions == nil {
			return fmt.Errorf("there is no %s version", from)
		}
		bring := func() error { return os.Rename(versions[len(versions)-1], s.Path) }
		if current, err := s.Current(); err == nil {
			return s.keep(current, to, bring)
		}
		return bring() // in place of a damaged file
	})
}

// keep puts a book on a stack, and takes it off again if what displaces it fails.
func (s *Shelf) keep(book *phrasebook.Book, on Stack, displace func() error) error {
	var last int
	if versions := s.Versions(on); versions != nil {
		last, _ = strconv.Atoi(strings.TrimPrefix(filepath.Base(versions[len(versions)-1]), string(on)))
	}
	kept := filepath.Join(s.history(), fmt.Sprintf("%s%08d", on, last+1))
	// A link keeps the very file, in the format that it has. Until the first change there is no file.
	if os.Link(s.Path, kept) != nil {
		if err := book.Save(kept); err != nil {
			return err
		}
	}
	if err := displace(); err != nil {
		return errors.Join(err, os.Remove(kept))
	}
	return nil
}

// Purge deletes every other version, and any half-written one, and with them whatever has been
// deleted from the book.
func (s *Shelf) Purge() error {
	return s.locked(func() error {
		return errors.Join(os.RemoveAll(s.history()), remove(numbered(filepath.Dir(s.Path), "."+filepath.Base(s.Path))))
	})
}

// Versions returns the files on a stack, from its bottom.
func (s *Shelf) Versions(on Stack) []string { return numbered(s.history(), string(on)) }

// numbered returns the files in a folder whose names are a prefix and then digits.
func numbered(folder, prefix string) (files []string) {
	entries, _ := os.ReadDir(folder) // which may not be there yet
	for _, entry := range entries {
		if digits, ok := strings.CutPrefix(entry.Name(), prefix); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

func (s *Shelf) history() string { return s.Path + ".undo" }

// locked keeps other processes' changes out, by a lock on the file's folder.
func (s *Shelf) locked(change func() error) error {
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
	err = change()
	s.copySpare()
	return errors.Join(err, folder.Sync())
}

func remove(files []string) (err error) {
	for _, file := range files {
		err = errors.Join(err, os.Remove(file))
	}
	return err
}
