package counter

import (
	"time"

	"bayan/device/link"
	"bayan/device/panel"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

// show brings the state, the visit and the LEDs up to date. The LEDs also show a failure to be
// heard, which the display is in no position to.
func (c *Counter) show() {
	state := c.state()
	c.link.SetState(state)
	c.Console.Status(state, c.stats, c.link.Heard())
	draft := c.visit.Draft()
	c.link.SetVisit(draft)
	c.unsure.follow(draft.ID)
	switch {
	case c.fault != nil, !c.link.Heard(), c.meter.sinceUnspoken() < notice:
		state.State = sentence.Fault
	case state.State != sentence.Signing && !c.visit.Paused() && time.Since(c.again) < notice:
		state.State = panel.Again
	}
	c.Panel.Show(state.State)
	if c.Alive != nil {
		c.Alive()
	}
}

func (c *Counter) state() link.State {
	state := link.State{State: c.recogniser.State(), Phrasebook: c.book.Hash, Keep: c.Visit.Keep, Call: c.visit.Call(), Remote: c.Remote}
	switch {
	case c.fault != nil:
		state.State, state.Reason = sentence.Fault, c.fault.Error()
	case c.wishes.Teaching:
		state.State, state.Reason, state.Hint = sentence.Paused, "a lesson has the camera", c.framing.hint
	case c.visit.Paused():
		state.State = sentence.Paused
	default:
		state.Hint = c.framing.hint
	}
	if c.tracker.Zone != track.Everywhere {
		state.Zone = c.tracker.Zone
	}
	return state
}
