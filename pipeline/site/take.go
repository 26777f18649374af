package site

import (
	"slices"
	"unicode/utf8"

	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/training/learn"
)

// The reasons for which some signing makes no take.
var (
	ErrUnseen = problem.New("no signing was found")
	ErrBroken = problem.New("the hands come to rest within it, so a counter would read it as two")
	ErrPhoto  = problem.New("a lesson needs video, not a photo")
)

// TakeOf makes a take of some segments, if they are one sign that was well tracked.
func TakeOf(signer string, segments []*segment.Segment) (phrasebook.Take, error) {
	if len(segments) == 0 {
		return phrasebook.Take{}, ErrUnseen
	}
	if len(segments) > 1 {
		return phrasebook.Take{}, ErrBroken
	}
	sign := feature.Extract(segments[0])
	if sign.Motion == nil {
		return phrasebook.Take{}, ErrPhoto
	}
	if sign.Flaw != "" {
		return phrasebook.Take{}, problem.New("it was poorly tracked: %s", sign.Flaw)
	}
	return phrasebook.NewTake(signer, sign.Motion, len(sign.Shakes) > 0), nil
}

// Name returns a signer's as it is stored, which is the spelling that a book has for it, if any.
func Name(book *phrasebook.Book, name string) (string, error) { return nameAmong(book.Signers(), name) }

func nameAmong(names []string, name string) (string, error) {
	name = arabic.Clean(name)
	if name == "" || !utf8.ValidString(name) || utf8.RuneCountInString(name) > phrasebook.MaxName {
		return "", problem.New("the signer needs a name, of at most %d characters", phrasebook.MaxName)
	}
	for _, known := range names {
		if phrasebook.SameName(known, name) {
			return known, nil
		}
	}
	return name, nil
}

func hasTake(takes []phrasebook.Take, take phrasebook.Take) bool {
	return slices.ContainsFunc(takes, func(t phrasebook.Take) bool { return t.Landmarks.ID == take.Landmarks.ID })
}

// Verdict is what became of a take.
type Verdict string

// The verdicts.
const (
	Added     Verdict = "added"
	Held      Verdict = "held"      // It is unlike the entry's other takes, and waits for review.
	Duplicate Verdict = "duplicate" // The entry had it already.
)

// Lesson is some takes of one entry.
type Lesson struct {
	Words
	Takes []phrasebook.Take
	// Verdicts has one for each take, once Teach has returned.
	Verdicts []Verdict
}

// Teach adds some lessons' takes to a book, and says what became of each.
func Teach(book *phrasebook.Book, lessons ...*Lesson) (err error) {
	known := book.Signers()
	for _, lesson := range lessons {
		var had []phrasebook.Take
		if e := Find(book, lesson.Words); e != nil {
			had = e.AllTakes()
		}
		lesson.Verdicts = slices.Repeat([]Verdict{Added}, len(lesson.Takes))
		for i, take := range lesson.Takes {
			lesson.Takes[i].Signer, err = nameAmong(known, take.Signer)
			if err != nil {
				return err
			}
			if !slices.Contains(known, lesson.Takes[i].Signer) {
				known = append(known, lesson.Takes[i].Signer)
			}
			if hasTake(had, take) || hasTake(lesson.Takes[:i], take) {
				lesson.Verdicts[i] = Duplicate
			}
		}
		if _, err := Add(book, lesson.Words, lesson.Takes); err != nil {
			return err
		}
	}
	if err := learn.Teach(book); err != nil {
		return err
	}
	for _, lesson := range lessons {
		held := Find(book, lesson.Words).Held
		for i, take := range lesson.Takes {
			if lesson.Verdicts[i] == Added && hasTake(held, take) {
				lesson.Verdicts[i] = Held
			}
		}
	}
	return nil
}

// KeepTake admits a take that was held, as another way of signing its entry.
func KeepTake(e *phrasebook.Entry, id string) error {
	place := slices.IndexFunc(e.Held, func(t phrasebook.Take) bool { return t.Landmarks.ID == id })
	if place < 0 {
		return ErrNoTake
	}
	take := e.Held[place]
	take.Variant = 1
	for _, other := range e.Takes {
		take.Variant = max(take.Variant, other.Variant+1)
	}
	e.Held = slices.Delete(e.Held, place, place+1)
	e.Takes = append(e.Takes, take)
	learn.Outdate(e)
	return nil
}

// ErrNoTake is for one that an entry does not have.
var ErrNoTake = problem.New("there is no such take")

// RemoveTakes deletes the unwanted takes of the entries with some ids, or of all. It reports whether there were any.
// An entry that is left with nothing to be recognised by goes back on the list.
func RemoveTakes(book *phrasebook.Book, unwanted func(phrasebook.Take) bool, ids ...string) (found bool) {
	var emptied []phrasebook.Entry
	for i := range book.Entries {
		e := &book.Entries[i]
		if ids != nil && !slices.Contains(ids, e.ID) || !slices.ContainsFunc(e.AllTakes(), unwanted) {
			continue
		}
		found = true
		e.Takes = slices.DeleteFunc(e.Takes, unwanted)
		e.Held = slices.DeleteFunc(e.Held, unwanted)
		learn.Outdate(e)
		if len(e.AllTakes())+len(e.Trained) == 0 {
			emptied = append(emptied, *e)
		}
	}
	for _, e := range slices.Backward(emptied) {
		_ = Delete(book, e.ID) // It was just found.
		book.Planned = slices.Insert(book.Planned, 0, phrasebook.Phrase{Text: e.Text, English: e.English, Speech: e.Speech})
	}
	return found
}
