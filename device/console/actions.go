package console

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// request holds the fields of any action.
type request struct {
	site.Words
	ID, Signer, Name, Picture string
	Index                     int
	Shared, Consent           bool
	Recording                 []byte
}

// act does what the page asks. The lock is held.
func (c *Console) act(action string, r request) error {
	if c.busy {
		return errBusy
	}
	c.failure = ""
	change := func(f func(*phrasebook.Book) error) error { return c.begin(f, c.shelf.Replace) }
	switch action {
	case "lesson":
		return c.startLesson(r.Words, r.Signer)
	case "edit":
		return change(func(book *phrasebook.Book) error {
			err := site.Edit(book, r.ID, r.Words)
			if err == nil && r.Recording != nil { // an empty one deletes it
				book.Entries[book.Index(r.ID)].Recording = append([]byte(nil), r.Recording...)
			}
			return err
		})
	case "delete":
		return change(func(book *phrasebook.Book) error { return site.Delete(book, r.ID) })
	case "forget":
		if c.lesson != nil {
			return errors.New("save or cancel the lesson first")
		}
		return c.begin(func(book *phrasebook.Book) error {
			site.Forget(book, r.Signer)
			return c.shelf.Purge()
		}, func(old, book *phrasebook.Book) error {
			return errors.Join(c.shelf.Replace(old, book), c.shelf.Purge())
		})
	case "reply":
		return change(func(book *phrasebook.Book) error {
			return site.SetReply(book, phrasebook.Reply{Text: r.Text, English: r.English, Picture: r.Picture})
		})
	case "suggest-replies":
		return change(func(book *phrasebook.Book) error { return site.SuggestReplies(book, r.Name) })
	case "delete-reply":
		return change(func(book *phrasebook.Book) error {
			site.DeleteReply(book, r.Text)
			return nil
		})
	case "delete-film":
		return change(func(book *phrasebook.Book) error { return site.SetFilm(book, r.Text, "", nil) })
	case "film":
		return c.openFilming(r)
	case "film-record", "film-stop", "film-cancel", "film-save":
		return c.actInFilming(action)
	case "purge":
		return c.run(func() error { return c.shelf.Purge() })
	case "redo":
		return c.run(func() error { return c.shelf.Redo() })
	case "suggest":
		list, err := site.Suggested(r.Name)
		if err != nil {
			return err
		}
		return c.plan(list)
	case "unplan":
		return change(func(book *phrasebook.Book) error {
			book.Planned = slices.DeleteFunc(book.Planned, func(p phrasebook.Phrase) bool { return p.Text == r.Text })
			return nil
		})
	case "undo":
		return c.run(func() error { return c.shelf.Undo() })
	case "empty":
		return c.replace(phrasebook.Empty(cmp.Or(strings.TrimSpace(r.Name), "unspecified")))
	case "starter":
		book, err := phrasebook.Starter()
		if err != nil {
			return err
		}
		return c.replace(book)
	}
	return c.actInLesson(action, r)
}

func (c *Console) plan(list []phrasebook.Phrase) error {
	return c.begin(func(book *phrasebook.Book) error {
		site.Plan(book, list)
		return nil
	}, c.shelf.Replace)
}

func (c *Console) actInLesson(action string, r request) error {
	l := c.lesson
	switch {
	case l == nil:
		return errNoLesson
	case action == "signer":
		return l.setSigner(r.Signer)
	case action == "share" && r.Index >= 0 && r.Index < len(l.takes):
		signer := l.takes[r.Index].Signer
		for i := range l.takes {
			if l.takes[i].Signer == signer {
				l.takes[i].Shared = r.Shared
			}
		}
		l.change(l.takes)
	case action == "take":
		l.begins = time.Now().Add(countdown)
	case action == "halt":
		l.begins = time.Time{}
	case action == "drop" && r.Index >= 0 && r.Index < len(l.takes):
		l.change(slices.Delete(l.takes, r.Index, r.Index+1))
	case action == "recording":
		if err := (&phrasebook.Entry{ID: "?", Kind: phrasebook.Sentence, Text: "?", Recording: r.Recording}).Check(); err != nil {
			return err
		}
		l.recording = r.Recording
	case action == "learn":
		return c.learnLesson()
	case action == "save":
		return c.saveLesson()
	case action == "cancel":
		c.endLesson()
	default:
		return errors.New("there is no such action")
	}
	return nil
}
