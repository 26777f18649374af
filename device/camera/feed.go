package camera

import (
	"bytes"
	"errors"
	"fmt"
	"image/jpeg"
	"sync"
	"time"

	"bayan/pipeline/video"
)

// mostFed is the pixels in a frame of a feed.
const mostFed = 1920 * 1080

// Feed is a camera that sends its own frames, each as a JPEG file. Only the newest waits.
type Feed struct {
	view   video.View
	frames chan stamped

	mu    sync.Mutex
	heard time.Time
	stamp int64
}

type stamped struct {
	file  []byte
	stamp int64
}

// NewFeed returns one that has had no frame.
func NewFeed(view video.View) *Feed {
	return &Feed{view: view, frames: make(chan stamped, 1), heard: time.Now()}
}

// Send offers a frame, stamped in milliseconds by its sender's clock. One that was overtaken on
// its way is dropped, unless the stream had stalled and that clock may have been set back.
func (f *Feed) Send(file []byte, stamp int64) error {
	size, err := jpeg.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return errors.New("a frame must be a JPEG file")
	}
	if size.Width*size.Height > mostFed {
		return fmt.Errorf("the frame is %dx%d, and the limit is 1920x1080", size.Width, size.Height)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if stamp < f.stamp && time.Since(f.heard) < stall {
		return nil
	}
	f.heard, f.stamp = time.Now(), stamp
	select {
	case <-f.frames:
	default:
	}
	f.frames <- stamped{file, stamp}
	return nil
}

// Idle is how long it is since the last frame.
func (f *Feed) Idle() time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	return time.Since(f.heard)
}

// Source returns the feed as a live source.
func (f *Feed) Source(name string) Source {
	return Source{Name: name, Live: true, Stamped: true, Open: func() (video.Reader, error) { return &fed{Feed: f}, nil }}
}

type fed struct {
	*Feed
	last stamped
}

func (f *fed) Next() (float64, error) {
	select {
	case f.last = <-f.frames:
		return float64(f.last.stamp) / 1000, nil
	case <-time.After(stall):
		return 0, errors.New("it stopped sending pictures")
	}
}

func (f *fed) Read(frame *video.Frame) error {
	frame.View = f.view
	return frame.Decode(f.last.file)
}

func (*fed) Close() {}
