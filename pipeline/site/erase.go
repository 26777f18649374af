package site

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/history"
	"bayan/pipeline/training/learn"
)

// Signers returns everybody whose name is in the book, or in a version that an undo could bring back.
func (s *Shelf) Signers() []string {
	book, _ := s.Current()
	names := book.Signers()
	for _, version := range s.Log().Versions {
		for _, name := range version.Signers {
			if !hasName(names, name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return phrasebook.SameName(other, name) })
}

// Forget deletes a person's takes and films, and with them every other version. A name that is nowhere
// changes nothing.
func (s *Shelf) Forget(signer string) error {
	return s.locked(func() error {
		if _, err := s.recover(); err != nil {
			return err
		}
		if err := StripReleases(filepath.Join(filepath.Dir(s.Path), ReleaseFolder)); err != nil {
			return err
		}
		old, err := s.Current()
		if err != nil {
			return err
		}
		if !hasName(s.Signers(), signer) {
			return problem.New("nothing is by %q, and nothing was changed", signer)
		}
		book := old.Clone()
		Forget(book, signer)
		if err := learn.Teach(book); err != nil {
			return err
		}
		if _, err := s.save(history.Change{Action: "forget"}, book); err != nil {
			return err
		}
		return s.purge()
	})
}

// Purge deletes every other version, and with them whatever has been deleted from the book.
func (s *Shelf) Purge() error {
	return s.locked(func() error {
		if _, err := s.recover(); err != nil {
			return err
		}
		return s.purge()
	})
}

func (s *Shelf) purge() error {
	var log history.Log
	if present := s.Log().At(0); present != nil {
		log.Add(history.Version{Hash: present.Hash, Change: outside, Signers: present.Signers})
	}
	return errors.Join(s.history().Commit(log), os.RemoveAll(s.damagedPath()))
}

// Forget deletes one person's takes and films from a book, and all that was made from them. An entry that
// only they taught goes back on the list.
func Forget(book *phrasebook.Book, signer string) {
	for i := range book.Replies {
		if r := &book.Replies[i]; r.Film != nil && phrasebook.SameName(r.Signer, signer) {
			r.Signer, r.Film = "", nil
		}
	}
	RemoveTakes(book, func(take phrasebook.Take) bool { return take.By(signer) })
}
