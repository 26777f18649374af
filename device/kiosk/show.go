package kiosk

import (
	"time"

	"bayan/device/link"
	"bayan/device/panel"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

// show brings the state, the visit and the LEDs up to date. The LEDs also show a failure to be
// heard, which the display is in no position to.
func (k *Kiosk) show() {
	state := k.state()
	k.link.SetState(state)
	k.Console.Status(state, k.stats, k.link.Heard())
	k.link.SetVisit(k.visit.Draft())
	switch {
	case k.fault != nil, !k.link.Heard(), k.meter.sinceUnspoken() < notice:
		state.State = sentence.Fault
	case state.State != sentence.Signing && !k.visit.Paused() && time.Since(k.again) < notice:
		state.State = panel.Again
	}
	if k.Panel.Show(state.State); k.Alive != nil {
		k.Alive()
	}
}

func (k *Kiosk) state() link.State {
	state := link.State{State: k.recogniser.State(), Phrasebook: k.book.Hash, Keep: k.Visit.Keep}
	switch {
	case k.fault != nil:
		state.State, state.Reason = sentence.Fault, k.fault.Error()
	case k.teaching:
		state.State, state.Reason, state.Hint = sentence.Paused, "a lesson has the camera", k.framing.hint
	case k.visit.Paused():
		state.State = sentence.Paused
	default:
		state.Hint = k.framing.hint
	}
	if k.tracker.Zone != track.Everywhere {
		state.Zone = k.tracker.Zone
	}
	return state
}
