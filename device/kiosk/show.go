package kiosk

import (
	"time"

	"bayan/device/link"
	"bayan/device/panel"
	"bayan/models/phrasebook"
	"bayan/pipeline/compose"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

// show brings the state, the visit and the LEDs up to date. The LEDs also show a failure to be
// heard, which the display is in no position to.
func (k *Kiosk) show() {
	state := k.state()
	k.link.SetState(state)
	k.Console.Status(state, k.stats, k.link.Heard())
	k.showVisit()
	switch {
	case k.fault != nil, !k.link.Heard(), k.meter.sinceUnspoken() < notice:
		state.State = sentence.Fault
	case state.State != sentence.Signing && !k.paused && time.Since(k.again) < notice:
		state.State = panel.Again
	}
	if k.Panel.Show(state.State); k.Alive != nil {
		k.Alive()
	}
}

func (k *Kiosk) state() link.State {
	state := link.State{State: k.recogniser.State(), Phrasebook: k.book.Hash, Keep: k.Keep}
	switch {
	case k.fault != nil:
		state.State, state.Reason = sentence.Fault, k.fault.Error()
	case k.teaching:
		state.State, state.Reason, state.Hint = sentence.Paused, "a lesson has the camera", k.framing.hint
	case k.paused:
		state.State = sentence.Paused
	default:
		state.Hint = k.framing.hint
	}
	if k.tracker.Zone != track.Everywhere {
		state.Zone = k.tracker.Zone
	}
	return state
}

func (k *Kiosk) showVisit() {
	v := &k.visit
	message := link.Visit{
		ID: v.id, Words: texts(v.Line().Entries()), Refined: k.refiner.of(v.words()), Waits: v.Waits(), Shake: v.Shaken(),
		Letters: texts(v.Spelling), Spelling: compose.Spelled(v.Spelling), Failures: v.failures, Called: !v.called.IsZero(),
	}
	for _, e := range v.Choices() {
		message.Choices = append(message.Choices, describe(e))
	}
	for _, e := range k.offers() {
		message.Offers = append(message.Offers, describe(e))
	}
	if k.recogniser.State() == sentence.Signing && !v.reaching && !v.isCovered() {
		for _, word := range v.preview {
			if word.Outcome != sentence.Sure {
				word.Text = compose.Gap
			}
			message.Preview = append(message.Preview, word.Text)
		}
	}
	k.link.SetVisit(message)
}

func texts(entries []*phrasebook.Entry) (texts []string) {
	for _, e := range entries {
		if e == nil {
			e = &phrasebook.Entry{Text: compose.Gap}
		}
		texts = append(texts, e.Text)
	}
	return texts
}

func describe(e *phrasebook.Entry) link.Entry {
	return link.Entry{
		ID: e.ID, Kind: string(e.Kind), Text: e.Text, English: e.English, Speech: e.Speech,
		Guide: len(e.Guide) > 0, Recording: e.Recording != nil,
	}
}
