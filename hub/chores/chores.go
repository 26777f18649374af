// Package chores runs a hub's work in the background, and waits for it when the hub stops.
package chores

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// patience is how long a chore waits for a database that hangs. It is less than systemd waits for the hub.
const patience = 25 * time.Second

// Group is some tasks that end together.
type Group struct {
	ctx   context.Context
	stop  func()
	mu    sync.Mutex
	tasks sync.WaitGroup
}

// New returns a group that lasts until it is closed, or the context ends.
func New(ctx context.Context) *Group {
	g := new(Group)
	g.ctx, g.stop = context.WithCancel(ctx)
	return g
}

// Go starts a task, and reports whether it did. Once the group is closing, it does not.
func (g *Group) Go(task func(context.Context)) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ctx.Err() != nil {
		return false
	}
	g.tasks.Go(func() { task(g.ctx) })
	return true
}

// Close ends the tasks, and waits for them.
func (g *Group) Close() {
	g.mu.Lock()
	g.stop()
	g.mu.Unlock()
	g.tasks.Wait()
}

func patiently(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return work(ctx)
}

// Every does a chore now and at each interval, and logs each new way in which it fails.
func (g *Group) Every(interval time.Duration, what string, chore func(context.Context) error) {
	g.Go(func(ctx context.Context) {
		var last string
		for ctx.Err() == nil {
			switch err := patiently(ctx, chore); {
			case err == nil:
				last = ""
			case err.Error() != last && ctx.Err() == nil:
				last = err.Error()
				slog.Error("cannot "+what, "cause", err)
			}
			select {
			case <-time.After(interval):
			case <-ctx.Done():
			}
		}
	})
}

// Queue returns a listener whose messages wait their turn for the database. Those that find no room are
// dropped, and their counters send them again.
func Queue[T any](g *Group, what string, handle func(ctx context.Context, counter string, message T) error) func(string, T) {
	waiting := make(chan func(context.Context) error, 256)
	g.Go(func(ctx context.Context) {
		complain := rate.Sometimes{Interval: 5 * time.Second}
		for {
			select {
			case work := <-waiting:
				if err := patiently(ctx, work); err != nil && ctx.Err() == nil {
					complain.Do(func() { slog.Error("cannot "+what, "cause", err) })
				}
			case <-ctx.Done():
				return
			}
		}
	})
	return func(counter string, message T) {
		select {
		case waiting <- func(ctx context.Context) error { return handle(ctx, counter, message) }:
		default:
		}
	}
}
