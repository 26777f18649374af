package display

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"time"
)

//go:embed page
var page embed.FS

// Handler serves the page at /, and its changes as server-sent events at /events.
func (s *Screen) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /events", s.stream)
	files, _ := fs.Sub(page, "page") // the name is valid
	mux.Handle("GET /", http.FileServerFS(files))
	return local(mux)
}

// local refuses other sites' pages. One that points its own name at loopback still sends that
// name as the Host.
func local(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
		if host != "localhost" && !net.ParseIP(host).IsLoopback() || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "this page is only for the machine that it runs on", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// stream sends the newest view whenever it differs. A slow browser skips views, and queues none.
func (s *Screen) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	ageing := time.NewTicker(time.Second / 4) // a view also changes as its parts grow old
	defer ageing.Stop()
	var last []byte
	for {
		v, changed := s.view()
		event, err := json.Marshal(v)
		if err == nil && !bytes.Equal(event, last) {
			last = event
			_ = control.SetWriteDeadline(time.Now().Add(5 * time.Second)) // a failure shows in the write
			if _, err = fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", event); err == nil {
				err = control.Flush()
			}
		}
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-ageing.C:
		case <-r.Context().Done():
			return
		}
	}
}
