package display

import (
	"context"
	"fmt"
	"slices"
	"time"

	"bayan/device/link"
	"bayan/internal/monitor"
	"bayan/pipeline/conversation"
)

// Report tells a site's monitoring what the staff's screen shows of faults.
func (d *Display) Report(r *monitor.Report) {
	trouble := d.Speaker.Trouble()
	r.Part("speaker", trouble == nil, fmt.Sprint(trouble))
	r.Part("broker", d.connected(), "the broker is not reached")
	if talk := d.talk.view(); talk != nil {
		r.Part("transcription", talk.Trouble == "", "the "+talk.Trouble+" does not work")
	}
	for _, c := range d.counters {
		var heard bool
		var spoken, failed int
		c.with(func(desk *conversation.Desk) {
			heard, spoken, failed = desk.State() != conversation.Offline, c.spoken, c.failed
		})
		r.Part("counter "+c.name, heard, "it is not heard")
		r.Add("speech_total", "Sentences, by whether they were spoken.", float64(spoken), "counter", c.name, "result", "spoken")
		r.Add("speech_total", "Sentences, by whether they were spoken.", float64(failed), "counter", c.name, "result", "failed")
	}
}

// Watch calls alive each second for as long as the screens can be drawn and speech moves on.
func (d *Display) Watch(ctx context.Context, alive func()) {
	for {
		d.staffView() // which takes the locks that a hung screen would hold
		if !slices.ContainsFunc(d.counters, func(c *counter) bool { return c.link.Stuck() }) {
			alive()
		}
		select {
		case <-time.After(link.Heartbeat):
		case <-ctx.Done():
			return
		}
	}
}

func (d *Display) connected() bool {
	return !slices.ContainsFunc(d.counters, func(c *counter) bool { return !c.link.Connected() })
}
