// Package hub serves remote cameras and looks after a fleet of counters. Hubs share only a database
// and a broker, and each can do all the work. docs/hub.md and docs/fleet.md are its manual.
package hub

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"bayan/device/counter"
	"bayan/device/display"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/device/system/secrets"
	"bayan/hub/store"
	"bayan/internal/monitor"
	"bayan/internal/web"
	"bayan/pipeline/segment"
)

// Settings are one hub's.
type Settings struct {
	Version string
	Store   *store.Store
	Broker  link.Settings
	Pages   web.Settings
	Folder  string // for copies of the groups' phrasebooks; it is emptied at the start
	Key     ed25519.PrivateKey
	Cameras int // the most that it serves at once
	Segment segment.Settings
	// Interpreter is whom a call from one of its cameras reaches.
	Interpreter display.Interpreter
	// Sentences is how long their text is stored. With zero, the hub does not listen to them.
	Sentences time.Duration

	Kiosk func() *counter.Counter                       // with the settings that every camera shares
	Train func(ctx context.Context, group string) error // runs Train where it cannot slow a camera
	Alive func()                                        // is called each second, with or without a database
}

// Hub is one of them.
type Hub struct {
	Settings
	// FleetKey is the public key that counters trust: that of the first hub to use the database.
	FleetKey string

	id       string
	ctx      context.Context
	stop     func()
	tasks    sync.WaitGroup
	link     *link.Hub
	roll     roll
	groups   groups
	files    chan struct{} // a place for each one that is being read
	limiters sync.Map      // by caller
	ailing   atomic.Bool   // the database did not answer

	mu       sync.Mutex
	stations map[string]*station
	screens  map[string]*screen
	training training
}

// Start begins to serve cameras and counters.
func Start(ctx context.Context, s Settings) (_ *Hub, err error) {
	h := &Hub{
		Settings: s, id: secrets.Host() + "-" + rand.Text()[:6], files: make(chan struct{}, mostFiles),
		stations: map[string]*station{}, screens: map[string]*screen{},
	}
	h.id = h.id[max(len(h.id)-64, 0):]
	if h.FleetKey, err = s.Store.Trust(ctx, fleet.PublicKey(s.Key)); err != nil {
		return nil, err
	}
	if err := errors.Join(os.RemoveAll(s.Folder), os.MkdirAll(s.Folder, 0o700)); err != nil {
		return nil, err
	}
	h.ctx, h.stop = context.WithCancel(ctx)
	h.listen()
	h.every(time.Second, "tend the cameras", func(ctx context.Context) error {
		s.Alive()
		err := h.tendCameras(ctx)
		h.ailing.Store(err != nil)
		return err
	})
	h.every(time.Second, "follow the rollouts", h.followRollouts)
	h.every(saving, "save the counters' reports", func(ctx context.Context) error { return h.roll.save(ctx, s.Store) })
	h.every(time.Minute, "delete old sentences", s.Store.Expire)
	return h, nil
}

// every does a chore now and at each interval, and logs each new way in which it fails.
func (h *Hub) every(interval time.Duration, what string, chore func(context.Context) error) {
	h.tasks.Go(func() {
		for last := ""; h.ctx.Err() == nil; {
			switch err := h.patiently(chore); {
			case err == nil:
				last = ""
			case err.Error() != last && h.ctx.Err() == nil:
				last = err.Error()
				slog.Error("cannot "+what, "cause", err)
			}
			select {
			case <-time.After(interval):
			case <-h.ctx.Done():
			}
		}
	})
}

// patiently gives up on a database that hangs, and before systemd gives up on the hub.
func (h *Hub) patiently(work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(h.ctx, 25*time.Second)
	defer cancel()
	return work(ctx)
}

// Close stops the cameras, and leaves them to other hubs.
func (h *Hub) Close() {
	h.mu.Lock() // so that no request starts a task after this
	h.stop()
	h.mu.Unlock()
	h.tasks.Wait()
	h.link.Close()
}

// report is for /health, which anybody may read, and /metrics.
func (h *Hub) report(r *monitor.Report) {
	r.Part("broker", h.link.Connected(), "the broker is not reached")
	r.Part("database", !h.ailing.Load(), "the database does not answer")
	r.Add("hub_cameras", "Cameras that this hub serves.", float64(h.serving()))
	r.Add("hub_capacity", "Cameras that it may serve.", float64(h.Cameras))
}
