package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"time"

	"bayan/device/camera"
	"bayan/hub/store"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

const (
	// A camera is leased to one hub, or its sentences would be spoken twice. That hub renews the
	// lease, and stops at the fence if it cannot. The rest allows for hubs' clocks to differ.
	renewal, fence, lease = 3 * time.Second, 10 * time.Second, 15 * time.Second
	// linger is how long a page's camera keeps its place without sending a frame.
	linger = 10 * time.Second
)

// station is a camera that this hub serves, as a counter of its own.
type station struct {
	store.Camera
	feed    *camera.Feed // nil for a stream
	stop    func()
	fence   *time.Timer
	renewed time.Time
}

func (h *Hub) serving() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.stations)
}

func (h *Hub) full() error {
	return refusal{http.StatusServiceUnavailable, fmt.Sprintf("this hub is full: it serves %d cameras, which is its limit", h.Cameras)}
}

// serve returns a camera's station, which it starts if there is room and no other hub has it.
func (h *Hub) serve(ctx context.Context, c store.Camera) (*station, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s := h.stations[c.ID]; s != nil {
		return s, nil
	} else if len(h.stations) >= h.Cameras || h.ctx.Err() != nil {
		return nil, h.full()
	}
	ctx, cancel := context.WithTimeout(ctx, fence)
	defer cancel()
	s := &station{Camera: c, renewed: time.Now()}
	if err := h.Store.Claim(ctx, c.ID, h.id, lease); errors.Is(err, store.ErrMissing) {
		return nil, refusal{http.StatusConflict, "another hub serves this camera"}
	} else if err != nil {
		return nil, err
	}
	if c.URL == "" {
		s.feed = camera.NewFeed(video.View{Rotate: c.Rotate, Mirrored: c.Mirrored})
	}
	running, stop := context.WithCancel(h.ctx)
	s.stop, s.fence, h.stations[c.ID] = stop, time.AfterFunc(fence-time.Since(s.renewed), stop), s
	h.tasks.Go(func() {
		if err := h.run(running, s); err != nil && running.Err() == nil {
			slog.Error("a camera has stopped", "camera", c.ID, "cause", err)
			select { // before it is tried again
			case <-time.After(renewal):
			case <-running.Done():
			}
		}
		stop()
		ctx, cancel := context.WithTimeout(context.Background(), renewal)
		defer cancel()
		_ = h.Store.Release(ctx, c.ID, h.id) // or the lease runs out
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.stations, c.ID)
	})
	return s, nil
}

// run is what `bayan run` does, without the LEDs and the console.
func (h *Hub) run(ctx context.Context, s *station) (err error) {
	k := h.Kiosk()
	if k.Name = s.ID; s.feed != nil {
		k.Source = s.feed.Source("camera " + s.ID)
	} else if k.Source, err = camera.Find(camera.Settings{Source: s.URL, Rotate: s.Rotate, Mirrored: s.Mirrored}, nil); err != nil {
		return err
	}
	if k.Shelf, err = h.shelf(ctx, s.Group); err != nil {
		return err
	}
	if k.Nets, err = vision.Load(vision.Options{}); err != nil {
		return err
	}
	defer k.Nets.Close()
	return k.Run(ctx)
}

// tendCameras brings this hub into line with the database, which any hub may have changed.
func (h *Hub) tendCameras(ctx context.Context) error {
	h.mu.Lock() // first, or one that was started meanwhile would seem to have been deleted
	stations, screens := maps.Clone(h.stations), maps.Clone(h.screens)
	h.mu.Unlock()
	list, err := h.Store.Cameras(ctx)
	cameras := map[string]store.Camera{}
	for _, c := range list {
		cameras[c.ID] = c
	}
	if err != nil {
		return err
	}
	for id, s := range screens {
		if cameras[id].Token != s.token {
			s.stop()
		}
	}
	for id, s := range stations {
		c := cameras[id]
		if c.Token, c.Hub = s.Token, s.Hub; c != s.Camera || s.feed != nil && s.feed.Idle() > linger {
			s.stop()
		} else {
			err = errors.Join(err, h.renew(ctx, s))
		}
	}
	for _, c := range list {
		if c.URL != "" && !c.Revoked && c.Hub == "" {
			_, _ = h.serve(ctx, c) // or it is left to a hub that has room
		}
	}
	return err
}

func (h *Hub) renew(ctx context.Context, s *station) error {
	began := time.Now()
	if began.Sub(s.renewed) < renewal {
		return nil
	}
	switch err := h.Store.Claim(ctx, s.ID, h.id, lease); {
	case errors.Is(err, store.ErrMissing):
		s.stop()
	case err != nil:
		return err
	default:
		s.renewed = began
		s.fence.Reset(fence - time.Since(began))
	}
	return nil
}
