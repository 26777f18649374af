// Package display is the visitor's and the staff's screens, for one counter or several: what they
// show, what they pass on, and what is spoken.
package display

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/device/web"
)

// probing is how often a speaker is tried, so that staff learn of its failure before a visitor does.
const probing = 15 * time.Second

// Display is one unit, with one speaker.
type Display struct {
	speaker  *speaker.Speaker
	replies  []string
	counters []*counter
	changes  web.Changes
	stop     func()
	tasks    sync.WaitGroup
}

// Counter is one to serve, and where it is.
type Counter struct {
	Name   string
	Broker link.Settings
}

// Start begins to serve some counters. With no voice, it is a second visitor's screen beside the
// unit that speaks for them.
func Start(counters []Counter, replies []string, voice *speaker.Speaker) *Display {
	ctx, stop := context.WithCancel(context.Background())
	d := &Display{speaker: voice, replies: replies, stop: stop}
	for _, served := range counters {
		c := &counter{name: served.Name, changes: &d.changes, book: book{speaker: voice, stale: make(chan struct{}, 1)}}
		var speaks link.Voice
		if voice != nil {
			speaks = &c.book
		}
		c.link = link.NewDisplay(served.Broker, served.Name, c, speaks)
		c.book.link = c.link
		c.link.Start()
		d.counters = append(d.counters, c)
		d.tasks.Go(func() { c.book.follow(ctx, &d.changes) })
	}
	d.tasks.Go(func() {
		for failed := false; voice != nil && ctx.Err() == nil; {
			err := voice.Probe(ctx)
			if err != nil && !failed && ctx.Err() == nil {
				slog.Warn("the speaker does not work: sentences will be shown, but not spoken", "cause", err)
			}
			failed = err != nil
			select {
			case <-time.After(probing):
			case <-ctx.Done():
			}
		}
	})
	return d
}

// Close stops any speech, and disconnects.
func (d *Display) Close() {
	d.stop()
	for _, c := range d.counters {
		d.tasks.Go(c.link.Close)
	}
	d.tasks.Wait()
}
