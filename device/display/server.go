package display

import (
	"embed"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"

	"bayan/device/microphone"
	"bayan/internal/web"
	"bayan/pipeline/conversation"
)

//go:embed page
var page embed.FS

// maxTouch is in bytes.
const maxTouch = 16 << 10

// handler serves a request for one counter.
type handler func(*counter, http.ResponseWriter, *http.Request) error

// handle finds the counter that the parameter "counter" names, or else the first.
func (d *Display) handle(mux *http.ServeMux, pattern string, serve handler) {
	mux.Handle(pattern, web.Handler(func(w http.ResponseWriter, r *http.Request) error {
		name := r.URL.Query().Get("counter")
		at := slices.IndexFunc(d.counters, func(c *counter) bool { return name == "" || c.name == name })
		if at < 0 {
			return web.WithStatus(http.StatusNotFound, errors.New("this display serves no such counter"))
		}
		err := serve(d.counters[at], w, r)
		return web.WithStatus(statusOf(err), err)
	}))
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, conversation.ErrNoAnswer), errors.Is(err, errServer), errors.Is(err, errMicrophone):
		return http.StatusServiceUnavailable
	case errors.Is(err, conversation.ErrRole):
		return http.StatusForbidden
	}
	return http.StatusBadRequest
}

// Handler serves the visitor's screen at /, and the staff's at /staff.
func (d *Display) Handler() http.Handler {
	mux := d.VisitorHandler()
	mux.HandleFunc("GET /staff", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/staff.html") })
	mux.HandleFunc("GET /staff-events", func(w http.ResponseWriter, r *http.Request) {
		d.changes.Stream(w, r, func() any { return d.staffView() })
	})
	d.handle(mux, "POST /staff/touch/{kind}", touchAs(conversation.Staff))
	if d.talk != nil {
		d.handle(mux, "POST /staff/talk/{action}", d.talk.serve)
	}
	return mux
}

// VisitorHandler serves the visitor's screen alone, and nothing that staff may do.
func (d *Display) VisitorHandler() *http.ServeMux {
	mux := web.Pages(page)
	mux.HandleFunc("GET /interpreter.png", d.videoCode)
	d.handle(mux, "POST /touch/{kind}", touchAs(conversation.Visitor))
	d.handle(mux, "GET /events", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		if c.phone != nil {
			c.phone.pages.Add(1)
			defer c.phone.pages.Add(-1)
		}
		d.changes.Stream(w, r, func() any { return d.visitorView(c) })
		return nil
	})
	d.handle(mux, "POST /voice/{action}", func(c *counter, _ http.ResponseWriter, r *http.Request) error {
		if c.phone == nil {
			return conversation.ErrRole
		}
		return c.phone.report(r.URL.Query().Get("id"), r.PathValue("action"))
	})
	d.handle(mux, "GET /catalog", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		web.Reply(w, c.book.catalog().Matching(r.URL.Query().Get("search")))
		return nil
	})
	d.handle(mux, "GET /guide", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		film, err := c.book.guide(r.Context(), r.URL.Query().Get("entry"))
		return send(w, "image/gif", film, err)
	})
	d.handle(mux, "GET /film", func(c *counter, w http.ResponseWriter, r *http.Request) error {
		film, err := c.book.film(r.Context(), r.URL.Query().Get("reply"))
		return send(w, "application/json", film, err)
	})
	return mux
}

func touchAs(role conversation.Role) handler {
	return func(c *counter, w http.ResponseWriter, r *http.Request) error {
		touch := conversation.Touch{Kind: conversation.Kind(r.PathValue("kind"))}
		if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxTouch)).Decode(&touch) != nil {
			return errors.New("a touch must be JSON, of at most 16 KB")
		}
		return c.touch(r.Context(), role, touch)
	}
}

// serve starts or ends a recording through ALSA, takes a browser's sound, or turns captions on or off.
func (t *talk) serve(c *counter, w http.ResponseWriter, r *http.Request) (err error) {
	var said heard
	switch action := r.PathValue("action"); action {
	case "begin":
		t.begin()
	case "end":
		said, err = t.end(r.Context(), c)
	case "sound":
		data, tooLong := io.ReadAll(http.MaxBytesReader(w, r.Body, 2*microphone.Rate*microphone.Longest))
		if tooLong != nil {
			return errors.New("the sound was cut off, or is over a minute long")
		}
		said, err = t.hear(r.Context(), c, microphone.SoundOf(data))
	case "captions-on", "captions-off":
		t.update(func() { t.captions = action == "captions-on" })
	default:
		err = errors.New("there is no such action")
	}
	if err != nil {
		return err
	}
	web.Reply(w, said)
	return nil
}

// send writes some content, unless making it has failed.
func send(w http.ResponseWriter, kind string, content []byte, failure error) error {
	if failure == nil {
		w.Header().Set("Content-Type", kind)
		_, _ = w.Write(content) // The page may have gone.
	}
	return failure
}
