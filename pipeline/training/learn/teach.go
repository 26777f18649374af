package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
)

// Outdate drops all that was worked out from an entry's takes, after they or its text have changed.
// Teach then works it out again.
func Outdate(e *phrasebook.Entry) {
	for i := range e.Takes {
		e.Takes[i].Prototype = phrasebook.Prototype{Shake: e.Takes[i].Shake}
	}
	if len(e.Trained) == 0 && len(e.Takes) > 0 {
		e.Guide, e.Demo, e.Doubtful = nil, false, false
	}
	e.Ready = len(e.Takes) == 0 && ready(e)
}

func outdated(e *phrasebook.Entry) bool {
	return slices.ContainsFunc(e.Takes, func(take phrasebook.Take) bool { return take.Parts == 0 })
}

// Teach gives each take that lacks one a prototype, and its entry all that follows. It trains nothing,
// and so a take that was deleted leaves no trace.
func Teach(book *phrasebook.Book) error {
	encoder, err := recognise.NewEncoder(book.Encoders)
	if err != nil {
		return err
	}
	defer encoder.Close()
	markSides(book)
	for i := range book.Entries {
		if e := &book.Entries[i]; outdated(e) {
			if err := enrol(encoder, e); err != nil {
				return err
			}
		}
	}
	return nil
}

// markSides settles whether each outdated entry is a hand shape, and whether it is sided, and does the same
// for its opposite. A trained entry is left alone, since its prototypes were made as it is.
func markSides(book *phrasebook.Book) {
	sides := newSides(book, examplesOf)
	var changed []*phrasebook.Entry
	for i := range book.Entries {
		e := &book.Entries[i]
		if len(e.Trained) > 0 || !outdated(e) {
			continue
		}
		e.Static = isStatic(e, examplesOf(e))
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
}

func examplesOf(e *phrasebook.Entry) (examples []example) {
	for _, take := range e.Takes {
		examples = append(examples, example{take.Signer, new(feature.SignOf(take.Motion, take.Shake))})
	}
	return examples
}

func enrol(encoder *recognise.Encoder, e *phrasebook.Entry) error {
	examples := examplesOf(e)
	if e.Guide == nil && len(e.Trained) == 0 {
		e.Guide = guideOf(motionsOf(examples), e.Sided)
	}
	made, err := prototypes(encoder, e, newCutter(e), examples)
	if err != nil {
		return err
	}
	for i := range made {
		e.Takes[i].Prototype = made[i]
	}
	e.Ready = ready(e)
	return nil
}
