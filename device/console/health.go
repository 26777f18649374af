package console

import (
	"fmt"
	"time"

	"bayan/device/link"
	"bayan/internal/monitor"
	"bayan/pipeline/sentence"
)

// health is what the run loop last said of itself.
type health struct {
	link.State
	Stats   link.Stats `json:"stats"`
	Display bool       `json:"display"`
	at      time.Time
}

// Status shows the counter's health.
func (c *Console) Status(state link.State, stats link.Stats, display bool) {
	c.update(func() {
		c.health = health{state, stats, display, time.Now()}
		if state.State == sentence.Empty {
			c.answer = nil
		}
	})
}

// Report gives it to a site's monitoring.
func (c *Console) Report(r *monitor.Report) {
	_, err := c.shelf.Current()
	c.mu.Lock()
	h := c.health
	c.mu.Unlock()
	r.Part("loop", time.Since(h.at) < link.Silence, "the run loop makes no progress")
	r.Part("camera", h.State.State != sentence.Fault, h.Reason)
	r.Part("display", h.Display, "no display is heard")
	r.Part("phrasebook", err == nil, fmt.Sprint(err))
	r.Add("counter_info", "The counter, its phrasebook's hash and its effort.", 1, "counter", c.settings.Counter, "phrasebook", h.Phrasebook, "effort", h.Stats.Effort)
	r.Add("camera_fps", "Frames a second that the camera sends.", h.Stats.CameraFPS)
	r.Add("tracked_fps", "Frames a second that are tracked.", h.Stats.TrackedFPS)
	r.Add("frame_seconds", "The mean time to track a frame.", h.Stats.FrameMS/1000)
	r.Add("temperature_celsius", "The board's temperature, or zero without a sensor.", h.Stats.Celsius)
	r.Add("unspoken_total", "Sure sentences that are not known to have been spoken.", float64(h.Stats.Unspoken))
	c.reportFigures(r)
	for _, outcome := range []sentence.Outcome{sentence.Sure, sentence.Unsure, sentence.Unknown} {
		r.Add("segments_total", "Segments, by their outcome.", float64(h.Stats.Outcomes[outcome]), "outcome", string(outcome))
	}
}
