// Package console is the operator's page: the camera with its landmarks, the counter's health and
// zone, and the lessons that teach its phrasebook.
package console

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"time"

	"bayan/internal/files"
	"bayan/internal/web"
	"bayan/models/body"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Settings are the counter's.
type Settings struct {
	Counter, Networks string
	Segment           segment.Settings
	Zone              track.Zone // unless ZoneFile holds another
	ZoneFile          string
	Fleet             bool // there are hubs to share takes with
}

// Console serves one counter. It is the kiosk's Console.
type Console struct {
	settings Settings
	shelf    *site.Shelf
	tasks    sync.WaitGroup
	reading  sync.Mutex // a dropped file

	changes, frames web.Changes

	mu       sync.Mutex
	health   health
	zone     track.Zone
	answer   *sentence.Sentence
	watchers int // of the video
	picture  []byte
	opened   time.Time // when a page was last known to be
	lesson   *lesson
	filming  *filming
	busy     bool   // with a change to the phrasebook
	failure  string // of the last job
}

// New returns a console that nobody is looking at yet.
func New(settings Settings, shelf *site.Shelf) *Console {
	c := &Console{settings: settings, shelf: shelf, zone: settings.Zone}
	var zone track.Zone
	switch file, err := os.ReadFile(settings.ZoneFile); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil || json.Unmarshal(file, &zone) != nil || !zone.Valid():
		slog.Error("the console's zone cannot be read, and that of the settings is used", "file", settings.ZoneFile)
	default:
		c.zone = zone
	}
	return c
}

// Close drops any lesson that has not been saved.
func (c *Console) Close() {
	c.tasks.Wait()
	c.update(c.endLesson)
}

func (c *Console) update(change func()) {
	c.mu.Lock()
	change()
	c.mu.Unlock()
	c.changes.Announce()
}

// Zone returns where the signer must be.
func (c *Console) Zone() track.Zone {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.zone
}

// setZone goes back to the settings' zone for none.
func (c *Console) setZone(zone *track.Zone) error {
	if zone == nil {
		c.update(func() { c.zone = c.settings.Zone })
		return os.RemoveAll(c.settings.ZoneFile)
	}
	if !zone.Valid() {
		return errors.New("the zone's left must be before its right, and its top above its bottom")
	}
	file, _ := json.Marshal(zone) // four numbers
	if err := files.Write(c.settings.ZoneFile, file); err != nil {
		return err
	}
	c.update(func() { c.zone = *zone })
	return nil
}

// See takes each tracked frame. It draws the frame only while somebody is watching.
func (c *Console) See(frame *video.Frame, b *body.Body) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state := c.health.State.State
	if c.recording() {
		c.shoot(frame)
		c.changes.Announce()
	}
	if c.inLesson() {
		c.follow(b)
		state = c.lesson.segmenter.State()
	}
	if c.watchers > 0 {
		c.picture, _ = frame.JPEG(video.Marks{Body: b, Zone: c.health.Zone, Caption: recognise.Caption(state, c.answer)}) // or none is sent
		c.frames.Announce()
	}
}

// Answered shows the counter's last answer, until its visitor leaves.
func (c *Console) Answered(s sentence.Sentence) { c.update(func() { c.answer = &s }) }
