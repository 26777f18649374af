package phrasebook

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"bayan/internal/problem"
	"bayan/models/body"
)

// archive is a zip file's members, by name.
type archive struct {
	members map[string]*zip.File
	buffer  *bytes.Buffer // for those that are only checked
}

// memberCounter counts the records of members in what is written to it.
type memberCounter int

func (c *memberCounter) Write(data []byte) (int, error) {
	*c += memberCounter(bytes.Count(data, []byte("PK\x01\x02")))
	return len(data), nil
}

// openArchive also returns the file's SHA-256.
func openArchive(source io.ReaderAt, size int64) (_ archive, hash string, err error) {
	if size > MaxSize {
		return archive{}, "", problem.New("it is over %d MB", MaxSize>>20)
	}
	sum := sha256.New()
	var count memberCounter
	if _, err := io.Copy(io.MultiWriter(sum, &count), io.NewSectionReader(source, 0, size)); err != nil {
		return archive{}, "", err
	}
	if count > maxParts {
		return archive{}, "", fmt.Errorf("it has over %d members", maxParts)
	}
	reader, err := zip.NewReader(source, size)
	if err != nil {
		return archive{}, "", errors.New("not a phrasebook, or one that is cut off")
	}
	members := map[string]*zip.File{}
	var total uint64
	for _, f := range reader.File { // archive/zip holds each member to the size that it declares.
		total += min(f.UncompressedSize64, MaxSize+1)
		if total > MaxSize {
			return archive{}, "", fmt.Errorf("it unpacks to over %d MB", MaxSize>>20)
		}
		if f.Name == manifestName && f.UncompressedSize64 > maxManifest {
			return archive{}, "", errManifest
		}
		members[f.Name] = f
	}
	return archive{members, new(bytes.Buffer)}, fmt.Sprintf("%x", sum.Sum(nil)), nil
}

func (a archive) read(name string) ([]byte, error) { return a.readInto(new(bytes.Buffer), name) }

func (a archive) readInto(buffer *bytes.Buffer, name string) ([]byte, error) {
	if a.members[name] == nil {
		return nil, fmt.Errorf("%s is missing: %w", name, fs.ErrNotExist)
	}
	return readMember(buffer, a.members[name])
}

func readMember(data *bytes.Buffer, f *zip.File) ([]byte, error) {
	member, err := f.Open()
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", f.Name, err)
	}
	defer member.Close()
	data.Reset()
	data.Grow(int(f.UncompressedSize64) + bytes.MinRead)
	if _, err := io.Copy(data, member); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", f.Name, err)
	}
	return data.Bytes(), nil
}

// landmarks checks the motion that has a name, in either form, and leaves it in the file.
func (a archive) landmarks(name string) (Landmarks, error) {
	suffix := compactSuffix
	if a.members[name+suffix] == nil {
		suffix = exactSuffix
	}
	data, err := a.readInto(a.buffer, name+suffix)
	if err != nil {
		return Landmarks{}, err
	}
	if suffix == exactSuffix {
		m, err := body.ParseMotion(data)
		if err != nil {
			return Landmarks{}, fmt.Errorf("%s is damaged: %w", name+suffix, err)
		}
		data, _ = m.Compact()
	}
	if len(data)%(2*body.PostureValues) != 0 {
		return Landmarks{}, fmt.Errorf("%s is damaged: it does not hold whole postures", name+suffix)
	}
	l, member := compactLandmarks(data), a.members[name+suffix]
	l.suffix = suffix
	l.load = func(into *bytes.Buffer) ([]byte, error) { return readMember(into, member) }
	return l, nil
}
