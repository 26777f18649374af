package phrasebook

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Encode writes the book. The same book always gives the same bytes.
func (b *Book) Encode(w io.Writer) error {
	if err := b.check(); err != nil {
		return err
	}
	text, err := json.Marshal(manifest{format, b})
	if err != nil {
		return err
	}
	if err := checkManifest(text); err != nil {
		return err
	}
	file := memberWriter{archive: zip.NewWriter(w)}
	file.add(manifestName, text)
	file.add(movingName, b.Encoders.Moving)
	file.add(stillName, b.Encoders.Still)
	for name, prototypes := range b.vectorMembers() {
		data, err := packVectors(prototypes)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		file.add(name, data)
	}
	for i, e := range b.Entries {
		if len(e.Guide) > 0 {
			file.add(fmt.Sprintf(guideName, i), e.Guide.Bytes())
		}
		for j, take := range e.Takes {
			file.add(fmt.Sprintf(takeName, i, j), take.Motion.Bytes())
		}
		if e.Recording != nil {
			file.add(fmt.Sprintf(recordingName, i), e.Recording)
		}
	}
	for i, reply := range b.Replies {
		for j, frame := range reply.Film {
			file.add(fmt.Sprintf(frameName, i, j), frame)
		}
	}
	return errors.Join(file.err, file.archive.Close())
}

// memberWriter adds members to a zip file until one fails. They are not compressed: floats shrink
// little, and deflating them would take most of a lesson's time.
type memberWriter struct {
	archive *zip.Writer
	total   int
	err     error
}

func (w *memberWriter) add(name string, data []byte) {
	const headers = 256 // bytes
	w.total += len(data) + headers
	if w.total > MaxSize {
		w.err = fmt.Errorf("it would be over %d MB, and could not be opened again", MaxSize>>20)
	}
	if w.err != nil {
		return
	}
	member, err := w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = member.Write(data)
	}
	w.err = err
}

// Save replaces a file in one step, so that a power cut or a full disk leaves the old book whole.
func (b *Book) Save(path string) error {
	if err := b.save(path); err != nil {
		return fmt.Errorf("phrasebook %s: %w", path, err)
	}
	return nil
}

func (b *Book) save(path string) error {
	// The new file is made beside the old, where a rename is sure to be atomic.
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // It has nothing to do once the file is in place.
	if err := b.Encode(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
