package cameras

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"bayan/device/camera"
	"bayan/hub/store"
	"bayan/internal/files"
	"bayan/internal/problem"
	"bayan/models/vision"
	"bayan/pipeline/site"
	"bayan/pipeline/video"
)

const (
	// A camera is leased to one hub, or its sentences would be spoken twice. That hub renews the
	// lease, and stops at the fence if it cannot. The rest allows for hubs' clocks to differ.
	renewal, fence, lease = 3 * time.Second, 10 * time.Second, 15 * time.Second
	// linger is how long a page's camera keeps its place without sending a frame.
	linger = 10 * time.Second
)

// The reasons for which a camera is not served here.
var (
	ErrFull      = problem.New("this hub is full: it serves as many cameras as hub.cameras allows")
	ErrElsewhere = problem.New("another hub serves this camera")
	ErrStream    = errors.New("this camera's frames come from its own address")
)

// station is a camera that this hub serves.
type station struct {
	store.Camera
	feed *camera.Feed // It is nil for a stream.
	stop func()

	// ready closes once the camera has been claimed and stocked, or has failed to be. The rest is set by then.
	ready   chan struct{}
	failure error
	fence   *time.Timer
	renewed time.Time
	shelf   *site.Shelf
	serial  int64 // of the order that its phrasebook is from
}

// Start serves a camera, if there is room and no other hub has it.
func (c *Cameras) Start(ctx context.Context, cam store.Camera) error {
	_, err := c.stationOf(ctx, cam)
	return err
}

// Send gives a page's camera its next frame.
func (c *Cameras) Send(ctx context.Context, cam store.Camera, frame []byte, stamp int64) (refusal, failure error) {
	if cam.URL != "" {
		return ErrStream, nil
	}
	s, err := c.stationOf(ctx, cam)
	if err != nil {
		return nil, err
	}
	if s.feed == nil {
		return ErrStream, nil
	}
	return s.feed.Send(frame, stamp), nil
}

// stationOf starts one if need be. Only its own callers wait while a camera is claimed.
func (c *Cameras) stationOf(ctx context.Context, cam store.Camera) (*station, error) {
	s := c.reserve(cam)
	if s == nil {
		return nil, ErrFull
	}
	select {
	case <-s.ready:
		return s, s.failure
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Cameras) reserve(cam store.Camera) *station {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.stations[cam.ID]; s != nil || len(c.stations) >= c.Capacity {
		return s
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &station{Camera: cam, stop: stop, ready: make(chan struct{})}
	if cam.URL == "" {
		s.feed = camera.NewFeed(video.View{Rotate: cam.Rotate, Mirrored: cam.Mirrored})
	}
	started := c.Chores.Go(func(hub context.Context) {
		defer context.AfterFunc(hub, stop)()
		c.serve(ctx, s)
	})
	if !started {
		stop()
		return nil
	}
	c.stations[cam.ID] = s
	return s
}

// serve runs a station from its claim to its release.
func (c *Cameras) serve(ctx context.Context, s *station) {
	s.failure = c.claim(ctx, s)
	if s.failure == nil {
		close(s.ready)
		if err := c.run(ctx, s); err != nil && ctx.Err() == nil {
			slog.Error("a camera has stopped", "camera", s.ID, "cause", err)
			select { // It is not tried again at once.
			case <-time.After(renewal):
			case <-ctx.Done():
			}
		}
	} else {
		defer close(s.ready)
	}
	s.stop()
	releasing, cancel := context.WithTimeout(context.Background(), renewal)
	defer cancel()
	_ = c.Store.Release(releasing, s.ID, c.Hub) // If that fails, the lease runs out.
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.stations, s.ID)
}

func (c *Cameras) claim(ctx context.Context, s *station) error {
	ctx, cancel := context.WithTimeout(ctx, fence)
	defer cancel()
	s.renewed = time.Now()
	err := c.Store.Claim(ctx, s.ID, c.Hub, lease)
	if errors.Is(err, store.ErrMissing) {
		return ErrElsewhere
	}
	if err != nil {
		return err
	}
	s.fence = time.AfterFunc(fence-time.Since(s.renewed), s.stop)
	s.shelf = &site.Shelf{Path: filepath.Join(c.Folder, fmt.Sprintf("%.8x.bayan", sha256.Sum256([]byte(s.ID))))}
	if err := os.RemoveAll(s.shelf.Path); err != nil { // A shelf with no file holds the starter.
		return err
	}
	return c.stock(ctx, s)
}

// stock gives a station the phrasebook that it has been ordered to have. The file is kept as it is, whatever
// its format, so that the camera reports the hash that was rolled out.
func (c *Cameras) stock(ctx context.Context, s *station) error {
	order := c.Releases.OrderFor(s.Group, s.ID)
	if order.Serial <= s.serial {
		return nil
	}
	file, err := c.Releases.File(ctx, order)
	if err == nil {
		err = files.Write(s.shelf.Path, file)
	}
	if err == nil {
		s.serial = order.Serial
	}
	return err
}

// run is what `bayan run` does, without the LEDs and the console.
func (c *Cameras) run(ctx context.Context, s *station) (err error) {
	counter := c.NewCounter()
	counter.Name, counter.Remote, counter.Shelf = s.ID, true, s.shelf
	if s.feed != nil {
		counter.Source = s.feed.Source("camera " + s.ID)
	} else {
		counter.Source, err = camera.Find(camera.Settings{Source: s.URL, Rotate: s.Rotate, Mirrored: s.Mirrored}, nil)
	}
	if err != nil {
		return err
	}
	counter.Nets, err = vision.Load(vision.Options{})
	if err != nil {
		return err
	}
	defer counter.Nets.Close()
	return counter.Run(ctx)
}

// maintain stops a station whose camera has changed or gone quiet, and keeps up any other's lease and phrasebook.
func (c *Cameras) maintain(ctx context.Context, s *station, now store.Camera) error {
	select {
	case <-s.ready:
	default:
		return nil
	}
	now.Token, now.Hub = s.Token, s.Hub
	if s.failure != nil || now != s.Camera || s.feed != nil && s.feed.Idle() > linger {
		s.stop()
		return nil
	}
	began := time.Now()
	if began.Sub(s.renewed) >= renewal {
		err := c.Store.Claim(ctx, s.ID, c.Hub, lease)
		if errors.Is(err, store.ErrMissing) {
			s.stop()
			return nil
		}
		if err != nil {
			return err
		}
		s.renewed = began
		s.fence.Reset(fence - time.Since(began))
	}
	return c.stock(ctx, s)
}
