package phrasebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"bayan/internal/problem"
)

const (
	// format changes with the layout of the file, or the meaning of its encoders' input.
	format = 2
	// MaxSize bounds a file, and all that it unpacks to.
	MaxSize = 256 << 20
	// maxParts bounds a file's members and its manifest's values, each of which takes far more
	// memory than it takes of the file.
	maxParts = 500_000
	// maxManifest is in bytes.
	maxManifest = 64 << 20

	manifestName  = "manifest.json"
	movingName    = "moving.nn"
	stillName     = "still.nn"
	othersName    = "vectors/others.i16"
	vectorsName   = "vectors/%d.i16"
	guideName     = "guides/%d" // These two end in compactSuffix or exactSuffix.
	takeName      = "takes/%d-%d"
	frameName     = "films/%d/%d.jpg"
	recordingName = "recordings/%d.wav"
)

// ErrNewer is for a file that is whole, and that an older version must leave as it is.
var ErrNewer = problem.New("this version of Bayan reads formats up to %d", format)

var errManifest = fmt.Errorf("%s is over %d MB, or has over %d values", manifestName, maxManifest>>20, maxParts)

type manifest struct {
	Format int `json:"format"`
	*Book
}

// Decode is Read, for bytes.
func Decode(data []byte) (*Book, error) { return Read(bytes.NewReader(data), int64(len(data)), nil) }

// Read reads and checks a phrasebook. The landmarks of its takes are left in the source, which must stay
// open. Programs use package site's, which also checks the encoders and upgrades an earlier format.
// The book shares the memory of whatever is the same in an earlier version, if one is given.
func Read(source io.ReaderAt, size int64, earlier *Book) (*Book, error) {
	file, hash, err := openArchive(source, size)
	if err != nil {
		return nil, err
	}
	text, err := file.read(manifestName)
	if err != nil {
		return nil, err
	}
	if err := checkManifest(text); err != nil {
		return nil, err
	}
	book := &Book{Hash: hash, arrays: newArrays(earlier)}
	defer book.arrays.release()
	m := manifest{Book: book}
	err = json.Unmarshal(text, &m)
	switch {
	case m.Format > format:
		return nil, fmt.Errorf("it is in format %d, and %w", m.Format, ErrNewer)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	case m.Format < 1:
		return nil, fmt.Errorf("%s names no format", manifestName)
	}
	for i := range book.Entries[:min(len(book.Entries), MaxEntries)] {
		if err := file.readEntry(i, &book.Entries[i], book.arrays); err != nil {
			return nil, err
		}
	}
	for i := range book.Replies[:min(len(book.Replies), MaxReplies)] {
		book.Replies[i].Film, err = file.readFilm(i)
		if err != nil {
			return nil, err
		}
	}
	if err := book.check(); err != nil {
		return nil, err
	}
	if m.Format == 1 {
		err = book.readFormat1(file, text)
	} else {
		err = book.readVectors(file)
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}

func checkManifest(text []byte) error {
	if len(text) > maxManifest || bytes.Count(text, []byte(",")) > maxParts {
		return errManifest
	}
	return nil
}

// readEntry reads the guide, the takes and the recording of the entry at a place.
func (a archive) readEntry(place int, e *Entry, arrays *arrays) error {
	guide, err := a.landmarks(fmt.Sprintf(guideName, place))
	if err == nil {
		e.Guide, err = arrays.guide(guide)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	count := 0
	for _, takes := range [][]Take{e.Takes, e.Held} {
		for i := range takes {
			takes[i].Landmarks, err = a.landmarks(fmt.Sprintf(takeName, place, count))
			if err != nil {
				return err
			}
			count++
		}
	}
	e.Recording, err = a.read(fmt.Sprintf(recordingName, place))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// readFilm reads that of the reply at a place, if it has one.
func (a archive) readFilm(place int) (film Film, err error) {
	for a.members[fmt.Sprintf(frameName, place, len(film))] != nil {
		frame, err := a.read(fmt.Sprintf(frameName, place, len(film)))
		if err != nil {
			return nil, err
		}
		film = append(film, frame)
	}
	return film, nil
}

// readVectors reads the encoders, and all that they made.
func (b *Book) readVectors(file archive) (err error) {
	b.Encoders.Moving, err = file.read(movingName)
	if err != nil {
		return err
	}
	b.Encoders.Still, err = file.read(stillName)
	if err != nil {
		return err
	}
	for name, prototypes := range b.vectorMembers() {
		data, err := file.readInto(file.buffer, name)
		if err != nil {
			return err
		}
		if err := assignVectors(b.arrays.vectors(data), prototypes); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, e := range b.Entries {
		for _, variant := range e.Variants() {
			if err := checkPrototypes(e.Static, variant.prototypes()...); err != nil {
				return fmt.Errorf("entry %q: %w", e.ID, err)
			}
		}
	}
	for _, other := range b.Others {
		if err := checkPrototypes(other.Static, &other.Prototype); err != nil {
			return fmt.Errorf("%s: %w", othersName, err)
		}
	}
	return nil
}

// vectorMembers gives the name of each member that holds vectors, and whose they are.
func (b *Book) vectorMembers() iter.Seq2[string, []*Prototype] {
	return func(yield func(string, []*Prototype) bool) {
		for i := range b.Entries {
			if !yield(fmt.Sprintf(vectorsName, i), b.Entries[i].prototypes()) {
				return
			}
		}
		yield(othersName, b.others())
	}
}
