// Package counter is the appliance's run loop: frames from a camera, sentences to the link, touches
// from it, and the state to the LEDs.
package counter

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"bayan/device/camera"
	"bayan/device/counter/governor"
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
	"bayan/pipeline/usage"
)

const (
	// notice is how long the LEDs ask for a sign again, or show that a sentence was not spoken.
	notice = 3 * time.Second
	// greeting is the longest wait for a display before the first frame. A sentence made before
	// its heartbeat is heard cannot be spoken.
	greeting = 2 * time.Second
)

// Counter is one counter.
type Counter struct {
	Name    string
	Version string // of the program
	Remote  bool   // It is a camera that a hub serves.
	Broker  link.Settings
	Shelf   *site.Shelf
	Source  camera.Source
	Nets    *vision.Nets
	Segment segment.Settings
	Console Console
	Visit   conversation.Settings
	Refine  refine.Settings
	// Figures, if set, keeps the counts beyond this run.
	Figures *usage.Ledger

	Panel              *panel.Panel
	Interpreter, Pause <-chan bool // buttons
	// Answered, if set, is given each segment's answer. Nothing else lets a sentence out but the link.
	Answered func(sentence.Sentence)
	// Alive, if set, is called at each turn of the run loop, with or without a camera.
	Alive func()

	book       edition
	recogniser *recognise.Recogniser
	stats      link.Stats
	wishes     Wishes
	unsure     unsureSigns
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
func (c *Counter) Run(ctx context.Context) error {
	book, _ := c.Shelf.Current() // A damaged file gives an empty book, until a sound one takes its place.
	var err error
	c.book, err = newEdition(book)
	if err != nil {
		return err
	}
	defer func() { c.book.model.Close() }()
	c.recogniser = recognise.New(c.book.model, c.Segment)
	c.Figures = cmp.Or(c.Figures, usage.OpenLedger(""))
	c.began, c.tracker, c.governor = time.Now(), track.New(c.Nets, track.Needed), governor.New()
	c.wishes = c.Console.Wishes()
	c.tracker.Zone = c.wishes.Zone
	c.visit = conversation.NewVisit(c.Visit, conversation.CatalogOf(book), rand.Text())
	c.link = link.DialCounter(c.Broker, c.Name, c.state(), func(id, reason string) {
		slog.Warn("a sentence was not spoken", "id", id, "cause", reason)
		c.meter.unspoken()
	})
	defer c.link.Close()
	defer c.refiner.stop()

	var tasks sync.WaitGroup
	defer tasks.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	editions, hash := make(chan edition), book.Hash
	tasks.Go(func() { c.watchShelf(ctx, hash, editions) })
	tasks.Go(func() { c.keepFigures(ctx) })
	c.meter.start()
	c.await(ctx, greeting, c.link.Heard)

	source := camera.Start(c.Source, func(time float64) bool { return c.tracker.Due(time) || c.Console.Wishes().Filming })
	defer source.Close()
	c.meter.since = time.Now()
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			err = c.review()
		case e := <-editions:
			c.adopt(e)
		case r := <-c.link.Requests():
			c.serve(r)
		case pressed := <-c.Interpreter:
			if pressed {
				c.step(conversation.Touch{Kind: conversation.Interpreter, On: true})
			}
		case pressed := <-c.Pause:
			if pressed {
				c.step(conversation.Touch{Kind: conversation.Pause, On: !c.visit.Paused()})
			}
		case shot := <-source.Shots():
			switch {
			case shot.Err == nil:
				err = c.see(shot)
				source.Release(shot.Frame)
			case c.Source.Live:
				c.blind(shot.Err)
			default:
				return c.finish(ctx, shot.Err)
			}
		}
		if err != nil {
			return err
		}
		c.consult()
		c.watch(ctx)
		c.show()
	}
}

// see takes a frame through the recogniser.
func (c *Counter) see(shot camera.Shot) error {
	if c.fault != nil {
		slog.Info("the camera is back")
	}
	c.fault, c.meter.count, c.frameTime = nil, shot.Count, shot.Frame.Time
	shot.Frame.View.Mirrored = shot.Frame.View.Mirrored != c.wishes.Flipped
	if c.wishes.Filming {
		c.Console.See(shot.Frame, new(body.Body))
		return nil
	}
	if c.visit.Paused() && !c.wishes.Teaching {
		return nil
	}
	began, person := time.Now(), c.tracker.Person
	b, err := c.tracker.Track(shot.Frame, shot.Frame.Time)
	if err != nil {
		return err
	}
	c.meter.tracked(time.Since(began))
	if c.recogniser.State() == sentence.Signing {
		c.governor.Spent(time.Since(began))
	}
	c.framing.judge(shot.Frame, &b)
	c.Console.See(shot.Frame, &b)
	if c.wishes.Teaching {
		return nil
	}
	another := c.tracker.Person != person
	if same := c.posture.follow(&b, another); another && !same {
		c.step(conversation.Arrived{Unlike: c.tracker.Unlike})
	}
	if b.Present() {
		skeleton := link.Skeleton(&b)
		if c.Source.Caption != nil {
			skeleton.Caption = c.Source.Caption(b.Time)
		}
		c.link.SendBody(skeleton)
	}
	result, err := c.recogniser.Add(b)
	if err != nil {
		return err
	}
	c.answer(result)
	c.preview, err = c.recogniser.Preview()
	return err
}

// review, once in each period, suits the effort to the board and publishes the rates. A sign is
// read to its end by the networks that began it.
func (c *Counter) review() error {
	if !c.meter.due() || c.recogniser.State() == sentence.Signing {
		return nil
	}
	step := c.governor.Review()
	c.stats = c.meter.report(step, c.governor.Celsius, c.Source.Live && c.fault == nil)
	c.stats.Version, c.stats.NoDisplay = c.Version, !c.link.Heard()
	c.link.SendStats(c.stats)
	c.tracker.Rate = step.Rate
	return c.Nets.SetLight(step.Light)
}

// blind notes the camera's fault, and drops any segment that it broke into.
func (c *Counter) blind(fault error) {
	if c.fault == nil || c.fault.Error() != fault.Error() {
		slog.Error("the camera has failed", "cause", fault)
	}
	if c.recogniser.State() == sentence.Signing {
		c.answer(&recognise.Result{Sentence: sentence.Blank(sentence.Unknown, sentence.CameraFailed)})
	}
	c.fault = fault
	c.recogniser.Forget()
}

// finish ends a file. The open segment of a damaged one may be half a sign, and is dropped with its line.
func (c *Counter) finish(ctx context.Context, err error) error {
	if errors.Is(err, io.EOF) {
		var result *recognise.Result
		result, err = c.recogniser.Flush()
		c.answer(result)
		c.await(ctx, link.Lifetime, func() bool {
			refined := c.refiner.follow(ctx, c.Refine, c.visit.Words())
			c.step(refined)
			return !refined.Working
		})
		c.step(conversation.Finished{})
	}
	c.await(ctx, link.Lifetime+time.Second, c.link.Settled)
	return err
}

// await keeps the state shown and touches answered until something is done, for a limited time.
func (c *Counter) await(ctx context.Context, limit time.Duration, done func() bool) {
	for end := time.Now().Add(limit); !done() && ctx.Err() == nil && time.Now().Before(end); {
		c.show()
		select {
		case r := <-c.link.Requests():
			c.serve(r)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
