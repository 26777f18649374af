// Package dataset finds the takes in folders of recordings, and the signs in them.
package dataset

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/video"
)

// Take is one recording of one entry.
type Take struct {
	Path   string
	Format Format
	Signer string // empty in a set without signers
	Entry  string

	Signs []feature.Sign // what Load found
	Err   error          // or why it could not read the take
}

// Sign returns the take's longest sign, or nil: a clip may also hold a scratch or a false start.
func (t *Take) Sign() *feature.Sign {
	var longest *feature.Sign
	for i := range t.Signs {
		if longest == nil || len(t.Signs[i].Motion) > len(longest.Motion) {
			longest = &t.Signs[i]
		}
	}
	return longest
}

// Set is the takes of one or more data sets.
type Set struct {
	Language string
	Entries  []phrasebook.Entry // in order of id
	Takes    []Take
}

// Options add to what the data sets say of themselves.
type Options struct {
	Format Format
	Labels []string // tables whose texts win over the sets' own
}

// Scan lists the takes in data sets, without reading them.
func Scan(dirs []string, options Options) (*Set, error) {
	set := new(Set)
	var overrides []labels
	for _, path := range options.Labels {
		table, err := readLabels(path)
		if err != nil {
			return nil, err
		}
		overrides = append(overrides, table)
	}
	for i, dir := range dirs {
		format, err := FormatOf(dir)
		if err != nil {
			return nil, err
		}
		format = options.Format.Over(format)
		set.Language = cmp.Or(set.Language, format.Language)
		takes, err := walk(dir, format)
		if err != nil {
			return nil, err
		}
		for j := range takes {
			if len(dirs) > 1 && takes[j].Signer != "" { // signer 01 of one set is not signer 01 of another
				takes[j].Signer = fmt.Sprintf("%d:%s", i+1, takes[j].Signer)
			}
		}
		if err := set.add(dir, takes, overrides); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(set.Entries, func(a, b phrasebook.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return set, nil
}

// walk lists the files laid out as <signer>/<label>/<take>, or <label>/<take>.
func walk(dir string, format Format) (takes []Take, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("data set %s: %w", dir, err)
		case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"):
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case entry.IsDir() || !IsArray(name) && !video.IsVideo(name):
			return nil
		}
		take := Take{Path: filepath.Join(dir, name), Format: format}
		switch parts := strings.Split(norm.NFC.String(name), "/"); len(parts) {
		case 2:
			take.Entry = parts[0]
		case 3:
			take.Signer, take.Entry = parts[0], parts[1]
		default:
			return fmt.Errorf("%s is not at <signer>/<label>/<take> in its data set", take.Path)
		}
		takes = append(takes, take)
		return nil
	})
	if err == nil && len(takes) == 0 {
		err = fmt.Errorf("data set %s: no videos or landmark arrays at <signer>/<label>/<take>", dir)
	}
	return takes, err
}

// add takes in one data set's takes, and the entries that they are of.
func (s *Set) add(dir string, takes []Take, overrides []labels) error {
	table, path, err := ownLabels(dir)
	if err != nil {
		return err
	}
	done := map[string]bool{}
	for _, take := range takes {
		if done[take.Entry] {
			continue
		}
		done[take.Entry] = true
		e := phrasebook.Entry{ID: take.Entry}
		for _, l := range append([]labels{table}, overrides...) {
			l.apply(&e)
		}
		if e.Text == "" && table != nil { // or a folder's number would be spoken as the sentence
			return fmt.Errorf("%s has no Arabic text for the folder %q", path, e.ID)
		}
		e.Text = cmp.Or(e.Text, e.ID)
		e.Kind = cmp.Or(e.Kind, kindOf(e.Text))
		if err := e.Check(); err != nil {
			return fmt.Errorf("data set %s: %w", dir, err)
		}
		if at := slices.IndexFunc(s.Entries, func(old phrasebook.Entry) bool { return old.ID == e.ID }); at < 0 {
			s.Entries = append(s.Entries, e)
		} else if old := s.Entries[at]; old.Text != e.Text {
			return fmt.Errorf("entry %s is %q in %s, but %q in an earlier data set", e.ID, e.Text, dir, old.Text)
		}
	}
	s.Takes = append(s.Takes, takes...)
	return nil
}

// ownLabels reads the table at the top of a data set, if it has one.
func ownLabels(dir string) (table labels, path string, err error) {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		name := strings.ToLower(file.Name())
		if slices.Contains([]string{"labels.tsv", "labels.csv", "labels.txt", "labels.xlsx"}, name) {
			path = filepath.Join(dir, file.Name())
			table, err = readLabels(path)
			break
		}
	}
	return table, path, err
}

// Signers returns the signers' names, in order.
func (s *Set) Signers() (names []string) {
	for _, take := range s.Takes {
		if take.Signer != "" {
			names = append(names, take.Signer)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Split returns the set with only the takes that are not held out, and those that are.
func (s *Set) Split(held func(*Take) bool) (kept *Set, out []Take) {
	kept = &Set{Language: s.Language, Entries: s.Entries}
	for _, take := range s.Takes {
		if held(&take) {
			out = append(out, take)
		} else {
			kept.Takes = append(kept.Takes, take)
		}
	}
	return kept, out
}
