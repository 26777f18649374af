package learn

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bayan/internal/arabic"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// opposites pairs the words for the two sides, as arabic.Stems gives them.
var opposites = map[string]string{
	"يسار": "يمين", "يمين": "يسار", "يسارا": "يمينا", "يمينا": "يسارا", "يسارك": "يمينك", "يمينك": "يسارك",
	"يساري": "يميني", "يميني": "يساري", "ايسر": "ايمن", "ايمن": "ايسر", "يسري": "يمني", "يمني": "يسري",
	"left": "right", "right": "left",
}

// ambiguous are those words that mostly mean something else, as in "I left my ID", "that is right" and the
// names أيمن and يسرى. They name a side only where another entry has the opposite word in their place.
var ambiguous = []string{"left", "right", "ايسر", "ايمن", "يسري", "يمني"}

// flipped returns a text with each side in it changed for the other, or nothing if it names none. It
// reports whether the text is surely of a direction.
func flipped(text string) (other string, directed bool) {
	words := arabic.Words(text)
	changed := false
	for i, word := range words {
		words[i] = arabic.Stem(word)
		opposite, isSide := opposites[words[i]]
		if !isSide {
			continue
		}
		// A name takes no article, and so الأيمن is a side. اليمني is a Yemeni.
		defined := words[i] != word && words[i] != "يمني"
		directed = directed || defined || !slices.Contains(ambiguous, words[i])
		words[i], changed = opposite, true
	}
	if !changed {
		return "", false
	}
	return strings.Join(words, " "), directed
}

// sides finds the entries whose direction is their meaning.
type sides struct {
	book       *phrasebook.Book
	examplesOf func(*phrasebook.Entry) []example
	byText     map[string]*phrasebook.Entry
	outlines   map[*phrasebook.Entry]*outline
}

func newSides(book *phrasebook.Book, examplesOf func(*phrasebook.Entry) []example) *sides {
	s := &sides{book, examplesOf, map[string]*phrasebook.Entry{}, map[*phrasebook.Entry]*outline{}}
	for i := range book.Entries {
		e := &book.Entries[i]
		s.byText[strings.Join(arabic.Stems(e.English), " ")] = e
		s.byText[strings.Join(arabic.Stems(e.Text), " ")] = e
	}
	delete(s.byText, "")
	return s
}

// mark sets whether an entry is sided, and returns the entry that it becomes in a mirror, if any. That is
// one whose text differs only by "left" and "right", or one whose takes are the mirror images of its own.
func (s *sides) mark(e *phrasebook.Entry) *phrasebook.Entry {
	other, directed := flipped(e.Text)
	otherEnglish, _ := flipped(e.English)
	opposite := cmp.Or(s.byText[other], s.byText[otherEnglish])
	if opposite == nil {
		if image := s.image(e); image != nil && s.image(image) == e {
			opposite = image
		}
	}
	e.Sided, e.Mirror = directed || opposite != nil, ""
	if opposite != nil {
		e.Mirror = opposite.ID
	}
	return opposite
}

// image returns the entry whose takes are most like this one's in a mirror, if they are like enough.
// Only two-handed signs count: the image of a one-handed sign is that sign made with the other hand.
func (s *sides) image(e *phrasebook.Entry) (image *phrasebook.Entry) {
	own := s.outline(e)
	if own == nil {
		return nil
	}
	best := feature.Distance(own.mirrored, own.plain) / 3 // A sign that is near its own image has no direction.
	for i := range s.book.Entries {
		other := &s.book.Entries[i]
		if other.Guide != nil && !own.resembles(other.Guide) { // It is far quicker to ask than to read its takes.
			continue
		}
		theirs := s.outline(other)
		if theirs == nil {
			continue
		}
		distance := feature.Distance(own.mirrored, theirs.plain)
		if distance < best && distance < 2*(own.spread+theirs.spread) {
			best, image = distance, other
		}
	}
	return image
}

const moments = 6

// outline is the mean of a two-handed entry's features at a few moments.
type outline struct {
	plain, mirrored []float32
	spread          float32 // how far its takes lie from that mean
}

// resembles reports whether a guide, which may face either way, is nearer to the outline than its own image is.
func (o *outline) resembles(guide body.Motion) bool {
	rows := feature.Rows(guide.Resample(moments))
	return min(feature.Distance(o.plain, rows), feature.Distance(o.mirrored, rows)) < feature.Distance(o.mirrored, o.plain)
}

// outline returns nil for an entry that is not two-handed.
func (s *sides) outline(e *phrasebook.Entry) *outline {
	o, known := s.outlines[e]
	if !known && !e.Static {
		o = outlineOf(s.examplesOf(e))
		s.outlines[e] = o
	}
	return o
}

func outlineOf(examples []example) *outline {
	const even = 0.25 // It is the lead below which neither hand clearly leads.
	var lead float64
	for _, x := range examples {
		lead += math.Abs(float64(feature.Lead(x.sign.Motion)))
	}
	if lead >= even*float64(len(examples)) {
		return nil
	}
	share := 1 / float32(len(examples))
	o := &outline{plain: make([]float32, moments*feature.Size), mirrored: make([]float32, moments*feature.Size)}
	var takes [][]float32
	for _, x := range examples {
		m := x.sign.Motion.Resample(moments)
		plain, mirrored := feature.Rows(m), feature.Rows(m.Mirror())
		for i := range plain {
			o.plain[i] += share * plain[i]
			o.mirrored[i] += share * mirrored[i]
		}
		takes = append(takes, plain)
	}
	for _, take := range takes {
		o.spread += share * feature.Distance(take, o.plain)
	}
	return o
}
