package teach

import (
	"cmp"
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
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

// tooLike is the distance from another entry's guide at which the two are often confused.
const tooLike = 3.5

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

// Judge makes a take of some segments, and holds it up against a book and the lesson's earlier takes.
func Judge(book *phrasebook.Book, words Words, signer string, segments []*segment.Segment, earlier []Take) Take {
	take := Take{Take: phrasebook.Take{Signer: signer}, Verdict: Unseen}
	if len(segments) == 0 {
		return take
	}
	if take.Verdict = Broken; len(segments) > 1 {
		return take
	}
	sign := feature.Extract(segments[0])
	if sign.Motion == nil || sign.Flaw != "" {
		take.Verdict, take.Detail = Poor, cmp.Or(sign.Flaw, "a lesson needs video, not a photo")
		return take
	}
	take.Motion, take.Verdict = sign.Motion, Good
	mine, own := feature.NewTemplate(sign.Motion), classify.Templates(&phrasebook.Entry{
		Takes: slices.DeleteFunc(Usable(earlier), func(t phrasebook.Take) bool { return t.Signer != signer }),
	})
	if own != nil && mine.Nearest(own...) > classify.Alike {
		take.Verdict = Unlike
	}
	nearest, self := tooLike, Find(book, words)
	for _, e := range book.Live() {
		if e == self || e.Guide == nil {
			continue
		}
		if distance := mine.Nearest(feature.NewTemplate(e.Guide)); distance < nearest {
			nearest, take.Verdict, take.Detail = distance, Like, e.Text
		}
	}
	return take
}
