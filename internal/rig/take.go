package rig

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"bayan/models/body"
	"bayan/models/phrasebook"
)

// Guide returns that of the starter's entry with a text.
func Guide(text string) body.Motion {
	for _, e := range Must(phrasebook.Starter()).Entries {
		if e.Text == text {
			return e.Guide
		}
	}
	panic("the starter has no " + text)
}

// Takes returns a signer's takes of a motion, each slower than the last by a posture. They begin at some
// postures more than the motion has.
func Takes(signer string, m body.Motion, more, count int) (takes []phrasebook.Take) {
	for i := range count {
		takes = append(takes, phrasebook.NewTake(signer, m.Resample(len(m)+more+i), false))
	}
	return takes
}

// FilesWith returns the files under a folder that hold any of some bytes.
func FilesWith(folder string, sought ...[]byte) (found []string) {
	Check(filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		content = append(content, unzipped(content)...)
		for _, part := range sought {
			if bytes.Contains(content, part) {
				found = append(found, path)
			}
		}
		return err
	}))
	return found
}

// unzipped returns all that a zip file, or one compressed member of one, unpacks to.
func unzipped(content []byte) []byte {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		all, _ := io.ReadAll(flate.NewReader(bytes.NewReader(content))) // Most files are neither.
		return all
	}
	var all []byte
	for _, member := range archive.File {
		all = append(all, Must(io.ReadAll(Must(member.Open())))...)
	}
	return all
}
