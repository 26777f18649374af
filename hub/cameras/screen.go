package cameras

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

func (c *Cameras) screenOf(cam store.Camera) *screen {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.screens[cam.ID]; old != nil {
		if old.token == cam.Token && old.ctx.Err() == nil {
			return old
		}
		old.stop() // It was that of the device that was paired before.
	}
	unit := display.Start(display.Settings{Counters: []display.Counter{{Name: cam.ID, Broker: c.Broker}}, Interpreter: c.Interpreter})
	s := &screen{token: cam.Token, pages: http.StripPrefix("/screen", unit.VisitorHandler())}
	s.ctx, s.stop = context.WithCancel(context.Background())
	started := c.Chores.Go(func(hub context.Context) {
		defer context.AfterFunc(hub, s.stop)()
		<-s.ctx.Done()
		c.mu.Lock()
		if c.screens[cam.ID] == s {
			delete(c.screens, cam.ID)
		}
		c.mu.Unlock()
		unit.Close()
	})
	if !started {
		s.stop()
		unit.Close()
		return nil
	}
	c.screens[cam.ID] = s
	return s
}

// ServeScreen answers a request under /screen/. It ends even an open stream of events when the token is revoked.
func (c *Cameras) ServeScreen(w http.ResponseWriter, r *http.Request, cam store.Camera) error {
	s := c.screenOf(cam)
	if s == nil {
		return ErrFull
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	const policy = "Content-Security-Policy"
	w.Header().Set(policy, strings.Replace(w.Header().Get(policy), "frame-ancestors 'none'", "frame-ancestors 'self'", 1))
	s.pages.ServeHTTP(w, r.WithContext(ctx))
	return nil
}
