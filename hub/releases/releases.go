// Package releases keeps a fleet's phrasebooks: the pool of shared takes, the versions that are made from it or
// uploaded, and their signed rollouts to groups of counters.
package releases

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/chores"
	"bayan/hub/store"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
)

// Releases is one hub's view of them.
type Releases struct {
	// FleetKey is the public key that counters trust: that of the first hub to use the database.
	FleetKey string

	db        *store.Store
	key       ed25519.PrivateKey
	chores    *chores.Group
	histories atomic.Pointer[map[string]History]
	ordering  sync.Mutex // It is held while an order is given or a version deleted.
	texts     textCache

	mu       sync.Mutex
	training Training
	cancel   func()
}

// New reads the rollouts so far.
func New(ctx context.Context, db *store.Store, key ed25519.PrivateKey, tasks *chores.Group) (*Releases, error) {
	fleetKey, err := db.Trust(ctx, fleet.PublicKey(key))
	if err != nil {
		return nil, err
	}
	r := &Releases{FleetKey: fleetKey, db: db, key: key, chores: tasks}
	return r, r.Refresh(ctx)
}

// Signs reports whether this hub has the fleet's signing key.
func (r *Releases) Signs() bool { return r.FleetKey == fleet.PublicKey(r.key) }

// History is a group's rollouts, oldest first.
type History []store.Rollout

// Last returns the latest, which has no serial if there has been none.
func (h History) Last() store.Rollout {
	if len(h) == 0 {
		return store.Rollout{}
	}
	return h[len(h)-1]
}

// For returns the latest that a counter is to follow. With no name, that is the latest that is no trial.
func (h History) For(counter string) store.Rollout {
	for place, rollout := range slices.Backward(h) {
		if rollout.Only == nil || place == len(h)-1 && slices.Contains(rollout.Only, counter) {
			return rollout
		}
	}
	return store.Rollout{}
}

func (h History) find(serial int64) store.Rollout {
	at := slices.IndexFunc(h, func(r store.Rollout) bool { return r.Serial == serial })
	return h[:at+1].Last()
}

func histories(ctx context.Context, db *store.Store) (map[string]History, error) {
	rollouts, err := db.Rollouts(ctx)
	byGroup := map[string]History{}
	for _, rollout := range rollouts {
		byGroup[rollout.Group] = append(byGroup[rollout.Group], rollout)
	}
	return byGroup, err
}

// Refresh takes up what any hub has rolled out.
func (r *Releases) Refresh(ctx context.Context) error {
	byGroup, err := histories(ctx, r.db)
	if err == nil {
		r.histories.Store(&byGroup)
	}
	return err
}

// Histories returns each group's as of the last Refresh. They must not be changed.
func (r *Releases) Histories() map[string]History { return *r.histories.Load() }

// OrderFor returns the one that a counter of a group is to follow.
func (r *Releases) OrderFor(group, counter string) link.Order {
	return r.Histories()[group].For(counter).Order
}

// File returns the one that an order names, checked as a counter would check it.
func (r *Releases) File(ctx context.Context, order link.Order) ([]byte, error) {
	if err := fleet.Verify(r.FleetKey, order); err != nil {
		return nil, err
	}
	file, err := r.db.File(ctx, order.Phrasebook)
	if err == nil {
		_, err = fleet.Open(order, file)
	}
	return file, err
}

// Current returns a group's phrasebook, or the starter if it has had no rollout.
func (r *Releases) Current(ctx context.Context, group string) (*phrasebook.Book, error) {
	return current(ctx, r.db, group)
}

func current(ctx context.Context, db *store.Store, group string) (*phrasebook.Book, error) {
	byGroup, err := histories(ctx, db)
	if err != nil {
		return nil, err
	}
	order := byGroup[group].For("").Order
	if order.Serial == 0 {
		return phrasebook.Starter()
	}
	key, err := db.Key(ctx)
	if err == nil {
		err = fleet.Verify(key, order)
	}
	if err != nil {
		return nil, fmt.Errorf("the phrasebook of group %s: %w", group, err)
	}
	return open(ctx, db, order.Phrasebook)
}

// Unusable is the error for a phrasebook that cannot be run.
type Unusable struct{ error }

func (u Unusable) Unwrap() error { return u.error }

// Conflict is the error for something that the state of the fleet forbids.
type Conflict struct{ error }

func (c Conflict) Unwrap() error { return c.error }

// open returns a stored phrasebook, which must be the one that was stored.
func open(ctx context.Context, db *store.Store, hash string) (*phrasebook.Book, error) {
	file, err := db.File(ctx, hash)
	if err != nil {
		return nil, err
	}
	book, err := fleet.Open(link.Order{Phrasebook: hash}, file)
	if err != nil {
		return nil, Unusable{problem.New("that version cannot be opened: %w", err)}
	}
	return book, nil
}

func isMissing(err error) bool { return errors.Is(err, store.ErrMissing) }
