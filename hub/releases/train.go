package releases

import (
	"context"
	"errors"
	"slices"
	"time"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/training/learn"
)

// guideSigners keeps a guide from being one person's own signing.
const guideSigners = 2

// Progress is called as a stage begins, and returns what to call after each of its steps.
type Progress func(stage string, steps int) (advance func())

// Train makes a version: a group's phrasebook, with a prototype for each signer of each entry in the pool. It adds
// no take and no name. What an earlier pool gave the phrasebook is replaced, and so a deleted signer goes.
func Train(ctx context.Context, db *store.Store, group string, progress Progress) (store.Version, error) {
	if err := holdOut(ctx, db); err != nil {
		return store.Version{}, err
	}
	book, err := current(ctx, db, group)
	if err != nil {
		return store.Version{}, err
	}
	takes, err := db.Takes(ctx, false)
	if err != nil {
		return store.Version{}, err
	}
	book = book.Clone()
	if err := unpool(ctx, db, book); err != nil {
		return store.Version{}, err
	}
	lessons := lessonsOf(takes)
	advance := progress("learning entries", len(lessons))
	for _, lesson := range lessons {
		if err := errors.Join(ctx.Err(), pool(book, lesson)); err != nil {
			return store.Version{}, err
		}
		advance()
	}
	if err := finish(book); err != nil {
		return store.Version{}, err
	}
	return keep(ctx, db, "pooled "+time.Now().Format("2006-01-02 15:04"), book)
}

// unpool takes out of a book what an earlier pool gave it, and any takes that their signers have had deleted.
func unpool(ctx context.Context, db *store.Store, book *phrasebook.Book) (err error) {
	for i := range book.Entries {
		if e := &book.Entries[i]; e.Pooled > 0 {
			e.Trained = slices.Clone(e.Trained[:len(e.Trained)-e.Pooled])
			e.Pooled = 0
			learn.Outdate(e)
		}
	}
	site.RemoveTakes(book, func(take phrasebook.Take) bool {
		erased, failure := db.IsErased(ctx, take.Landmarks.ID)
		err = errors.Join(err, failure)
		return erased
	})
	return err
}

// pool teaches a lesson, and then leaves of its takes only their signers' prototypes. Those that are unlike the
// entry's usual way are left out.
func pool(book *phrasebook.Book, lesson *site.Lesson) error {
	var own []phrasebook.Take
	if e := site.Find(book, lesson.Words); e != nil {
		own, e.Held = slices.Clone(e.Takes), nil
		lesson.Words = site.WordsOf(e) // The group's wording stays.
	}
	isOwn := func(take phrasebook.Take) bool {
		return slices.ContainsFunc(own, func(other phrasebook.Take) bool { return other.Landmarks.ID == take.Landmarks.ID })
	}
	lesson.Takes = fairShare(lesson.Takes, phrasebook.MaxTakes-len(own))
	if err := site.Teach(book, lesson); err != nil {
		return err
	}
	e := site.Find(book, lesson.Words)
	usual := e.Variants()[0]
	if len(usual.Trained)+len(usual.Signers()) < guideSigners && len(own) == 0 {
		e.Guide = nil
	}
	usual.Trained, usual.Takes = nil, slices.DeleteFunc(usual.Takes, isOwn)
	signers := recognise.Signers(&usual)
	e.Trained, e.Pooled = slices.Concat(e.Trained, signers), len(signers)
	e.Takes = slices.DeleteFunc(e.Takes, func(take phrasebook.Take) bool { return !isOwn(take) })
	e.Held, e.Demo, e.Doubtful = nil, false, false
	return nil
}

// fairShare returns as many takes as there is room for, with each signer's first before anybody's second.
func fairShare(takes []phrasebook.Take, room int) []phrasebook.Take {
	turns, counts := map[string]int{}, map[string]int{}
	for _, take := range takes {
		turns[take.Landmarks.ID] = counts[take.Signer]
		counts[take.Signer]++
	}
	slices.SortStableFunc(takes, func(a, b phrasebook.Take) int { return turns[a.Landmarks.ID] - turns[b.Landmarks.ID] })
	return takes[:min(len(takes), room)]
}

// finish drops the entries whose takes have all left the pool, and marks those that its signers confuse.
func finish(book *phrasebook.Book) error {
	for _, e := range slices.Clone(book.Entries) {
		if len(e.Trained)+len(e.Takes) == 0 {
			_ = site.Delete(book, e.ID) // It was just found.
		}
	}
	if err := learn.Teach(book); err != nil {
		return err
	}
	for i := range book.Entries {
		e := &book.Entries[i]
		e.Ambiguous = e.Ambiguous && e.Tuned
	}
	for _, pair := range learn.AmbiguousPairs(book) {
		a, b := &book.Entries[book.Index(pair[0])], &book.Entries[book.Index(pair[1])]
		if a.Pooled+b.Pooled > 0 {
			a.Ambiguous, b.Ambiguous = true, true
		}
	}
	return nil
}

// lessonsOf sorts the pool's takes by their entries. One that two counters share counts once.
func lessonsOf(takes []link.Take) (lessons []*site.Lesson) {
	byText, seen := map[site.Words]*site.Lesson{}, map[string]bool{}
	for _, t := range takes {
		words, take, err := fleet.Unpack(t)
		if err != nil || seen[take.Landmarks.ID] {
			continue
		}
		seen[take.Landmarks.ID] = true
		key := site.Words{Text: arabic.Key(words.Text)}
		if words.Kind == phrasebook.Letter || words.Kind == phrasebook.Digit {
			key.Kind = phrasebook.Letter
		}
		if byText[key] == nil {
			byText[key] = &site.Lesson{Words: words}
			lessons = append(lessons, byText[key])
		}
		byText[key].Takes = append(byText[key].Takes, take)
	}
	return lessons
}

// holdOut settles each new signer's part. The third to come is held out, and then every fifth. A
// part never changes, so no version has learnt from those whom it is compared on.
func holdOut(ctx context.Context, db *store.Store) error {
	signers, err := db.Signers(ctx)
	if err != nil {
		return err
	}
	parts, counts := map[string]bool{}, map[bool]int{}
	settle := func(name string, held bool) {
		if _, settled := parts[arabic.Fold(name)]; !settled {
			parts[arabic.Fold(name)] = held
			counts[held]++
		}
	}
	for _, s := range signers {
		if s.Held != nil {
			settle(s.Name, *s.Held)
		}
	}
	for _, s := range signers {
		if s.Held != nil {
			continue
		}
		settle(s.Name, counts[false] >= 2+4*counts[true])
		if err := db.Hold(ctx, s.Name, parts[arabic.Fold(s.Name)]); err != nil {
			return err
		}
	}
	if counts[true] == 0 || counts[false] < 2 {
		return problem.New("training needs the takes of two signers to learn from, and of a third who has never been learnt from")
	}
	return nil
}
