package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/segment"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// teacher reads the files of `bayan teach`, and saves their takes as one change.
type teacher struct {
	*lesson
	shelf  *site.Shelf
	waits  segment.Settings
	out    io.Writer
	change history.Change
	reader dataset.Reader

	unsaved []*site.Lesson
	paths   map[*site.Lesson][]string // of each of their takes
	taught  []site.Words
}

// teachFiles changes nothing unless every file can be read.
func (t *teacher) teachFiles(ctx context.Context) error {
	words := site.Words{Text: t.Text, English: t.English, Speech: t.Speech, Kind: phrasebook.Kind(t.Kind)}
	err := words.Check()
	if err == nil {
		err = eachFile(ctx, t.Files, func(path string) error {
			format, err := dataset.FormatOf(filepath.Dir(path))
			if err != nil {
				return err
			}
			return t.read(ctx, dataset.Take{Path: path, Signer: t.Signer, Format: t.format().Over(format)}, words)
		})
	}
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	return t.finish()
}

// teachFolders saves as it goes, and goes on past a bad file. If it is interrupted, it can be run again.
func (t *teacher) teachFolders(ctx context.Context) error {
	const savePeriod = 20 * time.Second
	takes, words := map[string]dataset.Take{}, map[string]site.Words{}
	var paths []string
	for _, folder := range t.Files {
		if info, err := os.Stat(folder); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is not a folder: a file needs --text", folder)
		}
		set, err := dataset.Scan([]string{folder}, dataset.Options{Format: t.format()})
		if err != nil {
			return err
		}
		// An entry's takes come together, so that the most typical of them sets the standard.
		slices.SortStableFunc(set.Takes, func(a, b dataset.Take) int { return strings.Compare(a.Entry, b.Entry) })
		for _, take := range set.Takes {
			take.Signer = cmp.Or(take.Signer, t.Signer)
			entry := slices.IndexFunc(set.Entries, func(e phrasebook.Entry) bool { return e.ID == take.Entry })
			takes[take.Path], words[take.Path] = take, site.WordsOf(&set.Entries[entry])
			paths = append(paths, take.Path)
		}
	}
	advance, saved := progress("reading takes", len(paths)), time.Now()
	failure := eachFile(ctx, paths, func(path string) error {
		defer advance()
		if time.Since(saved) > savePeriod && t.lessonFor(words[path]) == nil {
			saved = time.Now()
			if err := t.save(); err != nil {
				return err
			}
		}
		return t.read(ctx, takes[path], words[path])
	})
	return errors.Join(t.finish(), failure)
}

func (t *teacher) lessonFor(words site.Words) *site.Lesson {
	if last := len(t.unsaved) - 1; last >= 0 && t.unsaved[last].Words == words {
		return t.unsaved[last]
	}
	return nil
}

// read fails only for a file that cannot be read. A poor take is named and left out.
func (t *teacher) read(ctx context.Context, file dataset.Take, words site.Words) error {
	var bodies []body.Body
	if err := t.reader.Read(ctx, file.Path, file.Format, func(b body.Body) { bodies = append(bodies, b) }); err != nil {
		return err
	}
	take, err := site.TakeOf(file.Signer, t.waits.Cut(bodies))
	if err != nil {
		slog.Warn(file.Path + ": left out: " + err.Error())
		return nil
	}
	take.Shared = t.Share
	lesson := t.lessonFor(words)
	if lesson == nil {
		lesson = &site.Lesson{Words: words}
		t.unsaved = append(t.unsaved, lesson)
	}
	if t.paths == nil {
		t.paths = map[*site.Lesson][]string{}
	}
	lesson.Takes = append(lesson.Takes, take)
	t.paths[lesson] = append(t.paths[lesson], file.Path)
	return nil
}

var verdicts = map[site.Verdict]string{
	site.Held:      "it is unlike the other takes, and is held for review in the console",
	site.Duplicate: "left out: the entry has it already",
}

func (t *teacher) save() error {
	if len(t.unsaved) == 0 {
		return nil
	}
	if t.Empty != "" && t.taught == nil {
		if err := t.startEmpty(t.shelf, t.change); err != nil {
			return err
		}
	}
	_, err := t.shelf.Change(t.change, func(book *phrasebook.Book) error { return site.Teach(book, t.unsaved...) })
	if err != nil {
		return err
	}
	for _, lesson := range t.unsaved {
		t.taught = append(t.taught, lesson.Words)
		for i, verdict := range lesson.Verdicts {
			if verdict != site.Added {
				slog.Warn(t.paths[lesson][i] + ": " + verdicts[verdict])
			}
		}
	}
	t.unsaved, t.paths = nil, nil
	return nil
}

// finish saves what is left, and says how each entry now stands.
func (t *teacher) finish() error {
	if err := t.save(); err != nil {
		return err
	}
	if t.taught == nil {
		return errors.New("nothing was changed: no take can be used")
	}
	book, _ := t.shelf.Current()
	taught := map[string]bool{}
	for _, words := range t.taught {
		e := site.Find(book, words)
		if e == nil || taught[e.ID] {
			continue
		}
		taught[e.ID] = true
		readiness := "only a close match is spoken until three people have signed it alike"
		if e.Ready {
			readiness = "ready for strangers"
		}
		fmt.Fprintf(t.out, "%s  %s: %d takes, signers: %d; %s\n", e.ID, e.Text, len(e.Takes), len(e.Signers()), readiness)
	}
	for _, pair := range learn.Alike(book, learn.Confusable) {
		if taught[pair.First] || taught[pair.Second] {
			slog.Warn(book.Entries[book.Index(pair.Second)].Text + " is very like " + book.Entries[book.Index(pair.First)].Text)
		}
	}
	return nil
}
