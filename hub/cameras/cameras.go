// Package cameras recognises signs for remote cameras. Each is a counter of its own, which one hub at a time runs.
package cameras

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"bayan/device/counter"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/hub/chores"
	"bayan/hub/releases"
	"bayan/hub/store"
)

// Settings are one hub's.
type Settings struct {
	Hub      string // its id
	Store    *store.Store
	Broker   link.Settings
	Releases *releases.Releases
	Chores   *chores.Group
	Folder   string // for the cameras' phrasebooks
	Capacity int    // the most cameras that it serves at once
	// Interpreter is whom a call from one of them reaches.
	Interpreter display.Interpreter
	// NewCounter returns one with the settings that every camera shares.
	NewCounter func() *counter.Counter
	// IsBox reports whether a counter that is no camera is using a name.
	IsBox func(name string) bool
}

// Cameras is those that this hub serves, and their visitors' screens. Its lock is never held over a query.
type Cameras struct {
	Settings

	mu       sync.Mutex
	stations map[string]*station
	screens  map[string]*screen
	// known is the database's list, so that a frame needs no query. It is trusted for no longer than a lease.
	known   []store.Camera
	listed  time.Time
	changed time.Time
}

// New returns one that serves none yet.
func New(s Settings) *Cameras {
	return &Cameras{Settings: s, stations: map[string]*station{}, screens: map[string]*screen{}}
}

// Serving returns how many it serves.
func (c *Cameras) Serving() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.stations)
}

// WithToken returns the camera that has one.
func (c *Cameras) WithToken(ctx context.Context, token string) (store.Camera, error) {
	c.mu.Lock()
	known, fresh := c.known, c.listed.After(c.changed) && time.Since(c.listed) < fence
	c.mu.Unlock()
	at := slices.IndexFunc(known, func(camera store.Camera) bool { return camera.HasToken(token) })
	if fresh && at >= 0 {
		return known[at], nil
	}
	return c.Store.CameraOf(ctx, token)
}

// Changed says that a camera has just been changed, so that the old list is trusted no more.
func (c *Cameras) Changed() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed = time.Now()
}

// Reconcile brings this hub into line with the database, which any hub may have changed.
func (c *Cameras) Reconcile(ctx context.Context) error {
	c.mu.Lock() // These are taken first, or one that was started meanwhile would seem to have been deleted.
	stations, screens, began := maps.Clone(c.stations), maps.Clone(c.screens), time.Now()
	c.mu.Unlock()
	list, err := c.Store.Cameras(ctx)
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.known, c.listed = list, began
	c.mu.Unlock()

	byID := map[string]store.Camera{}
	for _, camera := range list {
		if !camera.Revoked && c.IsBox(camera.ID) { // Its screen would show that counter's visitors' words.
			slog.Error("a camera is revoked, since a counter has taken its name", "camera", camera.ID)
			err = errors.Join(err, c.Store.Revoke(ctx, camera.ID))
			c.Changed()
			continue
		}
		byID[camera.ID] = camera
	}
	for id, s := range screens {
		if byID[id].Token != s.token {
			s.stop()
		}
	}
	for id, s := range stations {
		err = errors.Join(err, c.maintain(ctx, s, byID[id]))
	}
	for _, camera := range byID {
		if camera.URL != "" && !camera.Revoked && camera.Hub == "" {
			_ = c.Start(ctx, camera) // If this hub cannot, one that has room will.
		}
	}
	return err
}
