// Package kiosk is the appliance's run loop: frames from a camera, sentences to the link, and
// the state to the LEDs.
package kiosk

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"math"
	"time"

	"bayan/device/camera"
	"bayan/device/governor"
	"bayan/device/link"
	"bayan/device/panel"
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

const (
	// notice is how long the LEDs ask for a sign again, or show that a sentence was not spoken.
	notice = 3 * time.Second
	// greeting is the longest wait for a display before the first frame. A sentence made before
	// its heartbeat is heard cannot be spoken.
	greeting = 2 * time.Second
)

// Kiosk is one counter.
type Kiosk struct {
	Counter    string
	Broker     link.Settings
	Phrasebook string // its hash
	Source     camera.Source
	Nets       *vision.Nets
	Recogniser *pipeline.Recogniser
	Panel      *panel.Panel
	// Answered, if set, is given each answer. Nothing else lets a sentence out but the link.
	Answered func(sentence.Sentence)

	link     *link.Counter
	tracker  *track.Tracker
	governor *governor.Governor
	meter    meter
	fault    error     // the camera's
	again    time.Time // when a segment last went unanswered
}

// Run serves visitors until the context ends, or a file has been played and its sentences delivered.
func (k *Kiosk) Run(ctx context.Context) error {
	k.tracker, k.governor = track.New(k.Nets, track.Needed), governor.New()
	state := link.State{State: sentence.Empty, Phrasebook: k.Phrasebook}
	k.link = link.DialCounter(k.Broker, k.Counter, state, func(id, reason string) {
		slog.Warn("a sentence was not spoken", "id", id, "cause", reason)
		k.meter.unspoken()
	})
	defer k.link.Close()
	k.await(ctx, greeting, k.link.Heard)

	source := camera.Start(k.Source, k.tracker.Due)
	defer source.Close()
	k.meter.start()
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			err = k.review()
		case shot := <-source.Shots():
			switch {
			case shot.Err == nil:
				err = k.see(shot)
				source.Release(shot.Frame)
			case k.Source.Live:
				err = k.blind(shot.Err)
			default:
				return k.finish(ctx, shot.Err)
			}
		}
		if err != nil {
			return err
		}
		k.show()
	}
}

// see takes a frame through the recogniser.
func (k *Kiosk) see(shot camera.Shot) error {
	if k.fault != nil {
		slog.Info("the camera is back")
	}
	k.fault = nil
	now := shot.Frame.Time
	began := time.Now()
	b, err := k.tracker.Track(shot.Frame, now)
	if err != nil {
		return err
	}
	k.meter.tracked(shot.Count, time.Since(began))
	if k.Recogniser.State() == sentence.Signing {
		k.governor.Spent(time.Since(began))
	}
	if b.Present() {
		skeleton := link.Skeleton(&b)
		if k.Source.Caption != nil {
			skeleton.Caption = k.Source.Caption(now)
		}
		k.link.SendBody(skeleton)
	}
	return k.answer(k.Recogniser.Add(b))
}

// review, once in each period, suits the effort to the board and publishes the rates. A sign is
// read to its end by the networks that began it.
func (k *Kiosk) review() error {
	if !k.meter.due() || k.Recogniser.State() == sentence.Signing {
		return nil
	}
	step := k.governor.Review()
	k.link.SendStats(k.meter.report(step, k.governor.Celsius, k.Source.Live && k.fault == nil))
	k.tracker.Rate = step.Rate
	return k.Nets.SetLight(step.Light)
}

// blind notes the camera's fault, and ends any segment that it broke into.
func (k *Kiosk) blind(fault error) error {
	if k.fault == nil || k.fault.Error() != fault.Error() {
		slog.Error("the camera has failed", "cause", fault)
	}
	k.fault = fault
	return k.answer(k.Recogniser.Add(body.Body{Time: math.Inf(1)}))
}

// finish ends a file. The open segment of a damaged one may be half a sign, and is dropped.
func (k *Kiosk) finish(ctx context.Context, err error) error {
	if errors.Is(err, io.EOF) {
		err = k.answer(k.Recogniser.Flush())
	}
	k.await(ctx, link.Lifetime+time.Second, k.link.Settled)
	return err
}

func (k *Kiosk) answer(result *pipeline.Result, err error) error {
	if result == nil {
		return err
	}
	k.link.Say(result.Sentence, k.Source.Caption != nil)
	k.meter.answered(result.Outcome)
	k.again = time.Time{}
	if result.Outcome != sentence.Sure {
		k.again = time.Now()
	}
	if k.Answered != nil {
		k.Answered(result.Sentence)
	}
	return nil
}

// show brings the state topic and the LEDs up to date. The LEDs also show a failure to be heard,
// which the display is in no position to.
func (k *Kiosk) show() {
	state, reason := k.Recogniser.State(), ""
	if k.fault != nil {
		state, reason = sentence.Fault, k.fault.Error()
	}
	k.link.SetState(state, reason)
	switch {
	case k.fault != nil, !k.link.Heard(), k.meter.sinceUnspoken() < notice:
		state = sentence.Fault
	case state != sentence.Signing && time.Since(k.again) < notice:
		state = panel.Again
	}
	k.Panel.Show(state)
}

// await keeps the state shown until something is done, for a limited time.
func (k *Kiosk) await(ctx context.Context, limit time.Duration, done func() bool) {
	for end := time.Now().Add(limit); !done() && ctx.Err() == nil && time.Now().Before(end); {
		k.show()
		time.Sleep(10 * time.Millisecond)
	}
}
