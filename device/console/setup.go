package console

import (
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"bayan/internal/files"
	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/pipeline/track"
)

// setup is what the steps of the first run have set, and the trial that is under way.
type setup struct {
	saved         savedSetup
	zone          track.Zone
	hand          handTrial
	speakerTrials int
}

type savedSetup struct {
	Done     bool  `json:"done"`
	Mirrored *bool `json:"mirrored,omitempty"`
}

func (c *Console) zoneFile() string { return filepath.Join(c.settings.Folder, "zone.json") }

func (c *Console) setupFile() string { return filepath.Join(c.settings.Folder, "setup.json") }

func (c *Console) loadSetup() {
	c.setup.zone = c.settings.Zone
	if err := files.ReadJSON(c.zoneFile(), &c.setup.zone); err != nil || !c.setup.zone.Valid() {
		slog.Error("the console's zone cannot be read, and that of the settings is used", "file", c.zoneFile())
		c.setup.zone = c.settings.Zone
	}
	if err := files.ReadJSON(c.setupFile(), &c.setup.saved); err != nil {
		slog.Error("the first run must be made again", "cause", err)
	}
}

func (c *Console) mirrored() bool {
	if c.setup.saved.Mirrored == nil {
		return c.settings.Mirrored
	}
	return *c.setup.saved.Mirrored
}

// setZone goes back to the settings' zone for none.
func (c *Console) setZone(r struct{ Zone *track.Zone }) (any, error) {
	if r.Zone == nil {
		c.update(func() { c.setup.zone = c.settings.Zone })
		return nil, os.RemoveAll(c.zoneFile())
	}
	if !r.Zone.Valid() {
		return nil, problem.New("the zone's left must be before its right, and its top above its bottom")
	}
	if err := files.WriteJSON(c.zoneFile(), r.Zone); err != nil {
		return nil, err
	}
	c.update(func() { c.setup.zone = *r.Zone })
	return nil, nil
}

func (c *Console) finishSetup(nothing) (any, error) {
	return nil, c.try(func() error {
		c.setup.saved.Done = true
		return files.WriteJSON(c.setupFile(), c.setup.saved)
	})
}

func (c *Console) trySpeaker(nothing) (any, error) {
	return nil, c.try(func() error {
		if !c.health.Display {
			return problem.New("the display unit, which has the speaker, is not connected")
		}
		c.setup.speakerTrials++
		return nil
	})
}

// handTrial learns whether the camera flips its picture, from somebody who has been asked to raise their right hand.
type handTrial struct {
	until  time.Time
	side   body.Side
	since  float64 // when that hand alone was first seen raised; zero while none is
	result string  // "right", or "flipped" if the setting had to be changed
}

func (h handTrial) waiting() bool { return h.result == "" && time.Now().Before(h.until) }

func (h handTrial) state() string {
	if h.waiting() {
		return "waiting"
	}
	return h.result
}

// follow takes the next body, and reports whether one hand alone has now been up for long enough.
func (h *handTrial) follow(b *body.Body) bool {
	const (
		raised, lowered = 0.2, 0.6 // shoulder widths below the shoulders
		steady          = 1.0      // seconds
	)
	relative := b.Relative()
	for _, side := range body.Sides {
		if !b.Present() || relative.Wrist(side).Y > raised || relative.Wrist(1-side).Y < lowered {
			continue
		}
		if h.since == 0 || h.side != side {
			h.side, h.since = side, b.Time
		}
		return b.Time-h.since >= steady
	}
	h.since = 0
	return false
}

func (c *Console) tryHand(nothing) (any, error) {
	return nil, c.try(func() error {
		if c.run.active() || c.filming.recording() {
			return errCameraBusy
		}
		c.setup.hand = handTrial{until: time.Now().Add(time.Minute)}
		return nil
	})
}

// watchHands takes the next body into the trial. The lock is held.
func (c *Console) watchHands(b *body.Body) {
	trial := &c.setup.hand
	if !trial.follow(b) {
		return
	}
	trial.result = "right"
	if trial.side == body.Right {
		return
	}
	trial.result = "flipped"
	c.setup.saved.Mirrored = new(!c.mirrored())
	z := c.setup.zone
	c.setup.zone = track.Zone{1 - z[2], z[1], 1 - z[0], z[3]} // It stays over the same part of the room.
	saved, zone := c.setup.saved, c.setup.zone
	c.tasks.Go(func() {
		err := files.WriteJSON(c.setupFile(), saved)
		if err == nil && zone != z {
			err = files.WriteJSON(c.zoneFile(), zone)
		}
		if err != nil {
			slog.Error("the camera's mirroring cannot be saved", "cause", err)
		}
	})
}
