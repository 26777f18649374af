package console

import (
	"cmp"
	"net/http"

	"bayan/internal/problem"
	"bayan/internal/web"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
	"bayan/pipeline/site/list"
)

// receipt tells the page what has been done, and which version an Undo of it must find.
type receipt struct {
	history.Change
	Hash string `json:"hash,omitempty"` // It is empty if nothing changed.
}

// change makes one that can be undone, under a name.
func (c *Console) change(action, subject string, edit func(*phrasebook.Book) error) (receipt, error) {
	r := receipt{Action: action, Subject: subject}
	before, _ := c.shelf.Current()
	book, err := c.shelf.Change(r.Change, edit)
	c.changes.Announce()
	if err == nil && book.Hash != before.Hash {
		r.Hash = book.Hash
	}
	return r, err
}

// changeEntry is change, for the entry with an id.
func (c *Console) changeEntry(action, id string, edit func(*phrasebook.Book, *phrasebook.Entry) error) (receipt, error) {
	e, err := c.entry(id)
	if err != nil {
		return receipt{}, err
	}
	return c.change(action, e.Text, func(book *phrasebook.Book) error {
		place := book.Index(id)
		if place < 0 {
			return site.ErrNoEntry
		}
		return edit(book, &book.Entries[place])
	})
}

func (c *Console) entry(id string) (*phrasebook.Entry, error) {
	book, _ := c.shelf.Current()
	place := book.Index(id)
	if place < 0 {
		return nil, site.ErrNoEntry
	}
	return &book.Entries[place], nil
}

type editRequest struct {
	ID string
	site.Words
	// Recording, if set, takes the place of the entry's. An empty one deletes it.
	Recording *[]byte
	// Checked says that the recording, the vowels and the English still fit a text that has changed.
	Checked bool
}

var errOutlives = web.WithStatus(http.StatusConflict,
	problem.New("the text has changed, and its recording, vowels or English have not"))

func (c *Console) edit(r editRequest) (any, error) {
	return c.changeEntry("edit", r.ID, func(book *phrasebook.Book, e *phrasebook.Entry) error {
		outlives := site.Outlives(e, r.Words, r.Recording == nil)
		if err := site.Edit(book, r.ID, r.Words); err != nil {
			return err
		}
		if outlives && !r.Checked {
			return errOutlives
		}
		if r.Recording != nil {
			e.Recording = append([]byte(nil), *r.Recording...)
		}
		return e.Check()
	})
}

func (c *Console) deleteEntry(r struct{ ID string }) (any, error) {
	return c.changeEntry("delete", r.ID, func(book *phrasebook.Book, _ *phrasebook.Entry) error {
		return site.Delete(book, r.ID)
	})
}

type takeRequest struct{ ID, Take string }

func (c *Console) removeTake(r takeRequest) (any, error) {
	return c.changeEntry("remove-take", r.ID, func(book *phrasebook.Book, _ *phrasebook.Entry) error {
		if !site.RemoveTakes(book, func(t phrasebook.Take) bool { return t.Landmarks.ID == r.Take }, r.ID) {
			return site.ErrNoTake
		}
		return nil
	})
}

func (c *Console) keepTake(r takeRequest) (any, error) {
	return c.changeEntry("keep-take", r.ID, func(_ *phrasebook.Book, e *phrasebook.Entry) error {
		return site.KeepTake(e, r.Take)
	})
}

// imported is the receipt for a list.
type imported struct {
	receipt
	Added   int      `json:"added"`
	Known   int      `json:"known"` // The phrasebook had them already.
	Skipped []string `json:"skipped,omitempty"`
}

func (c *Console) plan(l list.List) (result imported, err error) {
	var subject string
	if len(l.Phrases) == 1 {
		subject = l.Phrases[0].Text
	}
	result.Skipped = l.Skipped
	result.receipt, err = c.change("plan", subject, func(book *phrasebook.Book) error {
		result.Known = len(site.Plan(book, l.Phrases))
		result.Added = len(l.Phrases) - result.Known
		return nil
	})
	return result, err
}

func (c *Console) suggest(r struct{ Place string }) (any, error) {
	phrases, err := list.Suggested(r.Place)
	if err != nil {
		return nil, err
	}
	return c.plan(list.List{Phrases: phrases})
}

func (c *Console) unplan(r struct{ Text string }) (any, error) {
	return c.change("unplan", r.Text, func(book *phrasebook.Book) error {
		site.Unplan(book, r.Text)
		return nil
	})
}

// rebase keeps what the site has taught, planned and prepared, and changes all the rest.
func (c *Console) rebase(action string, base *phrasebook.Book) (any, error) {
	return c.change(action, "", func(book *phrasebook.Book) error {
		rebased, err := site.Rebase(book, base)
		if err == nil {
			*book = *rebased
		}
		return err
	})
}

func (c *Console) startEmpty(r struct{ Language string }) (any, error) {
	language := site.Words{Text: r.Language}.Clean()
	return c.rebase("empty", phrasebook.Empty(cmp.Or(language.Text, "unspecified")))
}

func (c *Console) addStarter(nothing) (any, error) {
	starter, err := phrasebook.Starter()
	if err != nil {
		return nil, err
	}
	return c.rebase("starter", starter)
}

// travel returns the action for Shelf.Undo or Shelf.Redo.
func (c *Console) travel(step func(hash string) (history.Change, error)) func(struct{ Hash string }) (any, error) {
	return func(r struct{ Hash string }) (any, error) {
		change, err := step(r.Hash)
		c.changes.Announce()
		book, _ := c.shelf.Current()
		return receipt{change, book.Hash}, err
	}
}

// forget also ends a run or a film of theirs, which would bring the name back.
func (c *Console) forget(r struct{ Signer string }) (any, error) {
	c.update(func() {
		if c.run != nil && phrasebook.SameName(c.run.signer, r.Signer) {
			c.run = nil
		}
		if c.filming != nil && phrasebook.SameName(c.filming.signer, r.Signer) {
			c.filming = nil
		}
	})
	defer c.update(func() { c.edits++ })
	return nil, c.shelf.Forget(r.Signer)
}

func (c *Console) purge(nothing) (any, error) {
	defer c.update(func() { c.edits++ })
	return nil, c.shelf.Purge()
}
