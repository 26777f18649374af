package phrasebook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"bayan/internal/files"
	"bayan/internal/problem"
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
	const buffer = 256 << 10
	buffered := bufio.NewWriterSize(w, buffer)
	file := memberWriter{archive: zip.NewWriter(buffered)}
	file.add(manifestName, text)
	file.add(movingName, b.Encoders.Moving)
	file.add(stillName, b.Encoders.Still)
	var data []byte
	for name, prototypes := range b.vectorMembers() {
		data, err = packVectors(data[:0], prototypes)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		file.add(name, data)
	}
	for i, e := range b.Entries {
		if len(e.Guide) > 0 {
			file.addLandmarks(fmt.Sprintf(guideName, i), LandmarksOf(e.Guide))
		}
		for j, take := range e.AllTakes() {
			file.addLandmarks(fmt.Sprintf(takeName, i, j), take.Landmarks)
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
	return errors.Join(file.err, file.archive.Close(), buffered.Flush())
}

// memberWriter adds members to a zip file until one fails. Only the manifest is compressed:
// numbers shrink little, and deflating them would take most of the time of a change.
type memberWriter struct {
	archive *zip.Writer
	buffer  bytes.Buffer
	total   int
	err     error
}

func (w *memberWriter) add(name string, data []byte) {
	const headers = 256 // bytes
	w.total += len(data) + headers
	if w.total > MaxSize {
		w.err = problem.New("the phrasebook would be over %d MB, and could not be opened again", MaxSize>>20)
	}
	if w.err != nil {
		return
	}
	header := &zip.FileHeader{Name: name, Method: zip.Store}
	if name == manifestName {
		header.Method = zip.Deflate
	}
	member, err := w.archive.CreateHeader(header)
	if err == nil {
		_, err = member.Write(data)
	}
	w.err = err
}

func (w *memberWriter) addLandmarks(name string, l Landmarks) {
	data, err := l.load(&w.buffer)
	w.err = cmp.Or(w.err, err)
	w.add(name+l.suffix, data)
}

// Save replaces a file in one step, so that a power cut or a full disk leaves the old book whole.
func (b *Book) Save(path string) error {
	err := files.Replace(path, 0o644, func(file *os.File) error { return b.Encode(file) })
	if err != nil {
		return fmt.Errorf("phrasebook %s: %w", path, err)
	}
	return nil
}
