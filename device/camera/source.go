package camera

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strconv"
	"strings"
	"time"

	"bayan/models/phrasebook"
	"bayan/pipeline/video"
)

// keyFramePeriod is the longest that is allowed for. H.264 repeats a still scene exactly until its next key frame.
const keyFramePeriod = 20 * time.Second

// Settings say which source to read, and how.
type Settings struct {
	Source             string // "auto", "demo", a device, a stream's URL or a file
	Width, Height, FPS int
	Rotate             int
	Mirrored           bool
}

// Source is somewhere that frames come from.
type Source struct {
	Name string // fit for a log
	Open func() (video.Reader, error)
	// Live is set for a camera, which is opened again when it fails, and whose frames are timed
	// as they arrive, unless Stamped is set: its reader then gives the time at which each was taken, or zero.
	Live, Stamped bool
	// Repeats is how long its picture may stay exactly the same without being frozen.
	Repeats time.Duration
	// Caption is set for the drawn signer. It says what is being signed at a time.
	Caption func(time float64) string
}

// Find returns the source that the settings name. The book is for the drawn signer.
func Find(s Settings, book *phrasebook.Book) (Source, error) {
	view := video.View{Rotate: s.Rotate, Mirrored: s.Mirrored}
	if _, err := strconv.ParseUint(s.Source, 10, 8); err == nil {
		s.Source = "/dev/video" + s.Source
	}
	switch {
	case s.Source == "demo":
		return demo(book), nil
	case s.Source == "auto" || strings.HasPrefix(s.Source, "/dev/") && !video.IsVideo(s.Source):
		// Left to itself, a driver picks raw YUYV, of which USB carries only a few frames a second.
		d := &device{root: "/dev", name: s.Source}
		mode := video.Mode{Width: s.Width, Height: s.Height, FPS: s.FPS, Codec: "MJPG"}
		return live("camera "+s.Source, func() (*video.Live, error) { return d.open(mode, view) }), nil
	case strings.Contains(s.Source, "://"):
		u, err := url.Parse(s.Source)
		if err != nil || u.Host == "" {
			return Source{}, errors.New("the source is not a valid URL")
		}
		stream := live("camera "+u.Scheme+"://"+u.Host, func() (*video.Live, error) { return video.OpenStream(s.Source, view) })
		stream.Repeats = keyFramePeriod
		return stream, nil
	}
	open := func() (video.Reader, error) { return video.Open(s.Source, view) }
	clip, err := open()
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", s.Source, err)
	}
	clip.Close()
	return inRealTime(s.Source, open), nil
}

func live(name string, open func() (*video.Live, error)) Source {
	return Source{Name: name, Live: true, Open: func() (video.Reader, error) {
		reader, err := open()
		if err != nil {
			return nil, err
		}
		slog.Info("opened "+name, "granted", reader.Mode())
		return reader, nil
	}}
}

func inRealTime(name string, open func() (video.Reader, error)) Source {
	return Source{Name: name, Open: func() (video.Reader, error) {
		reader, err := open()
		return &paced{Reader: reader}, err
	}}
}

// paced holds each frame that is read from a recording back until its time.
type paced struct {
	video.Reader
	zero time.Time
	at   time.Duration
}

func (p *paced) Next() (float64, error) {
	seconds, err := p.Reader.Next()
	if p.at = time.Duration(seconds * float64(time.Second)); p.zero.IsZero() {
		p.zero = time.Now().Add(-p.at)
	}
	return seconds, err
}

func (p *paced) Read(f *video.Frame) error {
	defer func() { time.Sleep(time.Until(p.zero.Add(p.at))) }()
	return p.Reader.Read(f)
}
