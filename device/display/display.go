// Package display is the visitor's and the staff's screens, for one counter or several. It joins them to
// the link, the speaker and the microphone, and leaves the rules of a visit to package conversation.
package display

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/device/microphone"
	"bayan/device/speaker"
	"bayan/internal/web"
	"bayan/pipeline/conversation"
)

// probing is how often a speaker is tried, so that staff learn of its failure before a visitor does.
const probing = 15 * time.Second

// Settings are one unit's.
type Settings struct {
	Counters []Counter
	// Speaker is nil for a phone's screen, whose browser speaks unless a unit with a speaker is heard.
	Speaker     *speaker.Speaker
	Replies     []string
	Interpreter Interpreter
	Transcribe  microphone.Settings
	// TalkButton gives true when it is pressed, and false when it is let go.
	TalkButton <-chan bool
	// Folder keeps each counter's catalog, so that the gallery has it before the counter is heard. It may be empty.
	Folder string
}

// Counter is one to serve, and where it is.
type Counter struct {
	Name   string
	Broker link.Settings
}

// Display is one unit, with one speaker.
type Display struct {
	Settings
	counters []*counter
	talk     *talk // nil without a transcription server
	changes  web.Changes
	ctx      context.Context
	stop     func()
	tasks    sync.WaitGroup
}

// Start begins to serve some counters.
func Start(settings Settings) *Display {
	d := &Display{Settings: settings}
	d.ctx, d.stop = context.WithCancel(context.Background())
	for _, served := range settings.Counters {
		d.counters = append(d.counters, d.serve(served))
	}
	if d.Speaker != nil {
		d.tasks.Go(d.probe)
	}
	if d.Transcribe.URL != "" {
		d.talk = d.startTalk()
	}
	return d
}

func (d *Display) serve(served Counter) *counter {
	c := &counter{name: served.Name, changes: &d.changes, began: time.Now(), touched: make(chan struct{}, 1)}
	c.book = newBook(d.Folder, served.Name, d.Speaker)
	c.desk = conversation.NewDesk(c.book.catalog(), rand.Text(), d.Interpreter.Wait)
	if d.Speaker == nil {
		c.phone = &phone{changes: &d.changes}
		c.link = link.NewStandby(served.Broker, served.Name, c, c.phone, c.phone.isOpen)
	} else {
		c.link = link.NewDisplay(served.Broker, served.Name, c, voice{c.book, d.spokenName(served.Name)})
	}
	c.book.link = c.link
	c.link.Start()
	d.tasks.Go(func() {
		c.book.follow(d.ctx, func(catalog conversation.Catalog) { c.step(conversation.Reloaded{Catalog: catalog}) })
	})
	d.tasks.Go(func() { c.replay(d.ctx) })
	if d.Interpreter.Webhook != "" {
		d.tasks.Go(func() { d.announceCalls(c) })
	}
	return c
}

func (d *Display) probe() {
	for failed := false; d.ctx.Err() == nil; {
		err := d.Speaker.Probe(d.ctx)
		if err != nil && !failed && d.ctx.Err() == nil {
			slog.Warn("the speaker does not work: sentences will be shown, but not spoken", "cause", err)
		}
		failed = err != nil
		d.sleep(probing)
	}
}

// sleep is cut short when the display closes.
func (d *Display) sleep(wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-d.ctx.Done():
	}
}

// Close stops any speech, and disconnects.
func (d *Display) Close() {
	d.stop()
	for _, c := range d.counters {
		d.tasks.Go(c.link.Close)
	}
	d.tasks.Wait()
}
