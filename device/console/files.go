package console

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"bayan/internal/web/upload"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
)

// Limits of a file that is dropped on the page.
const (
	maxFile    = 256 << 20
	maxSeconds = 600
)

// receive takes a file, whose name is in the query, for a use: try, take, film, list or phrasebook.
func (c *Console) receive(w http.ResponseWriter, r *http.Request, book *phrasebook.Book) error {
	if !c.reading.TryLock() {
		return errors.New("another file is being read")
	}
	defer c.reading.Unlock()
	name := r.URL.Query().Get("name")
	path, discard, err := upload.Hold(w, r, filepath.Ext(name), maxFile)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer discard()
	if err := c.use(w, r, path, book); err != nil {
		return fmt.Errorf("%s: %s", name, strings.NewReplacer("phrasebook "+path+": ", "", path+": ", "").Replace(err.Error()))
	}
	return nil
}

func (c *Console) use(w http.ResponseWriter, r *http.Request, path string, book *phrasebook.Book) (err error) {
	locked := func(f func() error) error {
		c.update(func() { err = f() })
		return err
	}
	switch r.PathValue("use") {
	case "list":
		list, err := site.ReadList(path)
		if err != nil {
			return err
		}
		return locked(func() error { return c.plan(list) })
	case "film":
		film, err := filmOf(r.Context(), path, r.URL.Query().Get("mirrored") == "true")
		if err != nil {
			return err
		}
		return locked(func() error {
			if c.filming == nil {
				return errNoFilming
			}
			c.filming.begins, c.filming.film = time.Time{}, film
			return nil
		})
	case "phrasebook":
		if book, err = site.Open(path); err != nil {
			return err
		}
		return locked(func() error { return c.replace(book) })
	}
	bodies, err := upload.Bodies(r.Context(), path, dataset.Format{Mirrored: r.URL.Query().Get("mirrored") == "true"}, maxSeconds)
	if err != nil {
		return err
	}
	if r.PathValue("use") == "take" {
		return locked(func() error {
			if c.busy {
				return errBusy
			} else if c.lesson == nil {
				return errNoLesson
			}
			c.lesson.touched = time.Now()
			return c.lesson.add(c.settings.Segment.Cut(bodies))
		})
	}
	model, err := recognise.Load(book)
	if err != nil {
		return err
	}
	defer model.Close()
	results, err := recognise.Answer(model, c.settings.Segment, bodies)
	if err != nil {
		return err
	}
	return reply(w, results)
}
