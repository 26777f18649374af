// Package hub serves remote cameras and looks after a fleet of counters. Hubs share only a database and a broker,
// and each can do all the work. This package joins its parts, and docs/hub.md and docs/fleet.md are its manual.
package hub

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"bayan/device/counter"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/system/secrets"
	"bayan/hub/api"
	"bayan/hub/cameras"
	"bayan/hub/chores"
	"bayan/hub/releases"
	"bayan/hub/roster"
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
	Login   *web.Login
	Folder  string // its state folder
	Key     ed25519.PrivateKey
	// Authority, if set, is the certificate that phones may install to trust the hub.
	Authority []byte

	Capacity int // the most cameras that it serves at once
	Segment  segment.Settings
	// Interpreter is whom a call from one of its cameras reaches.
	Interpreter display.Interpreter
	// NewCounter returns one with the settings that every camera shares.
	NewCounter func() *counter.Counter

	// Sentences is how long their text is stored. With zero, the hub does not listen to them.
	Sentences time.Duration
	// Alive is called each second, with or without a database.
	Alive func()
}

// Hub is one of them.
type Hub struct {
	Settings
	Roster   *roster.Roster
	Releases *releases.Releases
	Cameras  *cameras.Cameras

	id     string
	chores *chores.Group
	link   *link.Hub
	ailing atomic.Bool // The database did not answer.

	recording sync.Mutex
	recorded  time.Time
}

// Start begins to serve cameras and counters.
func Start(ctx context.Context, s Settings) (_ *Hub, err error) {
	id := secrets.Host() + "-" + rand.Text()[:6]
	h := &Hub{Settings: s, id: id[max(len(id)-64, 0):], chores: chores.New(ctx)}
	if err := errors.Join(os.RemoveAll(h.scratch()), os.MkdirAll(h.scratch(), 0o700)); err != nil {
		return nil, err
	}
	h.Releases, err = releases.New(ctx, s.Store, s.Key, h.chores)
	if err != nil {
		return nil, err
	}
	h.Roster = roster.New(s.Store, func() bool { return h.link.Connected() })
	h.Cameras = cameras.New(cameras.Settings{
		Hub: h.id, Store: s.Store, Broker: s.Broker, Releases: h.Releases, Chores: h.chores, Folder: h.scratch(),
		Capacity: s.Capacity, Interpreter: s.Interpreter, NewCounter: s.NewCounter, IsBox: h.Roster.IsBox,
	})
	h.listen()
	h.chores.Every(time.Second, "follow the cameras", func(ctx context.Context) error {
		s.Alive()
		err := h.Cameras.Reconcile(ctx)
		h.ailing.Store(err != nil)
		return err
	})
	h.chores.Every(time.Second, "follow the rollouts", h.Releases.Refresh)
	h.chores.Every(time.Second, "keep the record of erasures", h.followErasures)
	h.chores.Every(roster.SavePeriod, "save the counters' reports", h.Roster.Save)
	h.chores.Every(releases.TextPeriod, "read the entries' texts", h.Releases.LearnTexts)
	h.chores.Every(time.Minute, "delete what is too old", s.Store.Expire)
	return h, nil
}

// scratch is a folder for the cameras' phrasebooks and for backups on their way out. It is emptied at the start.
func (h *Hub) scratch() string { return filepath.Join(h.Folder, "hub-phrasebooks") }

// Close stops the cameras, and leaves them to other hubs.
func (h *Hub) Close() {
	h.chores.Close()
	h.link.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if err := h.recordErasures(ctx); err != nil {
		slog.Warn("the record of erasures may be a minute old", "cause", err)
	}
}

// Handler serves the API and the pages. It checks passwords and tokens itself.
func (h *Hub) Handler() http.Handler {
	return api.New(api.Settings{
		Hub: h.id, Version: h.Version, Store: h.Store, Link: h.link, Login: h.Login, Authority: h.Authority,
		Roster: h.Roster, Releases: h.Releases, Cameras: h.Cameras, Segment: h.Segment, Folder: h.scratch(),
		Monitor: monitor.Handler(h.Version, h.report, http.NotFoundHandler()), Erased: h.recordErasures,
	}).Handler()
}

// report is for /health, which anybody may read, and /metrics.
func (h *Hub) report(r *monitor.Report) {
	r.Part("broker", h.link.Connected(), "the broker is not reached")
	r.Part("database", !h.ailing.Load(), "the database does not answer")
	r.Add("hub_cameras", "Cameras that this hub serves.", float64(h.Cameras.Serving()))
	r.Add("hub_capacity", "Cameras that it may serve.", float64(h.Capacity))
}
