package site

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"bayan/internal/files"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
	"bayan/pipeline/training/learn"
)

// Shelf is a phrasebook file that is taught, and its history in a folder beside it. Until there is a file,
// it holds the starter. Several goroutines and processes may share one.
type Shelf struct {
	Path string

	mu      sync.Mutex
	current opened
	coming  opened // has been checked, and is about to take the file's name
	err     error
}

// opened is a book, and the file that it was read from.
type opened struct {
	book *phrasebook.Book
	info fs.FileInfo
}

func (o opened) is(info fs.FileInfo) bool {
	return o.info != nil && os.SameFile(info, o.info) && info.ModTime().Equal(o.info.ModTime()) && info.Size() == o.info.Size()
}

// Current returns the book, which must not be changed. It reads the file again only if that has been replaced.
// With an error, it returns the last book that could be read, or else an empty one.
func (s *Shelf) Current() (*phrasebook.Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	info, err := os.Stat(s.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && (s.current.book == nil || s.err != nil):
		s.current.book, s.err = phrasebook.Starter()
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		s.current.info, s.err = nil, err
	case s.coming.is(info):
		s.current, s.coming, s.err = s.coming, opened{}, nil
	case !s.current.is(info):
		book, _, err := open(s.Path, s.current.book)
		s.current.info, s.err = info, named(s.Path, err)
		if err == nil {
			s.current.book = book
		}
	}
	if s.current.book == nil {
		s.current.book = phrasebook.Empty("")
	}
	return s.current.book, s.err
}

// last returns the book that was last read, if any.
func (s *Shelf) last() *phrasebook.Book {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current.book
}

// Change has a function change a copy of the book, and saves that as a version that can be undone. It returns
// the book as it now is. A damaged file is first recovered, if it can be.
func (s *Shelf) Change(change history.Change, edit func(*phrasebook.Book) error) (saved *phrasebook.Book, err error) {
	err = s.locked(func() error {
		if _, err := s.recover(); err != nil {
			return err
		}
		old, err := s.Current()
		if err != nil {
			return err
		}
		book := old.Clone()
		if err := edit(book); err != nil {
			return err
		}
		if err := learn.Teach(book); err != nil {
			return err
		}
		saved, err = s.save(change, book)
		return err
	})
	return saved, err
}

// Replace saves another book in the place of this one, even if that is damaged.
func (s *Shelf) Replace(change history.Change, book *phrasebook.Book) (saved *phrasebook.Book, err error) {
	err = s.locked(func() error {
		if _, err := s.recover(); err != nil {
			return err
		}
		saved, err = s.save(change, book)
		return err
	})
	return saved, err
}

// save makes a book the present version. The lock is held.
func (s *Shelf) save(change history.Change, book *phrasebook.Book) (*phrasebook.Book, error) {
	log := s.history().Log()
	if _, err := os.Stat(s.Path); errors.Is(err, fs.ErrNotExist) { // An undo must have something to go back to.
		old, _ := s.Current()
		if _, err := s.write(&log, outside, old); err != nil {
			return nil, err
		}
	}
	return s.write(&log, change, book)
}

func (s *Shelf) write(log *history.Log, change history.Change, book *phrasebook.Book) (*phrasebook.Book, error) {
	var recipe history.Recipe
	var stored error
	var storing sync.WaitGroup // The file is stored while it is read back, and named only if it is sound.
	defer storing.Wait()
	encode := func(file *os.File) error {
		if err := book.Encode(file); err != nil {
			return err
		}
		size, err := file.Seek(0, io.SeekCurrent)
		storing.Go(func() { recipe, stored = s.history().Store(file, size) })
		return err
	}
	saved, err := s.install(encode, func(book *phrasebook.Book) error {
		storing.Wait()
		if stored != nil {
			return stored
		}
		return s.history().Name(book.Hash, recipe)
	})
	if err != nil {
		return nil, err
	}
	if present := log.At(0); present == nil || present.Hash != saved.Hash {
		log.Add(history.Version{Hash: saved.Hash, Change: change, Signers: saved.Signers()})
	}
	return saved, s.history().Commit(*log)
}

// install fills a new file, and reads it back. Only one that is sound, and that accept takes, replaces the old.
func (s *Shelf) install(fill func(*os.File) error, accept func(*phrasebook.Book) error) (*phrasebook.Book, error) {
	err := files.Replace(s.Path, 0o644, func(file *os.File) error {
		if err := fill(file); err != nil {
			return err
		}
		book, info, err := open(file.Name(), s.last())
		if err != nil {
			return err
		}
		if err := accept(book); err != nil {
			return err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.coming = opened{book, info}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.Current()
}

func (s *Shelf) history() history.Folder { return history.Folder(s.Path + ".undo") }

// locked keeps other changes out, by a lock on the file's folder.
func (s *Shelf) locked(change func() error) error {
	if err := os.MkdirAll(string(s.history()), 0o700); err != nil {
		return err
	}
	files.MatchOwner(string(s.history()), s.Path)
	folder, err := os.Open(filepath.Dir(files.Resolve(s.Path)))
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX); err != nil {
		return err
	}
	if err := files.Sweep(s.Path); err != nil {
		return err
	}
	return change()
}
