// Package camera delivers a source's newest frame, and brings a failed camera back.
package camera

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"bayan/pipeline/video"
)

// SlowFPS is the frames a second below which signs are missed.
const SlowFPS = 8

const (
	// stall is how long without a new picture is a fault.
	stall = 1500 * time.Millisecond
	// warming is how long a source may take over its first picture before it is opened afresh.
	warming = 10 * time.Second
	// retry is the wait before a failed camera is opened again.
	retry = 500 * time.Millisecond
	// mostStuck bounds the reads that were given up on and have yet to return.
	mostStuck = 4
)

// Shot is a frame, or why there is none. A file that has ended gives io.EOF.
type Shot struct {
	Frame *video.Frame
	Count int // of the frames that the source has sent, used or not
	Err   error
}

// Camera keeps only the newest frame, so a slow reader never falls behind.
type Camera struct {
	source Source
	due    func(time float64) bool
	shots  chan Shot
	spare  chan *video.Frame
	slots  chan struct{}
	count  atomic.Int64
	last   uint32    // the last picture's checksum, which outlives an opening
	moved  time.Time // when that last changed
	began  time.Time
	cancel func()
}

// Start begins reading a source. Only the frames that are due are decoded.
func Start(source Source, due func(time float64) bool) *Camera {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Camera{
		source: source, due: due, began: time.Now(), cancel: cancel,
		shots: make(chan Shot, 1), spare: make(chan *video.Frame, 4), slots: make(chan struct{}, mostStuck),
	}
	go c.run(ctx)
	return c
}

// Shots gives each frame until it is released. It closes when a source that is not live has ended.
func (c *Camera) Shots() <-chan Shot { return c.shots }

// Release hands a frame back.
func (c *Camera) Release(f *video.Frame) {
	if f == nil {
		return
	}
	select {
	case c.spare <- f:
	default:
		f.Close()
	}
}

// Close does not wait for a read that is stuck in a driver.
func (c *Camera) Close() {
	c.cancel()
	for shot := range c.shots {
		c.Release(shot.Frame)
	}
	for len(c.spare) > 0 {
		c.frame().Close()
	}
}

func (c *Camera) frame() *video.Frame {
	select {
	case f := <-c.spare:
		return f
	default:
		return video.NewFrame()
	}
}

func (c *Camera) run(ctx context.Context) {
	defer close(c.shots)
	for ctx.Err() == nil {
		err := c.watch(ctx)
		if !c.source.Live {
			select {
			case c.shots <- Shot{Err: err}: // after the last frame, not in its place
			case <-ctx.Done():
			}
			return
		}
		c.offer(Shot{Err: err})
		select {
		case <-time.After(retry):
		case <-ctx.Done():
		}
	}
}

// offer replaces the shot that is waiting, if one is.
func (c *Camera) offer(shot Shot) {
	select {
	case old := <-c.shots:
		c.Release(old.Frame)
	default:
	}
	c.shots <- shot
}

// watch passes on the frames of one opening of the source, until it fails or falls silent.
func (c *Camera) watch(ctx context.Context) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	reads := make(chan Shot)
	select {
	case c.slots <- struct{}{}:
		go c.read(ctx, reads)
	default:
		return c.fault(errors.New("its driver does not answer"))
	}

	silence := time.NewTimer(warming)
	defer silence.Stop()
	for cause := "it sends no pictures"; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-silence.C:
			if c.source.Live {
				return c.fault(errors.New(cause))
			}
		case shot := <-reads:
			if shot.Err != nil {
				return c.fault(shot.Err)
			}
			if c.source.Live {
				if c.isFrozen(shot.Frame) {
					cause = "its picture is frozen"
					c.Release(shot.Frame)
					continue
				}
				cause = "it stopped sending pictures"
			}
			c.offer(shot)
			silence.Reset(stall)
		}
	}
}

func (c *Camera) isFrozen(frame *video.Frame) bool {
	sum := frame.Checksum()
	if sum == c.last {
		return time.Since(c.moved) >= c.source.Repeats
	}
	c.last, c.moved = sum, time.Now()
	return false
}

func (c *Camera) fault(err error) error {
	if errors.Is(err, io.EOF) {
		return err
	}
	return fmt.Errorf("%s: %w", c.source.Name, err)
}

// read is the only goroutine that touches the source, since a call to it can block for ever.
func (c *Camera) read(ctx context.Context, reads chan<- Shot) {
	defer func() { <-c.slots }()
	var clock senderClock
	reader, err := c.source.Open()
	if err == nil {
		defer reader.Close()
	}
	for {
		shot := Shot{Err: err}
		if err == nil {
			shot = c.next(reader, &clock)
		}
		select {
		case reads <- shot:
			if shot.Err != nil {
				return
			}
		case <-ctx.Done():
			if shot.Frame != nil {
				shot.Frame.Close()
			}
			return
		}
	}
}

// next passes over frames until one is due.
func (c *Camera) next(reader video.Reader, clock *senderClock) Shot {
	for {
		at, err := reader.Next()
		if err != nil {
			return Shot{Err: err}
		}
		if c.source.Live {
			if !c.source.Stamped {
				at = 0
			}
			at = clock.timeOf(at, time.Since(c.began).Seconds())
		}
		if count := c.count.Add(1); c.due(at) {
			frame := c.frame()
			if err := reader.Read(frame); err != nil {
				frame.Close()
				return Shot{Err: err}
			}
			frame.Time = at
			return Shot{Frame: frame, Count: int(count)}
		}
	}
}
