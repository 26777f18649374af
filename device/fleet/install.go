package fleet

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"bayan/device/doctor"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/training/learn"
)

// Installer puts releases on a counter's shelf, with what was taught there.
type Installer struct {
	Shelf  *site.Shelf
	Folder string // for each release as it came, by which the site's changes are told
}

// Install changes nothing unless the release passes the self-test here, and nothing would be lost.
func (i Installer) Install(ctx context.Context, release *phrasebook.Book) error {
	if _, err := doctor.SelfTest(ctx, release); err != nil {
		return fmt.Errorf("it failed the self-test: %w", err)
	}
	own, err := i.Shelf.Current()
	if err != nil {
		return err
	}
	base, err := (&site.Shelf{Path: i.path(own.Release)}).Current() // or the starter
	if err != nil {
		return err
	}
	book, err := site.Carry(base, own, release)
	if err != nil {
		return err
	}
	if err := learn.Teach(book); err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(i.Folder, 0o700), release.Save(i.path(release.Hash))); err != nil {
		return err
	}
	return i.Shelf.Replace(own, book)
}

func (i Installer) path(release string) string {
	return filepath.Join(i.Folder, url.PathEscape(release)+".bayan")
}
