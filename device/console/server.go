package console

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"bayan/internal/web"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
)

//go:embed page
var page embed.FS

// Handler serves the page, and what it reads and posts.
func (c *Console) Handler() http.Handler {
	mux := web.Pages(page)
	mux.HandleFunc("GET /events", func(w http.ResponseWriter, r *http.Request) { c.changes.Stream(w, r, func() any { return c.view() }) })
	mux.HandleFunc("GET /video", c.video)
	handle := func(pattern string, serve func(http.ResponseWriter, *http.Request, *phrasebook.Book) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			book, _ := c.shelf.Current() // the last good one, and the view shows the error
			if err := serve(w, r, book); err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		})
	}
	handle("GET /book", func(w http.ResponseWriter, _ *http.Request, book *phrasebook.Book) error {
		return reply(w, newBookView(book))
	})
	handle("GET /export", func(w http.ResponseWriter, _ *http.Request, book *phrasebook.Book) error {
		w.Header().Set("Content-Disposition", `attachment; filename="phrasebook.bayan"`)
		return book.Encode(w)
	})
	handle("GET /guide", func(w http.ResponseWriter, r *http.Request, book *phrasebook.Book) error {
		if i := book.Index(r.URL.Query().Get("entry")); i >= 0 && book.Entries[i].Guide != nil {
			return figure.GIF(w, book.Entries[i].Guide)
		}
		return errors.New("the entry has no guide")
	})
	handle("GET /film", func(w http.ResponseWriter, r *http.Request, book *phrasebook.Book) error {
		if saved := site.FindReply(book, r.URL.Query().Get("reply")); saved != nil {
			return reply(w, saved.Film)
		}
		var film phrasebook.Film // With no reply named, it is the one that is being made.
		c.mu.Lock()
		if c.filming != nil {
			film = c.filming.film
		}
		c.mu.Unlock()
		return reply(w, film)
	})
	handle("POST /zone", func(w http.ResponseWriter, r *http.Request, _ *phrasebook.Book) error {
		var zone *track.Zone
		if err := decode(w, r, &zone); err != nil {
			return err
		}
		return c.setZone(zone)
	})
	handle("POST /do/{action}", func(w http.ResponseWriter, r *http.Request, _ *phrasebook.Book) (err error) {
		var fields request
		if err = decode(w, r, &fields); err == nil {
			c.update(func() {
				if err = c.act(r.PathValue("action"), fields); c.lesson != nil {
					c.lesson.touched = time.Now()
				}
			})
		}
		return err
	})
	handle("POST /file/{use}", c.receive)
	return mux
}

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, 2*phrasebook.MaxRecording)).Decode(into) != nil {
		return errors.New("the request is not the JSON that it should be, or is over 8 MB")
	}
	return nil
}

func reply(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

// video sends the newest frame each time that there is one, as MJPEG.
func (c *Console) video(w http.ResponseWriter, r *http.Request) {
	c.update(func() { c.watchers++ })
	defer c.update(func() { c.watchers, c.picture = c.watchers-1, nil })
	w.Header().Set("Content-Type", "multipart/x-mixed-replace; boundary=frame")
	fmt.Fprint(w, "--frame\r\n")
	for control := http.NewResponseController(w); control.Flush() == nil; {
		select {
		case <-r.Context().Done():
			return
		case <-c.frames.Wait():
		}
		c.mu.Lock()
		picture := c.picture
		c.mu.Unlock()
		_ = control.SetWriteDeadline(time.Now().Add(5 * time.Second)) // a failure shows in the flush
		fmt.Fprintf(w, "Content-Type: image/jpeg\r\n\r\n%s\r\n--frame\r\n", picture)
	}
}
