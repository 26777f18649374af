// Package kiosk is the appliance's run loop: frames from a camera, sentences to the link, touches
// from it, and the state to the LEDs.
package kiosk

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"time"

	"bayan/device/camera"
	"bayan/device/governor"
	"bayan/device/link"
	"bayan/device/panel"
	"bayan/device/refine"
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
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
	Counter string
	Version string // of the program
	Broker  link.Settings
	Shelf   *site.Shelf
	Source  camera.Source
	Nets    *vision.Nets
	Segment segment.Settings
	Console Console
	Visit   conversation.Settings
	Refine  refine.Settings

	Panel              *panel.Panel
	Interpreter, Pause <-chan bool // buttons
	// Answered, if set, is given each segment's answer. Nothing else lets a sentence out but the link.
	Answered func(sentence.Sentence)
	// Alive, if set, is called at each turn of the run loop, with or without a camera.
	Alive func()

	book       edition
	recogniser *recognise.Recogniser
	stats      link.Stats
	teaching   bool
	link       *link.Counter
	tracker    *track.Tracker
	governor   *governor.Governor
	meter      meter
	framing    framing
	posture    posture
	frameTime  float64
	visit      *conversation.Visit
	preview    []sentence.Word
	refiner    refiner
	began      time.Time
	fault      error     // the camera's
	again      time.Time // when a segment last went unanswered
}

// Run serves visitors until the context ends, or a file has been played and its sentences delivered.
func (k *Kiosk) Run(ctx context.Context) error {
	book, err := k.Shelf.Current()
	if err != nil {
		return err
	}
	k.book, err = newEdition(book)
	if err != nil {
		return err
	}
	defer func() { k.book.model.Close() }()
	k.recogniser = recognise.New(k.book.model, k.Segment)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	editions := make(chan edition)
	go k.watchShelf(ctx, book, editions)

	k.began, k.tracker, k.governor = time.Now(), track.New(k.Nets, track.Needed), governor.New()
	k.tracker.Zone = k.Console.Zone()
	k.visit = conversation.NewVisit(k.Visit, conversation.CatalogOf(book), rand.Text())
	k.link = link.DialCounter(k.Broker, k.Counter, k.state(), func(id, reason string) {
		slog.Warn("a sentence was not spoken", "id", id, "cause", reason)
		k.meter.unspoken()
	})
	defer k.link.Close()
	defer k.refiner.stop()
	k.meter.start()
	k.await(ctx, greeting, k.link.Heard)

	source := camera.Start(k.Source, func(time float64) bool { return k.tracker.Due(time) || k.Console.Filming() })
	defer source.Close()
	k.meter.since = time.Now()
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			err = k.review()
		case e := <-editions:
			k.adopt(e)
		case r := <-k.link.Requests():
			k.serve(r)
		case pressed := <-k.Interpreter:
			if pressed {
				k.step(conversation.Touch{Kind: conversation.Interpreter, On: true})
			}
		case pressed := <-k.Pause:
			if pressed {
				k.step(conversation.Touch{Kind: conversation.Pause, On: !k.visit.Paused()})
			}
		case shot := <-source.Shots():
			switch {
			case shot.Err == nil:
				err = k.see(shot)
				source.Release(shot.Frame)
			case k.Source.Live:
				k.blind(shot.Err)
			default:
				return k.finish(ctx, shot.Err)
			}
		}
		if err != nil {
			return err
		}
		k.consult()
		k.watch(ctx)
		k.show()
	}
}

// see takes a frame through the recogniser.
func (k *Kiosk) see(shot camera.Shot) error {
	if k.fault != nil {
		slog.Info("the camera is back")
	}
	k.fault, k.meter.count, k.frameTime = nil, shot.Count, shot.Frame.Time
	if k.Console.Filming() {
		k.Console.See(shot.Frame, new(body.Body))
		return nil
	}
	if k.visit.Paused() && !k.teaching {
		return nil
	}
	began, person := time.Now(), k.tracker.Person
	b, err := k.tracker.Track(shot.Frame, shot.Frame.Time)
	if err != nil {
		return err
	}
	k.meter.tracked(time.Since(began))
	if k.recogniser.State() == sentence.Signing {
		k.governor.Spent(time.Since(began))
	}
	k.framing.judge(shot.Frame, &b)
	if k.Console.See(shot.Frame, &b); k.teaching {
		return nil
	}
	another := k.tracker.Person != person
	if same := k.posture.follow(&b, another); another && !same {
		k.step(conversation.Arrived{Unlike: k.tracker.Unlike})
	}
	if b.Present() {
		skeleton := link.Skeleton(&b)
		if k.Source.Caption != nil {
			skeleton.Caption = k.Source.Caption(b.Time)
		}
		k.link.SendBody(skeleton)
	}
	result, err := k.recogniser.Add(b)
	if err != nil {
		return err
	}
	k.answer(result)
	k.preview, err = k.recogniser.Preview()
	return err
}

// review, once in each period, suits the effort to the board and publishes the rates. A sign is
// read to its end by the networks that began it.
func (k *Kiosk) review() error {
	if !k.meter.due() || k.recogniser.State() == sentence.Signing {
		return nil
	}
	step := k.governor.Review()
	k.stats = k.meter.report(step, k.governor.Celsius, k.Source.Live && k.fault == nil)
	k.stats.Version = k.Version
	k.link.SendStats(k.stats)
	k.tracker.Rate = step.Rate
	return k.Nets.SetLight(step.Light)
}

// blind notes the camera's fault, and drops any segment that it broke into.
func (k *Kiosk) blind(fault error) {
	if k.fault == nil || k.fault.Error() != fault.Error() {
		slog.Error("the camera has failed", "cause", fault)
	}
	if k.recogniser.State() == sentence.Signing {
		k.answer(&recognise.Result{Sentence: sentence.Blank(sentence.Unknown, sentence.CameraFailed)})
	}
	k.fault = fault
	k.recogniser.Forget()
}

// finish ends a file. The open segment of a damaged one may be half a sign, and is dropped with its line.
func (k *Kiosk) finish(ctx context.Context, err error) error {
	if errors.Is(err, io.EOF) {
		var result *recognise.Result
		result, err = k.recogniser.Flush()
		k.answer(result)
		k.await(ctx, link.Lifetime, func() bool {
			refined := k.refiner.follow(ctx, k.Refine, k.visit.Words())
			k.step(refined)
			return !refined.Working
		})
		k.step(conversation.Finished{})
	}
	k.await(ctx, link.Lifetime+time.Second, k.link.Settled)
	return err
}

// await keeps the state shown and touches answered until something is done, for a limited time.
func (k *Kiosk) await(ctx context.Context, limit time.Duration, done func() bool) {
	for end := time.Now().Add(limit); !done() && ctx.Err() == nil && time.Now().Before(end); {
		k.show()
		select {
		case r := <-k.link.Requests():
			k.serve(r)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
