package site

import (
	"cmp"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
)

// Verdict is what is amiss with a take.
type Verdict string

// The verdicts. Unseen, Poor and Broken takes cannot be used, and the rest can.
const (
	Good   Verdict = "good"
	Unseen Verdict = "unseen" // no signing was found
	Poor   Verdict = "poor"   // it was badly tracked
	Broken Verdict = "broken" // the hands rest within it, so a counter would read it as two
	Like   Verdict = "like"   // it is too like another entry
	Unlike Verdict = "unlike" // it is unlike the signer's other takes
)

// tooLike is the confidence with which a take must be read as another entry for the two to be often confused.
const tooLike = 0.7

// Take is a take that has been judged.
type Take struct {
	phrasebook.Take
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail,omitempty"` // the flaw, or the other entry's text
}

// Usable returns the takes that can be learnt from.
func Usable(takes []Take) (usable []phrasebook.Take) {
	for _, take := range takes {
		if take.Motion != nil {
			usable = append(usable, take.Take)
		}
	}
	return usable
}

// TakeOf makes a take of some segments, if they are one sign that was well tracked.
func TakeOf(signer string, segments []*segment.Segment) Take {
	take := Take{Signer: signer}
	switch {
	case len(segments) == 0:
		take.Verdict = Unseen
		return take
	case len(segments) > 1:
		take.Verdict = Broken
		return take
	}
	sign := feature.Extract(segments[0])
	if sign.Motion == nil || sign.Flaw != "" {
		take.Verdict, take.Detail = Poor, cmp.Or(sign.Flaw, "a lesson needs video, not a photo")
		return take
	}
	take.Motion, take.Shake, take.Verdict = sign.Motion, len(sign.Shakes) > 0, Good
	return take
}

// Judge holds a lesson's takes up against a phrasebook.
type Judge struct {
	model *recognise.Model
	own   string // the id of the lesson's entry, if the book has it
}

// NewJudge returns one for a lesson of some words. It must be closed.
func NewJudge(book *phrasebook.Book, words Words) (*Judge, error) {
	model, err := recognise.Load(book)
	if err != nil {
		return nil, err
	}
	j := &Judge{model: model}
	if e := Find(book, words); e != nil {
		j.own = e.ID
	}
	return j, nil
}

// Close frees the networks.
func (j *Judge) Close() { j.model.Close() }

// Review says whether a good take is too like another entry, or unlike its signer's earlier ones.
func (j *Judge) Review(take *Take, earlier []Take) error {
	if take.Verdict != Good {
		return nil
	}
	answer, err := j.model.Read(new(feature.SignOf(take.Motion, take.Shake)))
	if err != nil {
		return err
	}
	if w := answer.Words; len(w) == 1 && w[0].Entry != j.own && w[0].Confidence >= tooLike && !w[0].Shake {
		take.Verdict, take.Detail = Like, w[0].Text
		return nil
	}
	for _, other := range Usable(earlier) {
		if other.Signer != take.Signer {
			continue
		}
		likeness, err := j.model.Likeness(take.Motion, other.Motion)
		if err != nil || likeness >= recognise.Alike {
			take.Verdict = Good
			return err
		}
		take.Verdict = Unlike
	}
	return nil
}
