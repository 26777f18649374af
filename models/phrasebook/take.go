package phrasebook

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"bayan/internal/arabic"
	"bayan/models/body"
)

// Take is one showing of an entry.
type Take struct {
	Signer string `json:"signer"`
	// Shared is set where the signer agreed that a fleet's hubs may have it, and Released for one
	// that came from them.
	Shared   bool `json:"shared,omitempty"`
	Released bool `json:"released,omitempty"`
	// Variant is equal for those of an entry's takes that are made in the same way.
	Variant int `json:"variant,omitempty"`
	Prototype

	Landmarks Landmarks `json:"-"`
}

// NewTake returns one that has no vectors yet. Its motion is rounded, which halves its size.
func NewTake(signer string, m body.Motion, shake bool) Take {
	data, _ := m.Compact()
	return Take{Signer: signer, Shake: shake, Landmarks: compactLandmarks(data)}
}

// By reports whether a person made the take, however their name is spelled.
func (t *Take) By(signer string) bool { return SameName(t.Signer, signer) }

// SameName reports whether two names are one person's, as "sara" and "Sara" are.
func SameName(a, b string) bool { return a == b || arabic.Fold(a) == arabic.Fold(b) }

// signersOf returns the first spelling of each name among some takes, in order.
func signersOf(takes []Take) []string {
	names := map[string]string{}
	for i, take := range slices.Backward(takes) {
		if i == 0 || takes[i-1].Signer != take.Signer {
			names[arabic.Fold(take.Signer)] = take.Signer
		}
	}
	return slices.Sorted(maps.Values(names))
}

// The two forms in which a motion is stored, by the ends of their members' names.
const compactSuffix, exactSuffix = ".i16", ".f32"

// Landmarks are a take's motion. They stay in their file until they are asked for, since those of a large
// phrasebook would take more memory than all the rest of a counter.
type Landmarks struct {
	// ID is the same for the same motion, whether or not it has been rounded.
	ID       string
	Postures int

	suffix string
	load   func(into *bytes.Buffer) ([]byte, error) // The buffer saves making one for each of thousands of takes.
}

// LandmarksOf keeps a motion exactly.
func LandmarksOf(m body.Motion) Landmarks {
	data, exact := m.Compact()
	l := compactLandmarks(data)
	if !exact {
		l.suffix = exactSuffix
		l.load = func(*bytes.Buffer) ([]byte, error) { return m.Bytes(), nil }
	}
	return l
}

func compactLandmarks(data []byte) Landmarks {
	return Landmarks{
		ID:       fmt.Sprintf("%.12x", sha256.Sum256(data)),
		Postures: len(data) / (2 * body.PostureValues),
		suffix:   compactSuffix,
		load:     func(*bytes.Buffer) ([]byte, error) { return data, nil },
	}
}

// Motion reads them. It fails if their file has been damaged since it was opened.
func (l Landmarks) Motion() (body.Motion, error) {
	data, err := l.load(new(bytes.Buffer))
	if err != nil {
		return nil, err
	}
	if l.suffix == exactSuffix {
		return body.ParseMotion(data)
	}
	return body.ParseCompact(data)
}

// Rounded returns the landmarks in the compact form. They are rounded as they are read, and so take no memory.
func (l Landmarks) Rounded() Landmarks {
	rounded := l
	rounded.suffix = compactSuffix
	rounded.load = func(*bytes.Buffer) ([]byte, error) {
		m, err := l.Motion()
		data, _ := m.Compact()
		return data, err
	}
	return rounded
}
