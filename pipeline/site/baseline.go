package site

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"bayan/internal/files"
	"bayan/models/phrasebook"
)

// ReleaseFolder is the name of the folder, in a counter's own, for what it keeps of a fleet's releases.
const ReleaseFolder = "fleet"

// Baseline is as much of a release as tells what a site has since changed. It holds no take and no name.
type Baseline struct {
	Language string                   `json:"language"`
	Entries  map[string]BaselineEntry `json:"entries"` // by id
	Planned  []phrasebook.Phrase      `json:"planned"`
	Replies  map[string]string        `json:"replies"` // the digest of each, by its text
}

// BaselineEntry is an entry's words, and the digest of its recording.
type BaselineEntry struct {
	Words
	Recording string `json:"recording,omitempty"`
}

// BaselineOf returns a book's.
func BaselineOf(book *phrasebook.Book) Baseline {
	b := Baseline{book.Language, map[string]BaselineEntry{}, book.Planned, map[string]string{}}
	for _, e := range book.Entries {
		b.Entries[e.ID] = BaselineEntry{WordsOf(&e), recordingDigest(e.Recording)}
	}
	for _, reply := range book.Replies {
		b.Replies[reply.Text] = replyDigest(reply)
	}
	return b
}

func recordingDigest(recording []byte) string {
	if recording == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(recording))
}

func replyDigest(reply phrasebook.Reply) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q", reply.English, reply.Picture)
	for _, frame := range reply.Film {
		sum.Write(frame)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func baselinePath(folder, release string) string {
	return filepath.Join(folder, url.PathEscape(release)+".baseline")
}

// SaveBaseline keeps that of a release.
func SaveBaseline(folder string, release *phrasebook.Book) error {
	return files.WriteJSON(baselinePath(folder, release.Hash), BaselineOf(release))
}

// ReadBaseline returns that of the release with a hash, or the starter's if none is kept.
func ReadBaseline(folder, release string) (b Baseline, err error) {
	if err := files.ReadJSON(baselinePath(folder, release), &b); err != nil || b.Entries != nil {
		return b, err
	}
	starter, err := phrasebook.Starter()
	if err != nil {
		return b, err
	}
	return BaselineOf(starter), nil
}

// StripReleases leaves only their baselines of the whole releases that a state folder of format 1 kept.
func StripReleases(folder string) error {
	names, _ := fs.Glob(os.DirFS(folder), "*.bayan*") // The pattern is valid, and also finds unfinished files.
	var failures error
	for _, name := range names {
		path := filepath.Join(folder, name)
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		release, damage := phrasebook.Decode(file)
		if hash, whole := strings.CutSuffix(name, ".bayan"); whole && damage == nil {
			err = files.WriteJSON(filepath.Join(folder, hash+".baseline"), BaselineOf(release))
		}
		if err == nil {
			err = os.Remove(path)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
