package console

import (
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// acceptGift adds a visitor's take to its entry. The operator has just looked at it, so if it is unlike the
// others it is kept as a variant.
func (c *Console) acceptGift(r struct{ ID string }) (any, error) {
	gift, err := c.gifts.Find(r.ID)
	if err != nil {
		return nil, err
	}
	take, err := gift.Take()
	if err != nil {
		return nil, err
	}
	done, err := c.change("gift", gift.Words.Text, func(book *phrasebook.Book) error {
		if site.Find(book, gift.Words) == nil {
			return site.ErrNoEntry
		}
		lesson := &site.Lesson{Text: gift.Words.Text, Kind: gift.Words.Kind, Takes: []phrasebook.Take{take}}
		if err := site.Teach(book, lesson); err != nil || lesson.Verdicts[0] != site.Held {
			return err
		}
		return site.KeepTake(site.Find(book, gift.Words), take.Landmarks.ID)
	})
	if err != nil {
		return nil, err
	}
	_, err = c.rejectGift(r)
	return done, err
}

// rejectGift deletes one for good.
func (c *Console) rejectGift(r struct{ ID string }) (any, error) {
	gift, err := c.gifts.Find(r.ID)
	if err != nil {
		return nil, err
	}
	defer c.update(func() { c.edits++ })
	return nil, c.gifts.Remove(gift)
}
