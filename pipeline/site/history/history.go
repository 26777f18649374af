// Package history keeps the versions of a zip file in a folder. A member that several versions have is stored
// once, so thirty versions take little more room than one. Each comes back byte for byte.
package history

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"bayan/internal/files"
)

// MostUndone is how many versions are kept before the present one.
const MostUndone = 30

// Change says what made a version.
type Change struct {
	Action  string `json:"action"`
	Subject string `json:"subject,omitempty"`
	// Batch is equal for changes in a row that are undone together.
	Batch string `json:"batch,omitempty"`
}

// Version is one state of the file.
type Version struct {
	Hash    string   `json:"hash"` // the file's SHA-256
	Change  Change   `json:"change"`
	Signers []string `json:"signers,omitempty"` // whose names it holds
}

// Log is the versions, oldest first. Those after the present one have been undone.
type Log struct {
	Versions []Version `json:"versions"`
	Present  int       `json:"present"`
}

// At returns the version that is some steps after the present one, or nil.
func (l Log) At(steps int) *Version {
	place := l.Present + steps
	if place < 0 || place >= len(l.Versions) {
		return nil
	}
	return &l.Versions[place]
}

// Add makes a version the present one, and drops those that were undone or are too old.
func (l *Log) Add(v Version) {
	l.Versions = l.Versions[:min(l.Present+1, len(l.Versions))]
	if last := l.At(0); last != nil && v.Change.Batch != "" && last.Change.Batch == v.Change.Batch {
		l.Versions = l.Versions[:l.Present]
	}
	if last := len(l.Versions) - 1; last < 0 || l.Versions[last].Hash != v.Hash {
		l.Versions = append(l.Versions, v)
	}
	l.Versions = l.Versions[max(len(l.Versions)-1-MostUndone, 0):]
	l.Present = len(l.Versions) - 1
}

// Drop takes out the version that is some steps from the present one.
func (l *Log) Drop(steps int) {
	l.Versions = slices.Delete(l.Versions, l.Present+steps, l.Present+steps+1)
	if steps < 0 {
		l.Present--
	}
}

// Folder is the path of a history. Its user keeps other writers out.
type Folder string

func (f Folder) path(parts ...string) string {
	return filepath.Join(append([]string{string(f)}, parts...)...)
}

// Log reads the list of versions. One that is damaged counts as empty, since the file itself is worth more
// than its history.
func (f Folder) Log() Log {
	var l Log
	if err := files.ReadJSON(f.path("log.json"), &l); err != nil || l.At(0) == nil {
		return Log{}
	}
	return l
}

// Commit writes the list of versions, and deletes whatever none of them needs.
func (f Folder) Commit(l Log) error {
	if err := errors.Join(files.Sweep(f.path("log.json")), files.WriteJSON(f.path("log.json"), l)); err != nil {
		return err
	}
	versions, members := map[string]bool{}, map[digest]bool{}
	for _, v := range l.Versions {
		versions[v.Hash] = true
		r, _ := f.recipe(v.Hash) // One that is damaged needs nothing.
		for _, member := range r.members() {
			members[member] = true
		}
	}
	return errors.Join(
		f.prune(recipeFolder, func(name string) bool { return versions[name] }),
		f.prune(memberFolder, func(name string) bool { return members[parseDigest(name)] }))
}

func (f Folder) prune(folder string, needed func(name string) bool) (err error) {
	entries, _ := os.ReadDir(f.path(folder)) // A folder that is not there has none.
	for _, entry := range entries {
		if !needed(entry.Name()) {
			err = errors.Join(err, os.Remove(f.path(folder, entry.Name())))
		}
	}
	return err
}
