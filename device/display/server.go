package display

import (
	"embed"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"bayan/device/link"
	"bayan/device/web"
)

//go:embed page
var page embed.FS

// Handler serves the visitor's screen at /, and the staff's at /staff.
func (d *Display) Handler() http.Handler {
	mux := d.VisitorHandler()
	mux.HandleFunc("GET /staff", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/staff.html") })
	mux.HandleFunc("GET /staff-events", func(w http.ResponseWriter, r *http.Request) {
		d.changes.Stream(w, r, func() any { return d.staffView() })
	})
	return mux
}

// VisitorHandler serves the visitor's screen alone. The parameter "counter" says which counter a
// screen or a touch is for, and defaults to the first.
func (d *Display) VisitorHandler() *http.ServeMux {
	mux := web.Pages(page)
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
