package display

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/device/link"
)

//go:embed page
var page embed.FS

const (
	maxBody  = 16 << 10
	maxReply = 500 // characters, as the recogniser has it
)

// Handler serves the visitor's screen at /, and the staff's at /staff. The parameter "counter"
// says which counter a screen or a touch is for, and defaults to the first.
func (d *Display) Handler() http.Handler {
	mux := http.NewServeMux()
	files, _ := fs.Sub(page, "page") // the name is valid
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /staff", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, "staff.html") })
	mux.HandleFunc("GET /staff-events", func(w http.ResponseWriter, r *http.Request) {
		d.changes.Stream(w, r, func() any { return d.staffView() })
	})
	handle := func(pattern string, serve func(*counter, http.ResponseWriter, *http.Request) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			name := r.URL.Query().Get("counter")
			if i := slices.IndexFunc(d.counters, func(c *counter) bool { return name == "" || c.name == name }); i < 0 {
				http.Error(w, "this display serves no such counter", http.StatusNotFound)
			} else if err := serve(d.counters[i], w, r); errors.Is(err, link.ErrSilent) {
				http.Error(w, err.Error(), http.StatusServiceUnavailable)
			} else if err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		})
	}
	handle("GET /events", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		d.changes.Stream(w, r, func() any { return c.visitorView() })
		return nil
	})
	handle("GET /catalog", func(c *counter, w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Type", "application/json")
		return json.NewEncoder(w).Encode(c.book.catalog())
	})
	handle("GET /guide", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		film, err := c.book.film(r.Context(), r.URL.Query().Get("entry"))
		if err == nil {
			w.Header().Set("Content-Type", "image/gif")
			_, _ = w.Write(film) // to a page that may have gone
		}
		return err
	})
	handle("POST /touch/{kind}", (*counter).touch)
	return mux
}

// touch passes a touch on to the recogniser. Staff can repeat, reply and clear without it.
func (c *counter) touch(w http.ResponseWriter, r *http.Request) error {
	request := link.Request{Kind: link.Kind(r.PathValue("kind"))}
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&request) != nil {
		return errors.New("a touch must be JSON, of at most 16 KB")
	}
	if request.Kind == "repeat" {
		return c.repeat(request.ID)
	} else if !slices.Contains(link.Kinds, request.Kind) {
		return errors.New("there is no such touch")
	}
	if request.Kind == link.AskNext { // at once, and not after the broker
		c.link.Hush()
		c.update(c.clear)
	}
	_, err := c.link.Ask(r.Context(), request)
	text := strings.TrimSpace(request.Text)
	if errors.Is(err, link.ErrSilent) && request.Kind == link.AskReply && text != "" && utf8.RuneCountInString(text) <= maxReply {
		c.ShowReply(link.Response{Text: text})
		return nil
	}
	return err
}

func (c *counter) repeat(id string) error {
	c.mu.Lock()
	t := *c.find(id)
	c.mu.Unlock()
	if t.sentence.ID == "" || t.Retracted {
		return errors.New("that cannot be repeated")
	}
	return c.link.Repeat(t.sentence)
}
