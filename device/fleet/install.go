package fleet

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"bayan/device/doctor"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/teach"
)

// Installer puts releases on a counter's shelf, with what was taught there.
type Installer struct {
	Shelf  *phrasebook.Shelf
	Folder string // for each release as it came, by which the site's changes are told
	Learn  func(ctx context.Context, book *phrasebook.Book, progress func(percent int)) (*phrasebook.Book, error)
}

// Install changes nothing unless the release passes the self-test here, and nothing would be lost.
func (i Installer) Install(ctx context.Context, release *phrasebook.Book) error {
	if _, err := doctor.SelfTest(ctx, release); err != nil {
		return fmt.Errorf("it failed the self-test: %w", err)
	}
	site, err := i.Shelf.Current()
	if err != nil {
		return err
	}
	base, err := (&phrasebook.Shelf{Path: i.path(site.Release)}).Current() // or the starter
	if err != nil {
		return err
	}
	book, err := teach.Carry(base, site, release)
	if err != nil {
		return err
	}
	if !slices.EqualFunc(release.Classes(phrasebook.Taught), book.Classes(phrasebook.Taught), sameLesson) {
		if book, err = i.Learn(ctx, book, func(int) {}); err != nil {
			return err
		}
	}
	classifier, err := classify.New(book)
	if err != nil {
		return err
	}
	classifier.Close()
	if err := errors.Join(os.MkdirAll(i.Folder, 0o700), release.Save(i.path(release.Hash))); err != nil {
		return err
	}
	return i.Shelf.Replace(site, book)
}

func (i Installer) path(release string) string {
	return filepath.Join(i.Folder, url.PathEscape(release)+".bayan")
}

func sameLesson(a, b *phrasebook.Entry) bool {
	return a.ID == b.ID && teach.WordsOf(a) == teach.WordsOf(b) &&
		slices.EqualFunc(a.Takes, b.Takes, func(s, t phrasebook.Take) bool { return slices.Equal(s.Motion, t.Motion) })
}
