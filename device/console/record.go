package console

import (
	"errors"
	"fmt"
	"slices"

	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
)

var (
	errCameraBusy = problem.New("a recording has the camera: stop that first")
	errNoRun      = problem.New("no recording run is open")
)

type runRequest struct {
	Signer string
	Shared bool
	// Only, if set, is the one entry to teach. Otherwise it is all that the signer has still to.
	Only *site.Words
}

func (c *Console) startRun(r runRequest) (any, error) {
	book, err := c.shelf.Current()
	if err != nil {
		return nil, err
	}
	signer, err := site.Name(book, r.Signer)
	if err != nil {
		return nil, err
	}
	items := unfinished(book, signer)
	if r.Only != nil {
		items, err = []item{{Words: r.Only.Clean()}}, r.Only.Check()
	}
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, problem.New("%s has nothing left to record: add sentences to the list", signer)
	}
	return nil, c.try(func() error {
		if c.hasCamera() {
			return errCameraBusy
		}
		c.run, c.answer = newRun(signer, r.Shared && c.settings.Fleet, items, c.settings.Segment), nil
		return nil
	})
}

// steer returns an action that changes the open run. A request names the place that its page showed, so that
// a second tap does not skip a second entry.
func (c *Console) steer(change func(*run)) func(struct{ Place int }) (any, error) {
	return func(r struct{ Place int }) (any, error) {
		return nil, c.try(func() error {
			if c.run == nil {
				return errNoRun
			}
			if c.run.place == r.Place && c.run.phase != finished {
				change(c.run)
			}
			return nil
		})
	}
}

func (c *Console) stopRun(nothing) (any, error) {
	c.update(func() { c.run = nil })
	return nil, nil
}

// redo removes this run's takes of the present item, or of the last one that has any, and asks for them again.
func (c *Console) redo(nothing) (any, error) {
	var r *run
	var again item
	err := c.try(func() error {
		r = c.run
		if r == nil {
			return errNoRun
		}
		place := min(r.place, len(r.items)-1)
		if r.place > 0 && r.place == place && len(r.items[place].made) == 0 && r.phase != saving {
			place--
		}
		r.goTo(place)
		r.outcome = ""
		again = r.items[place]
		r.items[place].made = nil
		return nil
	})
	if err != nil || again.made == nil {
		return nil, err
	}
	return c.change("remove-takes", again.Text, func(book *phrasebook.Book) error {
		if e := site.Find(book, again.Words); e != nil {
			site.RemoveTakes(book, func(t phrasebook.Take) bool { return slices.Contains(again.made, t.Landmarks.ID) }, e.ID)
		}
		return nil
	})
}

// record takes the next body into the run, and saves a take that it ends. The lock is held.
func (c *Console) record(b *body.Body) {
	r := c.run
	parts := r.follow(b)
	if parts == nil {
		return
	}
	take, err := site.TakeOf(r.signer, parts)
	if err != nil {
		r.outcome = "poor"
		if errors.Is(err, site.ErrBroken) {
			r.outcome = "broken"
		}
		r.advance()
		return
	}
	take.Shared = r.shared
	r.enter(saving)
	place := r.place
	lesson := &site.Lesson{Words: r.items[place].Words, Takes: []phrasebook.Take{take}}
	c.tasks.Go(func() { c.saveTake(r, place, lesson) })
}

// saveTake asks for the next take only when this one is on the disk, so that a power cut loses no other.
func (c *Console) saveTake(r *run, place int, lesson *site.Lesson) {
	change := history.Change{Action: "teach", Subject: lesson.Text, Batch: fmt.Sprint(r.id, place)}
	_, err := c.shelf.Change(change, func(book *phrasebook.Book) error { return site.Teach(book, lesson) })
	c.update(func() {
		if err != nil {
			r.enter(paused)
			r.failure = err
			return
		}
		r.outcome = string(lesson.Verdicts[0])
		if lesson.Verdicts[0] != site.Duplicate {
			r.items[place].made = append(r.items[place].made, lesson.Takes[0].Landmarks.ID)
		}
		if r.phase == saving && r.place == place {
			r.advance()
		}
	})
}
