package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// Changes wakes the streams that show something. Its zero value is ready.
type Changes struct {
	mu   sync.Mutex
	next chan struct{}
}

// Announce says that there has been a change.
func (c *Changes) Announce() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.next != nil {
		close(c.next)
		c.next = nil
	}
}

// Wait returns a channel that closes at the next change.
func (c *Changes) Wait() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.next == nil {
		c.next = make(chan struct{})
	}
	return c.next
}

// Stream sends the newest view, as a server-sent event of JSON, whenever it differs, and each
// second so that the page can tell a dead link. A slow browser skips views, and queues none.
func (c *Changes) Stream(w http.ResponseWriter, r *http.Request, view func() any) {
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	ageing := time.NewTicker(time.Second / 4) // a view also changes as its parts grow old
	defer ageing.Stop()
	var last []byte
	var sent time.Time
	for {
		changed := c.Wait()
		event, err := json.Marshal(view())
		if err == nil && (!bytes.Equal(event, last) || time.Since(sent) > time.Second) {
			last, sent = event, time.Now()
			_ = control.SetWriteDeadline(sent.Add(5 * time.Second)) // a failure shows in the write
			if _, err = fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", event); err == nil {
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
