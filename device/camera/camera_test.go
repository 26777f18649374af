package camera

import (
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/video"
)

// flaky is a camera that fails as drivers do, which no real one here can be made to.
type flaky struct {
	fault  atomic.Value
	unplug chan struct{}
	count  atomic.Uint32
}

func (f *flaky) Next() (float64, error) {
	time.Sleep(time.Second / 30)
	switch f.fault.Load() {
	case "blocks":
		<-f.unplug
		return 0, errors.New("too late")
	case "errs":
		return 0, errors.New("no such device")
	case "repeats":
	default:
		f.count.Add(1)
	}
	return 0, nil
}

func (f *flaky) Read(frame *video.Frame) error {
	return frame.SetImage(&image.RGBA{Pix: []byte{byte(f.count.Load()), 1, 1, 1}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
}

func always(float64) bool { return true }

func (*flaky) Close() {}

func (f *flaky) start() *Camera {
	return Start(Source{Name: "flaky", Live: true, Open: func() (video.Reader, error) { return f, nil }}, always)
}

// next returns the next frame's shot, or the next failure's.
func next(c *Camera, failure bool) Shot {
	for shot := range c.Shots() {
		c.Release(shot.Frame)
		if (shot.Err != nil) == failure {
			return shot
		}
	}
	return Shot{}
}

func TestAFaultShowsWithinTwoSecondsAndMends(t *testing.T) {
	for fault, want := range map[string]string{"blocks": "stopped sending", "repeats": "frozen", "errs": "no such device"} {
		synctest.Test(t, func(t *testing.T) { // on a simulated clock
			f := &flaky{unplug: make(chan struct{})}
			c := f.start()
			next(c, false)
			f.fault.Store(fault)
			began := time.Now()
			if err := next(c, true).Err; time.Since(began) > 2*time.Second || !strings.Contains(err.Error(), want) {
				t.Errorf("a camera that %s gave %q after %v", fault, err, time.Since(began))
			}
			if shot := <-c.Shots(); shot.Err == nil {
				t.Errorf("a camera that still %s gave a frame", fault)
			}
			f.fault.Store("")
			next(c, false)
			f.fault.Store(fault)
			time.Sleep(time.Second)
			c.Close() // which must not wait for the read
			close(f.unplug)
			time.Sleep(time.Second)
		})
	}
}

func TestAStreamMayRepeatAStillSceneUntilItsNextKeyFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, stream := new(flaky), rig.Must(Find(Settings{Source: "rtsp://camera"}, nil))
		stream.Open = func() (video.Reader, error) { return f, nil }
		c := Start(stream, always)
		next(c, false)
		f.fault.Store("repeats")
		began := time.Now()
		if err := next(c, true).Err; time.Since(began) < keyFramePeriod || !strings.Contains(err.Error(), "frozen") {
			t.Errorf("it gave %q after %v", err, time.Since(began))
		}
		c.Close()
		time.Sleep(time.Second)
	})
}

func TestASlowReaderGetsTheNewestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := new(flaky).start()
		for range 5 {
			time.Sleep(time.Second)
			shot := <-c.Shots()
			if age := time.Since(c.began).Seconds() - shot.Frame.Time; age > 0.04 {
				t.Errorf("the frame is %.2f s old", age)
			}
			c.Release(shot.Frame)
		}
		c.Close()
		time.Sleep(time.Second)
	})
}

func TestACameraIsFoundUnderANewNumber(t *testing.T) {
	root := rig.Must(filepath.EvalSymlinks(t.TempDir()))
	link := root + "/v4l/by-id/usb-camera-video-index0"
	rig.Check(os.MkdirAll(filepath.Dir(link), 0o700))
	named, auto := &device{root: root, name: root + "/video0"}, &device{root: root, name: "auto"}
	for _, number := range []string{"/video0", "/video2"} {
		rig.Check(os.Symlink(rig.Write(root+number, nil), link))
		for _, d := range []*device{named, auto} {
			if path, err := d.find(); path != root+number {
				t.Errorf("%s: found %q, %v", d.name, path, err)
			}
		}
		if _, err := named.open(video.Mode{Codec: "MJPG"}, video.View{}); err == nil || !strings.Contains(err.Error(), "not a camera") {
			t.Error(err)
		}
		rig.Check(errors.Join(os.Remove(link), os.Remove(root+number)))
		if _, err := auto.find(); err == nil {
			t.Error("found a camera that is unplugged")
		}
	}
}

func TestAStreamIsReconnected(t *testing.T) {
	var shade atomic.Uint32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "multipart/x-mixed-replace;boundary=frame")
		for r.Context().Err() == nil {
			picture := image.NewGray(image.Rect(0, 0, 64, 48))
			picture.Pix[0] = byte(40 * shade.Add(1))
			fmt.Fprint(w, "--frame\r\nContent-Type: image/jpeg\r\n\r\n")
			_ = jpeg.Encode(w, picture, nil)
			fmt.Fprint(w, "\r\n")
			time.Sleep(5 * time.Millisecond)
		}
	}))
	defer server.Close()
	c := Start(rig.Must(Find(Settings{Source: strings.Replace(server.URL, "//", "//user:secret@", 1)}, nil)), always)
	defer c.Close()
	first := next(c, false)
	server.CloseClientConnections()
	if err := next(c, true).Err; strings.Contains(err.Error(), "secret") {
		t.Errorf("the error shows the password: %v", err)
	}
	if again := next(c, false); again.Count <= first.Count {
		t.Error("no frame came after the cut")
	}
}

func TestTheDemonstrationLoopsWithItsCaptions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		entries := rig.Demos()[:2]
		source := rig.Must(Find(Settings{Source: "demo"}, &phrasebook.Book{Entries: entries}))
		reader, frame, at, began := rig.Must(source.Open()), video.NewFrame(), 0.0, time.Now()
		defer frame.Close()
		for _, want := range []string{entries[0].Text, entries[1].Text, "ليست إشارة · not a sign", entries[0].Text} {
			if got := source.Caption(at); got != want {
				t.Fatalf("at %.1f s the caption is %s", at, got)
			}
			for source.Caption(at) == want {
				at = rig.Must(reader.Next())
			}
			rig.Check(reader.Read(frame))
		}
		if lag := time.Since(began).Seconds() - at; lag < -0.01 || lag > 0.01 {
			t.Errorf("the demonstration is %.2f s from real time", lag)
		}
	})
}

func TestAFileEnds(t *testing.T) {
	c := Start(rig.Must(Find(Settings{Source: rig.FFmpeg(t, "a.mp4", "-f", "lavfi", "-i", "color=d=0.3")}, nil)), always)
	defer c.Close()
	if err := next(c, true).Err; !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}
