package fleet

import (
	"context"
	"fmt"

	"bayan/device/doctor"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
)

// Installer puts releases on a counter's shelf, with what was taught there.
type Installer struct {
	Shelf  *site.Shelf
	Folder string // for each release's baseline, by which the site's changes are told
}

// Install changes nothing unless the release passes the self-test here, and nothing would be lost.
func (i Installer) Install(ctx context.Context, release *phrasebook.Book) error {
	if _, err := doctor.SelfTest(ctx, release); err != nil {
		return fmt.Errorf("it failed the self-test: %w", err)
	}
	if err := site.SaveBaseline(i.Folder, release); err != nil {
		return err
	}
	_, err := i.Shelf.Change(history.Change{Action: "release"}, func(book *phrasebook.Book) error {
		base, err := site.ReadBaseline(i.Folder, book.Release)
		if err != nil {
			return err
		}
		carried, err := site.Carry(base, book, release)
		if err == nil {
			*book = *carried
		}
		return err
	})
	return err
}
