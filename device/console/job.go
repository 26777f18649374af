package console

import (
	"errors"

	"bayan/models/phrasebook"
	"bayan/pipeline/training/learn"
)

var errBusy = errors.New("the last change is still being made")

// run does some work in the background, since a large phrasebook takes a moment to save. The lock is held.
func (c *Console) run(work func() error) error {
	if c.busy {
		return errBusy
	}
	c.busy, c.failure = true, ""
	c.tasks.Go(func() {
		err := work()
		c.update(func() {
			c.busy = false
			if err != nil {
				c.failure = err.Error()
			}
		})
	})
	return nil
}

// begin changes a clone of the book now, and in the background gives it its prototypes and hands it on.
func (c *Console) begin(change func(*phrasebook.Book) error, then func(old, book *phrasebook.Book) error) error {
	old, err := c.shelf.Current()
	if err != nil {
		return err
	}
	book := old.Clone()
	if err := change(book); err != nil {
		return err
	}
	return c.run(func() error {
		if err := learn.Teach(book); err != nil {
			return err
		}
		return then(old, book)
	})
}

// replace puts a whole book in the place of the present one.
func (c *Console) replace(book *phrasebook.Book) error {
	old, err := c.shelf.Current()
	if err != nil {
		return err
	}
	return c.run(func() error { return c.shelf.Replace(old, book) })
}
