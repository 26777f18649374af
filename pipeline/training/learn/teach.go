package learn

import (
	"cmp"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
)

// Outdate drops all that was worked out from an entry's takes, after they or its text have changed.
// Teach then works it out again.
func Outdate(e *phrasebook.Entry) {
	e.Outdated = len(e.AllTakes()) > 0
	for i := range e.Takes {
		e.Takes[i].Prototype = phrasebook.Prototype{Shake: e.Takes[i].Shake}
	}
	if len(e.Trained) == 0 && e.Outdated {
		e.Guide, e.Demo, e.Doubtful = nil, false, false
	}
	e.Ready = !e.Outdated && ready(e)
}

// Teach brings each outdated entry up to date. It admits those of its held takes that are like the others,
// and gives them all their prototypes. It trains nothing, and so a take that was deleted leaves no trace.
func Teach(book *phrasebook.Book) error {
	if !slices.ContainsFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Outdated }) {
		return nil
	}
	encoder, err := recognise.NewEncoder(book.Encoders)
	if err != nil {
		return err
	}
	defer encoder.Close()
	if err := eachOutdated(book, encoder, admit); err != nil {
		return err
	}
	if err := markSides(book); err != nil {
		return err
	}
	return eachOutdated(book, encoder, enrol)
}

func eachOutdated(book *phrasebook.Book, encoder *recognise.Encoder, work func(*recognise.Encoder, *phrasebook.Entry) error) error {
	for i := range book.Entries {
		if !book.Entries[i].Outdated {
			continue
		}
		if err := work(encoder, &book.Entries[i]); err != nil {
			return err
		}
	}
	return nil
}

// markSides settles whether each outdated entry is a hand shape, and whether it is sided, and does the same
// for its opposite. A trained entry is left alone, since its prototypes were made as it is.
func markSides(book *phrasebook.Book) (failure error) {
	usualExamples := func(e *phrasebook.Entry) []example {
		examples, err := examplesOf(e.Variants()[0].Takes)
		failure = cmp.Or(failure, err)
		return examples
	}
	sides := newSides(book, usualExamples)
	var changed []*phrasebook.Entry
	for i := range book.Entries {
		e := &book.Entries[i]
		if len(e.Trained) > 0 || !e.Outdated {
			continue
		}
		e.Static = isStatic(e, usualExamples(e))
		changed = append(changed, e)
		if old := book.Index(e.Mirror); old >= 0 {
			changed = append(changed, &book.Entries[old])
		}
	}
	marked := map[*phrasebook.Entry]bool{}
	for i := 0; i < len(changed); i++ {
		e := changed[i]
		if marked[e] || e.Static || len(e.Trained) > 0 {
			continue
		}
		marked[e] = true
		sided := e.Sided
		if opposite := sides.mark(e); opposite != nil {
			changed = append(changed, opposite)
		}
		if e.Sided != sided {
			Outdate(e)
		}
	}
	return failure
}

func examplesOf(takes []phrasebook.Take) (examples []example, err error) {
	for _, take := range takes {
		motion, err := take.Landmarks.Motion()
		if err != nil {
			return nil, err
		}
		examples = append(examples, example{take.Signer, new(feature.SignOf(motion, take.Shake))})
	}
	return examples, nil
}

// enrol gives an entry its guide, and its takes their prototypes. Each variant is cut into parts of its own.
func enrol(encoder *recognise.Encoder, e *phrasebook.Entry) error {
	var takes []phrasebook.Take
	for place, variant := range e.Variants() {
		examples, err := examplesOf(variant.Takes)
		if err != nil {
			return err
		}
		if variant.Guide == nil && len(variant.Trained) == 0 {
			variant.Guide = guideOf(motionsOf(examples), e.Sided)
		}
		if place == 0 {
			e.Guide = variant.Guide
		}
		made, err := prototypes(encoder, e, newCutter(&variant), examples)
		if err != nil {
			return err
		}
		for i := range made {
			variant.Takes[i].Prototype = made[i]
		}
		takes = append(takes, variant.Takes...)
	}
	e.Takes, e.Outdated = takes, false
	e.Ready = ready(e)
	return nil
}
