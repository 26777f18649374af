package phrasebook

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"bayan/models/body"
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
	guideName     = "guides/%d.f32"
	takeName      = "takes/%d-%d.f32"
	frameName     = "films/%d/%d.jpg"
	recordingName = "recordings/%d.wav"
)

// ErrNewer is for a file that is whole, and that an older version must leave as it is.
var ErrNewer = errors.New("this version of Bayan reads formats up to")

var errManifest = fmt.Errorf("%s is over %d MB, or has over %d values", manifestName, maxManifest>>20, maxParts)

type manifest struct {
	Format int `json:"format"`
	*Book
}

// Decode reads the bytes of a phrasebook. Programs use package site's, which also checks the
// encoders and upgrades an earlier format.
func Decode(data []byte) (*Book, error) {
	file, err := openArchive(data)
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
	book := &Book{Hash: fmt.Sprintf("%x", sha256.Sum256(data))}
	m := manifest{Book: book}
	err = json.Unmarshal(text, &m)
	switch {
	case m.Format > format:
		return nil, fmt.Errorf("it is in format %d, and %w %d", m.Format, ErrNewer, format)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	case m.Format < 1:
		return nil, fmt.Errorf("%s names no format", manifestName)
	}
	for i := range book.Entries[:min(len(book.Entries), MaxEntries)] {
		if err := file.readEntry(i, &book.Entries[i]); err != nil {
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

// archive is a zip file's members, by name.
type archive map[string]*zip.File

func openArchive(data []byte) (archive, error) {
	const memberRecord = "PK\x01\x02"
	if len(data) > MaxSize || bytes.Count(data, []byte(memberRecord)) > maxParts {
		return nil, fmt.Errorf("it is over %d MB, or has over %d members", MaxSize>>20, maxParts)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("not a phrasebook, or one that is cut off")
	}
	members := archive{}
	var total uint64
	for _, f := range reader.File { // archive/zip holds each member to the size that it declares.
		total += min(f.UncompressedSize64, MaxSize+1)
		if total > MaxSize {
			return nil, fmt.Errorf("it unpacks to over %d MB", MaxSize>>20)
		}
		if f.Name == manifestName && f.UncompressedSize64 > maxManifest {
			return nil, errManifest
		}
		members[f.Name] = f
	}
	return members, nil
}

func (a archive) read(name string) ([]byte, error) {
	if a[name] == nil {
		return nil, fmt.Errorf("%s is missing: %w", name, fs.ErrNotExist)
	}
	member, err := a[name].Open()
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	defer member.Close()
	data := bytes.NewBuffer(make([]byte, 0, a[name].UncompressedSize64+bytes.MinRead))
	if _, err := io.Copy(data, member); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return data.Bytes(), nil
}

func (a archive) readMotion(name string) (body.Motion, error) {
	data, err := a.read(name)
	if err != nil {
		return nil, err
	}
	m, err := body.ParseMotion(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return m, nil
}

// readEntry reads the guide, the takes and the recording of the entry at a place.
func (a archive) readEntry(place int, e *Entry) (err error) {
	e.Guide, err = a.readMotion(fmt.Sprintf(guideName, place))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for i := range e.Takes {
		e.Takes[i].Motion, err = a.readMotion(fmt.Sprintf(takeName, place, i))
		if err != nil {
			return err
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
	for a[fmt.Sprintf(frameName, place, len(film))] != nil {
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
		data, err := file.read(name)
		if err != nil {
			return err
		}
		if err := unpackVectors(data, prototypes); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, e := range b.Entries {
		if err := checkPrototypes(e.Static, e.prototypes()...); err != nil {
			return fmt.Errorf("entry %q: %w", e.ID, err)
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
