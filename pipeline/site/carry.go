package site

import (
	"bytes"
	"fmt"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/training/learn"
)

// WordsOf returns what an entry says.
func WordsOf(e *phrasebook.Entry) Words { return Words{e.Text, e.English, e.Speech, e.Kind} }

// Carry returns a release with all that a site has done to the base that it began from: its
// takes, wordings, recordings, replies, deletions and list. It refuses where some of that would be lost.
func Carry(base, site, release *phrasebook.Book) (*phrasebook.Book, error) {
	if site.Language != base.Language && site.Language != release.Language {
		return nil, fmt.Errorf("this counter's phrasebook is of %q, and the release of %q", site.Language, release.Language)
	}
	book := release.Clone()
	book.Release = release.Hash
	for _, e := range book.Entries {
		for i := range e.Takes {
			e.Takes[i].Shared, e.Takes[i].Released = false, true
		}
	}
	for _, old := range base.Entries {
		kept := site.Index(old.ID) >= 0 || Find(site, WordsOf(&old)) != nil
		if e := Find(book, WordsOf(&old)); e != nil && !kept {
			_ = Delete(book, e.ID) // which was just found
		}
	}
	for _, e := range site.Entries {
		var old phrasebook.Entry
		if i := base.Index(e.ID); i >= 0 {
			old = base.Entries[i]
		}
		if err := carry(book, &old, &e); err != nil {
			return nil, fmt.Errorf("entry %s: %w", e.ID, err)
		}
	}
	carryReplies(base, site, book)
	Plan(book, slices.DeleteFunc(slices.Clone(site.Planned), func(p phrasebook.Phrase) bool { return slices.Contains(base.Planned, p) }))
	return book, nil
}

// carry brings one of a site's entries into a book. Old is what it was in the base, or else empty.
func carry(book *phrasebook.Book, old, e *phrasebook.Entry) (err error) {
	words, own := WordsOf(e), slices.DeleteFunc(slices.Clone(e.Takes), func(t phrasebook.Take) bool { return t.Released })
	target := Find(book, words)
	if target == nil && old.ID != "" {
		target = Find(book, WordsOf(old))
	}
	switch {
	case target == nil && len(own) == 0 && old.ID == "":
		return fmt.Errorf("the release lacks %q, which this counter has no takes to learn again from", e.Text)
	case target == nil && len(own) == 0: // the release drops it
		return nil
	case target == nil:
		target, err = Add(book, words, own)
	case old.ID != "" && words != WordsOf(old):
		err = Edit(book, target.ID, words)
	}
	// The site's own takes come first, where an entry has no room for all.
	theirs := slices.DeleteFunc(target.Takes, func(t phrasebook.Take) bool {
		return slices.ContainsFunc(own, func(o phrasebook.Take) bool { return slices.Equal(o.Motion, t.Motion) })
	})
	target.Takes = slices.Concat(theirs[:min(len(theirs), phrasebook.MaxTakes-len(own))], own)
	if len(own) > 0 { // Their vectors are those of another encoder.
		learn.Outdate(target)
	}
	if !bytes.Equal(e.Recording, old.Recording) {
		target.Recording = e.Recording
	}
	return err
}
