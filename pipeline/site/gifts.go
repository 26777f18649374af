package site

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"bayan/internal/files"
	"bayan/models/body"
	"bayan/models/phrasebook"
)

const (
	// Visitor is the signer of every take that a visitor has given. Together they have one signer's say.
	Visitor = "زائر"
	// At most mostGifts wait for review, and each for giftLife.
	mostGifts, giftLife = 100, 30 * 24 * time.Hour
)

// Gifts is the folder of the takes that visitors have given. They are no part of a phrasebook, its history or
// its export until an operator has reviewed them.
type Gifts string

// Gift is one of them.
type Gift struct {
	ID     string `json:"id"`
	Words  Words  `json:"words"`
	Shake  bool   `json:"shake,omitempty"`
	Motion []byte `json:"motion,omitempty"`
}

// Take returns the gift as a phrasebook holds it.
func (g Gift) Take() (phrasebook.Take, error) {
	motion, err := body.ParseCompact(g.Motion)
	return phrasebook.NewTake(Visitor, motion, g.Shake), err
}

func (g Gifts) path(id string) string { return filepath.Join(string(g), id+".json") }

// Add keeps one, unless too many are waiting. Its file tells only the day.
func (g Gifts) Add(words Words, motion body.Motion, shake bool) error {
	if len(g.List()) >= mostGifts {
		return errors.New("too many are waiting for review")
	}
	data, _ := motion.Compact()
	gift := Gift{phrasebook.LandmarksOf(motion).ID, words, shake, data}
	if err := files.WriteJSON(g.path(gift.ID), gift); err != nil {
		return err
	}
	day := time.Now().Truncate(24 * time.Hour)
	return os.Chtimes(g.path(gift.ID), day, day)
}

// List returns those that are waiting. It deletes any that are damaged or have waited too long.
func (g Gifts) List() (gifts []Gift) {
	names, _ := fs.Glob(os.DirFS(string(g)), "*.json") // The pattern is valid.
	for _, name := range names {
		var gift Gift
		path := filepath.Join(string(g), name)
		info, err := os.Stat(path)
		if err != nil || time.Since(info.ModTime()) > giftLife || files.ReadJSON(path, &gift) != nil {
			_ = os.Remove(path) // It is tried again the next time.
			continue
		}
		gifts = append(gifts, gift)
	}
	return gifts
}

// Sweep deletes each gift within an hour of its time, until a context ends.
func (g Gifts) Sweep(ctx context.Context) {
	for ctx.Err() == nil {
		g.List()
		select {
		case <-ctx.Done():
		case <-time.After(time.Hour):
		}
	}
}

// Find returns the one with an id.
func (g Gifts) Find(id string) (Gift, error) {
	for _, gift := range g.List() {
		if gift.ID == id {
			return gift, nil
		}
	}
	return Gift{}, ErrNoTake
}

// Remove deletes one.
func (g Gifts) Remove(gift Gift) error { return os.Remove(g.path(gift.ID)) }
