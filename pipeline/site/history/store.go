package history

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"bayan/internal/files"
)

const recipeFolder, memberFolder = "versions", "members"

type digest [sha256.Size]byte

func (d digest) String() string { return hex.EncodeToString(d[:]) }

func parseDigest(name string) (d digest) {
	decoded, _ := hex.DecodeString(name) // A stray file's name is no member's.
	copy(d[:], decoded)
	return d
}

// Recipe says how to put a version together again.
type Recipe struct {
	Digests []byte  // of its members, end to end
	Gaps    []int64 // the bytes of the frame that come before each member
	Frame   []byte  // all of the file but its members, compressed
}

func (r Recipe) members() []digest {
	all := make([]digest, 0, len(r.Gaps))
	for d := range slices.Chunk(r.Digests, sha256.Size) {
		all = append(all, digest(d))
	}
	return all
}

// ErrDamaged is for a version that cannot be put together.
var ErrDamaged = errors.New("the kept version is damaged")

func (f Folder) recipe(hash string) (r Recipe, err error) {
	file, err := os.ReadFile(f.path(recipeFolder, hash))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(file)).Decode(&r)
	}
	if err != nil || len(r.Digests) != len(r.Gaps)*sha256.Size {
		return Recipe{}, ErrDamaged
	}
	return r, nil
}

// Store keeps a zip file's members, and returns its recipe. They stay until a Commit of a log that does not
// name a version with that recipe.
func (f Folder) Store(file io.ReaderAt, size int64) (r Recipe, err error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return r, err
	}
	for _, folder := range []string{recipeFolder, memberFolder} {
		if err := os.MkdirAll(f.path(folder), 0o700); err != nil {
			return r, err
		}
		files.MatchOwner(f.path(folder), string(f))
	}
	var frame, member bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&frame, gzip.BestSpeed) // The level is valid.
	source := bufio.NewReaderSize(io.NewSectionReader(file, 0, size), 256<<10)
	var done int64
	for _, z := range archive.File {
		start, err := z.DataOffset()
		length := int64(z.CompressedSize64)
		if err != nil || start < done || length < 0 || length > size-start {
			continue // A member that is out of order stays in the frame.
		}
		if _, err := io.CopyN(compressor, source, start-done); err != nil {
			return r, err
		}
		member.Reset()
		if _, err := io.CopyN(&member, source, length); err != nil {
			return r, err
		}
		d := digest(sha256.Sum256(member.Bytes()))
		if err := f.storeMember(d, member.Bytes()); err != nil {
			return r, err
		}
		r.Digests = append(r.Digests, d[:]...)
		r.Gaps = append(r.Gaps, start-done)
		done = start + length
	}
	if _, err := io.Copy(compressor, source); err != nil {
		return r, err
	}
	_ = compressor.Close() // It writes to memory.
	r.Frame = frame.Bytes()
	return r, f.sync()
}

// storeMember leaves the writing to the disk for sync, since a first version may have thousands.
func (f Folder) storeMember(d digest, content []byte) error {
	path := f.path(memberFolder, d.String())
	info, err := os.Stat(path)
	if err == nil && info.Size() == int64(len(content)) {
		return nil
	}
	defer files.MatchOwner(path, string(f))
	return os.WriteFile(path, content, 0o600)
}

func (f Folder) sync() error {
	folder, err := os.Open(string(f))
	if err != nil {
		return err
	}
	defer folder.Close()
	return unix.Syncfs(int(folder.Fd()))
}

// Name keeps a recipe under its version's hash.
func (f Folder) Name(hash string, r Recipe) error {
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(r); err != nil {
		return err
	}
	return files.Write(f.path(recipeFolder, hash), file.Bytes())
}

// Restore writes a version's file. A member that has been damaged is deleted, so that it will be stored afresh.
func (f Folder) Restore(hash string, w io.Writer) error {
	r, err := f.recipe(hash)
	if err != nil {
		return err
	}
	frame, err := gzip.NewReader(bytes.NewReader(r.Frame))
	if err != nil {
		return ErrDamaged
	}
	gaps, err := io.ReadAll(frame)
	if err != nil {
		return ErrDamaged
	}
	buffered := bufio.NewWriterSize(w, 256<<10) // It keeps the first failure for Flush.
	var member bytes.Buffer
	for i, d := range r.members() {
		path := f.path(memberFolder, d.String())
		err := readInto(&member, path)
		if err != nil || sha256.Sum256(member.Bytes()) != d {
			_ = os.Remove(path) // It may not be there.
			return ErrDamaged
		}
		gap := min(max(r.Gaps[i], 0), int64(len(gaps)))
		_, _ = buffered.Write(gaps[:gap])
		_, _ = buffered.Write(member.Bytes())
		gaps = gaps[gap:]
	}
	_, _ = buffered.Write(gaps)
	return buffered.Flush()
}

// readInto reads a file into a buffer that serves for thousands of them.
func readInto(buffer *bytes.Buffer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	return err
}
