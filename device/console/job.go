package console

import (
	"errors"

	"bayan/models/phrasebook"
	"bayan/pipeline/teach"
)

// job is the one change to the phrasebook that is under way.
type job struct {
	Percent int `json:"percent"`
}

var errBusy = errors.New("the last change is still being made")

// run does some work in the background. The lock is held.
func (c *Console) run(work func(progress func(percent int)) error) error {
	if c.job != nil {
		return errBusy
	}
	c.job, c.failure = new(job), ""
	c.tasks.Go(func() {
		err := work(func(percent int) { c.update(func() { c.job = &job{percent} }) })
		c.update(func() {
			if c.job = nil; err != nil {
				c.failure = err.Error()
			}
		})
	})
	return nil
}

// begin changes a clone of the book now, and in the background learns it if need be and hands it on.
func (c *Console) begin(change func(*phrasebook.Book) error, then func(old, book *phrasebook.Book) error) error {
	old, err := c.shelf.Current()
	if err != nil {
		return err
	}
	book := old.Clone()
	if err := change(book); err != nil {
		return err
	}
	return c.run(func(progress func(int)) (err error) {
		if teach.Relearns(old, book) {
			if book, err = c.learn(c.ctx, book, progress); err != nil {
				return err
			}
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
	return c.run(func(func(int)) error { return c.shelf.Replace(old, book) })
}
