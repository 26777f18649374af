package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/files"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// latest is after every time and serial.
const latest = math.MaxInt64

// groups is what each group of counters has been told to use.
type groups struct {
	orders atomic.Pointer[map[string]link.Order]

	mu      sync.Mutex
	shelves map[string]*shelf // of the groups that this hub's cameras are in
}

type shelf struct {
	site.Shelf
	serial int64
}

func (g *groups) order(group string) link.Order {
	if orders := g.orders.Load(); orders != nil {
		return (*orders)[group]
	}
	return link.Order{}
}

// followRollouts takes up what any hub has rolled out.
func (h *Hub) followRollouts(ctx context.Context) error {
	rollouts, err := h.Store.Rollouts(ctx)
	if err != nil {
		return err
	}
	orders := map[string]link.Order{}
	for _, r := range rollouts {
		orders[r.Group] = r.Order
	}
	h.groups.orders.Store(&orders)
	h.groups.mu.Lock()
	defer h.groups.mu.Unlock()
	for group, s := range h.groups.shelves {
		if orders[group].Serial > s.serial {
			err = errors.Join(err, h.stock(ctx, group, s))
		}
	}
	return err
}

// shelf returns a group's, for its cameras.
func (h *Hub) shelf(ctx context.Context, group string) (*site.Shelf, error) {
	h.groups.mu.Lock()
	defer h.groups.mu.Unlock()
	if h.groups.shelves == nil {
		h.groups.shelves = map[string]*shelf{}
	}
	s := h.groups.shelves[group]
	if s == nil {
		s = &shelf{Path: filepath.Join(h.Folder, fmt.Sprintf("%.8x.bayan", sha256.Sum256([]byte(group))))}
		if err := h.stock(ctx, group, s); err != nil {
			return nil, err
		}
		h.groups.shelves[group] = s
	}
	return &s.Shelf, nil
}

func (h *Hub) stock(ctx context.Context, group string, s *shelf) error {
	book, serial, err := current(ctx, h.Store, group)
	if err != nil {
		return err
	}
	if serial == 0 { // A shelf with no file holds the starter.
		return os.RemoveAll(s.Path)
	}
	// The file is kept as it is, whatever its format, so that the cameras report the hash that was rolled out.
	file, err := h.Store.File(ctx, book.Hash)
	if err != nil {
		return err
	}
	if err := files.Write(s.Path, file); err != nil {
		return err
	}
	s.serial = serial
	return nil
}

// current returns a group's phrasebook, checked as a counter would, or the starter if it has had no rollout.
func current(ctx context.Context, db *store.Store, group string) (book *phrasebook.Book, serial int64, err error) {
	r, err := db.Rollout(ctx, group, latest)
	if errors.Is(err, store.ErrMissing) {
		book, err = phrasebook.Starter()
		return book, 0, err
	}
	var key string
	var file []byte
	if err == nil {
		key, err = db.Key(ctx)
	}
	if err == nil {
		err = fleet.Verify(key, r.Order)
	}
	if err == nil {
		file, err = db.File(ctx, r.Phrasebook)
	}
	if err == nil {
		book, err = fleet.Open(r.Order, file)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("the phrasebook of group %s: %w", group, err)
	}
	return book, r.Serial, nil
}
