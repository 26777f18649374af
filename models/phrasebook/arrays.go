package phrasebook

import (
	"crypto/sha256"

	"bayan/models/body"
)

// arrays are a book's guides and vectors, by their content. They are most of its memory, and a change leaves
// nearly all of them as they were, so the next version takes them over. Nothing changes them once they are read.
type arrays struct {
	guides  map[string]body.Motion
	members map[[sha256.Size]byte][]float32
	earlier *arrays // only while the book is being read
}

func newArrays(earlier *Book) *arrays {
	a := &arrays{map[string]body.Motion{}, map[[sha256.Size]byte][]float32{}, new(arrays)}
	if earlier != nil && earlier.arrays != nil {
		a.earlier = earlier.arrays
	}
	return a
}

func (a *arrays) release() { a.earlier = nil }

func (a *arrays) guide(l Landmarks) (guide body.Motion, err error) {
	guide = a.earlier.guides[l.ID]
	if guide == nil {
		guide, err = l.Motion()
	}
	a.guides[l.ID] = guide
	return guide, err
}

func (a *arrays) vectors(member []byte) []float32 {
	key := sha256.Sum256(member)
	values := a.earlier.members[key]
	if values == nil {
		values = unpackVectors(member)
	}
	a.members[key] = values
	return values
}
