package phrasebook

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"bayan/models/body"
)

const (
	// format changes with the layout of the file, or the meaning of its network's input.
	format = 1
	// maxSize bounds a file, and all that it unpacks to.
	maxSize = 256 << 20
	// maxParts bounds a file's members and its manifest's values, each of which takes far more
	// memory than it takes of the file. The most entries with the most takes stay under it.
	maxParts = 500_000
	// maxManifest is in bytes.
	maxManifest = 64 << 20

	manifestName  = "manifest.json"
	networkName   = "%s.tflite"
	guideName     = "guides/%d.f32"
	takeName      = "takes/%d-%d.f32"
	recordingName = "recordings/%d.wav"
)

// errNewer is for a file that is whole, and that an older version must leave as it is.
var errNewer = errors.New("this version of Bayan reads format")

type manifest struct {
	Format int `json:"format"`
	*Book
}

// Open reads a phrasebook. An empty path means the starter.
func Open(path string) (*Book, error) {
	if path == "" {
		return Decode(starter)
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxSize {
		return nil, fmt.Errorf("phrasebook %s: it is over %d MB", path, maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("phrasebook: %w", err)
	}
	book, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("phrasebook %s: %w", path, err)
	}
	return book, nil
}

// Decode reads the bytes of a phrasebook.
func Decode(data []byte) (*Book, error) {
	if len(data) > maxSize || bytes.Count(data, []byte("PK\x01\x02")) > maxParts { // what starts a member's record
		return nil, fmt.Errorf("it is over %d MB, or has over %d members", maxSize>>20, maxParts)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("not a phrasebook, or one that is cut off")
	}
	var total uint64
	for _, f := range archive.File { // archive/zip holds each member to the size that it declares
		if total += min(f.UncompressedSize64, maxSize+1); total > maxSize {
			return nil, fmt.Errorf("it unpacks to over %d MB", maxSize>>20)
		}
		if f.Name == manifestName && f.UncompressedSize64 > maxManifest {
			return nil, errManifest
		}
	}
	text, err := member(archive, manifestName)
	if err == nil {
		err = checkManifest(text)
	}
	if err != nil {
		return nil, err
	}
	book := &Book{Hash: fmt.Sprintf("%x", sha256.Sum256(data))}
	m := manifest{Book: book}
	if err := json.Unmarshal(text, &m); err != nil && m.Format <= format {
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	}
	if m.Format != format {
		return nil, fmt.Errorf("it is in format %d, and %w %d", m.Format, errNewer, format)
	}
	for i := range book.Entries[:min(len(book.Entries), MaxEntries)] {
		e := &book.Entries[i]
		if e.Guide, err = motion(archive, fmt.Sprintf(guideName, i)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for j := range e.Takes {
			if e.Takes[j].Motion, err = motion(archive, fmt.Sprintf(takeName, i, j)); err != nil {
				return nil, err
			}
		}
		if e.Recording, err = member(archive, fmt.Sprintf(recordingName, i)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if err := book.check(); err != nil {
		return nil, err
	}
	for _, route := range Routes {
		if book.Classes(route) == nil {
			continue
		}
		if book.Networks[route], err = member(archive, fmt.Sprintf(networkName, route)); err != nil {
			return nil, err
		}
	}
	return book, nil
}

var errManifest = fmt.Errorf("%s is over %d MB, or has over %d values", manifestName, maxManifest>>20, maxParts)

func checkManifest(text []byte) error {
	if len(text) > maxManifest || bytes.Count(text, []byte(",")) > maxParts {
		return errManifest
	}
	return nil
}

func member(archive *zip.Reader, name string) ([]byte, error) {
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, fmt.Errorf("%s is missing or damaged: %w", name, err)
	}
	return data, nil
}

func motion(archive *zip.Reader, name string) (body.Motion, error) {
	data, err := member(archive, name)
	if err != nil {
		return nil, err
	}
	m, err := body.ParseMotion(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// Encode writes the book. The same book always gives the same bytes.
func (b *Book) Encode(w io.Writer) error {
	if err := b.check(); err != nil {
		return err
	}
	text, err := json.MarshalIndent(manifest{format, b}, "", "  ")
	if err == nil {
		err = checkManifest(text)
	}
	archive, total := zip.NewWriter(w), 0
	add := func(name string, data any) {
		var member io.Writer
		if total += binary.Size(data) + 256; total > maxSize { // with room for its headers
			err = fmt.Errorf("it would be over %d MB, and could not be opened again", maxSize>>20)
		}
		if err == nil {
			member, err = archive.Create(name)
		}
		if err == nil {
			err = binary.Write(member, binary.LittleEndian, data)
		}
	}
	add(manifestName, text)
	for _, route := range Routes {
		if b.Classes(route) != nil {
			add(fmt.Sprintf(networkName, route), b.Networks[route])
		}
	}
	for i, e := range b.Entries {
		if len(e.Guide) > 0 {
			add(fmt.Sprintf(guideName, i), e.Guide)
		}
		for j, take := range e.Takes {
			add(fmt.Sprintf(takeName, i, j), take.Motion)
		}
		if e.Recording != nil {
			add(fmt.Sprintf(recordingName, i), e.Recording)
		}
	}
	return errors.Join(err, archive.Close())
}

// Save replaces a file in one step, so that a power cut or a full disk leaves the old book whole.
func (b *Book) Save(path string) error {
	var file bytes.Buffer
	err := b.Encode(&file)
	if err == nil {
		// The new file is made beside the old, where a rename is sure to be atomic.
		err = renameio.WriteFile(path, file.Bytes(), 0o644, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("phrasebook %s: %w", path, err)
	}
	return nil
}
