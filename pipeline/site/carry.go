package site

import (
	"fmt"
	"slices"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
	"bayan/pipeline/training/learn"
)

// Carry returns a release with all that a site has done to the base that it began from: its
// takes, wordings, recordings, replies, deletions and list. It refuses where some of that would be lost.
func Carry(base Baseline, site, release *phrasebook.Book) (*phrasebook.Book, error) {
	if site.Language != base.Language && site.Language != release.Language {
		return nil, fmt.Errorf("this counter's phrasebook is of %q, and the release of %q", site.Language, release.Language)
	}
	book := release.Clone()
	book.Release = release.Hash
	for i := range book.Entries {
		e := &book.Entries[i]
		e.Held = nil
		for i := range e.Takes {
			e.Takes[i].Shared, e.Takes[i].Released = false, true
		}
	}
	for id, old := range base.Entries {
		if site.Index(id) >= 0 || Find(site, old.Words) != nil {
			continue
		}
		if deleted := Find(book, old.Words); deleted != nil {
			_ = Delete(book, deleted.ID) // It was just found.
		}
	}
	for _, e := range site.Entries {
		if err := carry(book, base.Entries[e.ID], &e); err != nil {
			return nil, fmt.Errorf("entry %s: %w", e.ID, err)
		}
	}
	carryReplies(base, site, book)
	inBase := func(p phrasebook.Phrase) bool { return slices.Contains(base.Planned, p) }
	Plan(book, slices.DeleteFunc(slices.Clone(site.Planned), inBase))
	return book, nil
}

// carry brings one of a site's entries into a book. Old is what it was in the base, or else empty.
func carry(book *phrasebook.Book, old BaselineEntry, e *phrasebook.Entry) (err error) {
	words, inBase := WordsOf(e), old.Text != ""
	target := Find(book, words)
	if target == nil && inBase {
		target = Find(book, old.Words)
	}
	switch {
	case target == nil && !isTaught(e) && !inBase:
		return fmt.Errorf("the release lacks %q, which this counter has no takes to learn again from", e.Text)
	case target == nil && !isTaught(e): // The release drops it.
		return nil
	case target == nil:
		target, err = Add(book, words, nil)
		target.Recording = e.Recording
	case inBase && words != old.Words:
		if arabic.Fold(words.Text) != arabic.Fold(target.Text) { // The release's recording says something else.
			target.Recording = e.Recording
		}
		err = Edit(book, target.ID, words)
	}
	moveTakes(target, e)
	if recordingDigest(e.Recording) != old.Recording {
		target.Recording = e.Recording
	}
	return err
}

func ownTakes(e *phrasebook.Entry) []phrasebook.Take {
	return slices.DeleteFunc(slices.Clone(e.Takes), func(t phrasebook.Take) bool { return t.Released })
}

// isTaught reports whether an entry has takes that were made at this site.
func isTaught(e *phrasebook.Entry) bool { return len(ownTakes(e))+len(e.Held) > 0 }

// moveTakes gives an entry the takes that a site made of another. They come first, where there is no room for all.
func moveTakes(target, e *phrasebook.Entry) {
	if !isTaught(e) {
		return
	}
	own := ownTakes(e)
	theirs := slices.DeleteFunc(target.Takes, func(t phrasebook.Take) bool { return hasTake(own, t) })
	room := phrasebook.MaxTakes - len(own) - len(e.Held)
	target.Takes = slices.Concat(theirs[:min(len(theirs), room)], own)
	target.Held = slices.Clone(e.Held)
	learn.Outdate(target) // Their vectors are those of another encoder.
}

// Rebase returns another base, such as an empty book or the starter, with the entries that a site has taught,
// its list and its replies.
func Rebase(site, base *phrasebook.Book) (*phrasebook.Book, error) {
	book := base.Clone()
	for _, e := range site.Entries {
		if !isTaught(&e) {
			continue
		}
		target, err := Add(book, WordsOf(&e), nil)
		if err != nil {
			return nil, err
		}
		target.Recording = e.Recording
		moveTakes(target, &e)
	}
	book.Replies = slices.Clone(site.Replies)
	Plan(book, site.Planned)
	return book, nil
}
