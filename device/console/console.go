// Package console is the operator's page: the first run, the recording runs that teach the phrasebook, its
// entries and replies, and the figures of its use.
package console

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"bayan/device/counter"
	"bayan/internal/web"
	"bayan/models/body"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
	"bayan/pipeline/usage"
	"bayan/pipeline/video"
)

// Settings are the counter's.
type Settings struct {
	Counter string
	Folder  string // for what is set in the console
	Segment segment.Settings
	// Zone and Mirrored hold until the console sets others.
	Zone     track.Zone
	Mirrored bool
	Fleet    bool // There are hubs to share takes with.

	Shelf   *site.Shelf
	Figures *usage.Ledger
	Login   *web.Login
}

// pageSilence is how long after its page has been closed the console gives the camera back to visitors.
const pageSilence = 5 * time.Second

// Console serves one counter, whose run loop calls the methods in this file.
type Console struct {
	settings Settings
	shelf    *site.Shelf
	gifts    site.Gifts
	tasks    sync.WaitGroup
	stop     func()
	reading  sync.Mutex // It is held while a file is read.

	changes, frames web.Changes

	mu       sync.Mutex
	health   health
	setup    setup
	answer   *sentence.Sentence
	watchers int // of the video
	picture  []byte
	pageSeen time.Time
	run      *run
	filming  *filming
	edits    int // It goes up when something changes that the phrasebook's hash does not tell.
}

// New returns a console that nobody is looking at yet.
func New(settings Settings) *Console {
	c := &Console{settings: settings, shelf: settings.Shelf, gifts: site.Gifts(filepath.Join(settings.Folder, "gifts"))}
	c.loadSetup()
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	c.tasks.Go(func() { c.gifts.Sweep(ctx) })
	return c
}

// Close waits for any take to be saved.
func (c *Console) Close() {
	c.stop()
	c.tasks.Wait()
}

// update makes a change under the lock, and tells the pages.
func (c *Console) update(change func()) {
	c.mu.Lock()
	change()
	c.mu.Unlock()
	c.changes.Announce()
}

// try is update, for a change that may be refused.
func (c *Console) try(change func() error) (err error) {
	c.update(func() { err = change() })
	return err
}

// Wishes says what the operator wants of the counter.
func (c *Console) Wishes() counter.Wishes {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.pageSeen) > pageSilence {
		c.releaseCamera()
	}
	return counter.Wishes{
		Zone: c.setup.zone, Flipped: c.mirrored() != c.settings.Mirrored, SpeakerTrials: c.setup.speakerTrials,
		Teaching: c.hasCamera(), Filming: c.filming.recording(),
	}
}

func (c *Console) hasCamera() bool {
	return c.run.active() || c.filming.recording() || c.setup.hand.waiting()
}

// releaseCamera stops whatever has the camera, in a way that can be taken up again.
func (c *Console) releaseCamera() {
	if c.run.active() {
		c.run.phase = paused
	}
	if c.filming.recording() {
		c.filming.stop()
	}
	if c.setup.hand.waiting() {
		c.setup.hand = handTrial{}
	}
}

// See takes each tracked frame. It draws the frame only while somebody is watching.
func (c *Console) See(frame *video.Frame, b *body.Body) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.filming.recording():
		c.filming.shoot(frame)
	case c.run.active():
		c.record(b)
	case c.setup.hand.waiting():
		c.watchHands(b)
	}
	if c.hasCamera() {
		c.changes.Announce()
	}
	if c.watchers > 0 {
		c.picture, _ = frame.JPEG(video.Marks{Body: b}) // If that fails, no picture is sent.
		c.frames.Announce()
	}
}

// Answered shows the counter's last answer, until its visitor leaves.
func (c *Console) Answered(s sentence.Sentence) { c.update(func() { c.answer = &s }) }

// Given keeps a sign that a visitor has agreed to give, for review.
func (c *Console) Given(words site.Words, motion body.Motion, shake bool) {
	c.tasks.Go(func() {
		if err := c.gifts.Add(words, motion, shake); err != nil {
			slog.Warn("a sign that a visitor gave was not kept", "cause", err)
		}
		c.update(func() { c.edits++ })
	})
}
