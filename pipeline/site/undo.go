package site

import (
	"errors"
	"os"

	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
)

// Log returns the versions that are kept.
func (s *Shelf) Log() history.Log { return s.history().Log() }

// Undo brings back the version before this one, and says what it has undone. If a hash is given, it must be
// the present version's, so that nobody undoes a change that they have not seen.
func (s *Shelf) Undo(hash string) (history.Change, error) { return s.step(-1, hash) }

// Redo takes back an Undo, unless there has been a change since.
func (s *Shelf) Redo(hash string) (history.Change, error) { return s.step(1, hash) }

func (s *Shelf) step(direction int, hash string) (change history.Change, err error) {
	err = s.locked(func() error {
		recovered, err := s.recover()
		if err != nil || recovered { // The last good version has then taken the place of a damaged file.
			change = outside
			return err
		}
		log := s.history().Log()
		switch {
		case log.At(direction) == nil && direction < 0:
			return problem.New("there is no earlier version")
		case log.At(direction) == nil:
			return problem.New("there is no undone version")
		case hash != "" && hash != log.At(0).Hash:
			return problem.New("the phrasebook has been changed since")
		}
		change = log.At(max(direction, 0)).Change
		err = s.restore(log.At(direction).Hash)
		if errors.Is(err, history.ErrDamaged) {
			log.Drop(direction)
			return errors.Join(problem.New("that version is damaged and has been dropped, and nothing was changed"), s.history().Commit(log))
		}
		if err != nil {
			return err
		}
		log.Present += direction
		return s.history().Commit(log)
	})
	return change, err
}

// restore puts a kept version in the place of the file.
func (s *Shelf) restore(hash string) error {
	var written, accepted bool
	fill := func(file *os.File) error {
		err := s.history().Restore(hash, file)
		written = err == nil
		return err
	}
	_, err := s.install(fill, func(book *phrasebook.Book) error {
		accepted = book.Hash == hash
		if !accepted {
			return history.ErrDamaged
		}
		return nil
	})
	if written && !accepted && !errors.Is(err, phrasebook.ErrNewer) {
		return history.ErrDamaged
	}
	return err
}
