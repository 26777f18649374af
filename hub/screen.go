package hub

import (
	"context"
	"net/http"
	"strings"

	"bayan/device/display"
	"bayan/hub/store"
)

// screen is the visitor's, for the device that holds one token of a camera. It is a client of the
// broker like any display, so it works from any hub.
type screen struct {
	token string
	pages http.Handler
	ctx   context.Context
	stop  func()
}

func (h *Hub) screenOf(c store.Camera) *screen {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.screens[c.ID]
	switch {
	case h.ctx.Err() != nil:
		return nil
	case s != nil && s.token == c.Token && s.ctx.Err() == nil:
		return s
	case s != nil: // of the device that was paired before
		s.stop()
	}
	unit := display.Start(display.Settings{Counters: []display.Counter{{Name: c.ID, Broker: h.Broker}}, Interpreter: h.Interpreter})
	s = &screen{token: c.Token, pages: http.StripPrefix("/screen", unit.VisitorHandler())}
	s.ctx, s.stop = context.WithCancel(h.ctx)
	h.screens[c.ID] = s
	h.tasks.Go(func() {
		<-s.ctx.Done()
		h.mu.Lock()
		if h.screens[c.ID] == s {
			delete(h.screens, c.ID)
		}
		h.mu.Unlock()
		unit.Close()
	})
	return s
}

// showScreen ends even an open stream of events when the token is revoked.
func (h *Hub) showScreen(w http.ResponseWriter, r *http.Request, c store.Camera) error {
	s := h.screenOf(c)
	if s == nil {
		return refusal{http.StatusServiceUnavailable, "this hub is stopping"}
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	const policy = "Content-Security-Policy"
	w.Header().Set(policy, strings.Replace(w.Header().Get(policy), "frame-ancestors 'none'", "frame-ancestors 'self'", 1))
	s.pages.ServeHTTP(w, r.WithContext(ctx))
	return nil
}
