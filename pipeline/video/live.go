package video

import (
	"errors"
	"fmt"
	"time"

	"gocv.io/x/gocv"
)

// Mode is what a camera is asked for, or what it granted.
type Mode struct {
	Width, Height, FPS int
	Codec              string
}

func (m Mode) String() string {
	return fmt.Sprintf("%dx%d %s at %d fps", m.Width, m.Height, m.Codec, m.FPS)
}

// Live reads a camera or a stream. It leaves the frames' times to its caller. Next can block
// for a long time when the source is gone.
type Live struct {
	capture *gocv.VideoCapture
	view    View
}

// OpenDevice opens a V4L2 camera, and asks it for a mode.
func OpenDevice(path string, want Mode, view View) (*Live, error) {
	capture, err := gocv.VideoCaptureFileWithAPI(path, gocv.VideoCaptureV4L2)
	if err != nil {
		_ = capture.Close()
		return nil, errors.New("it is not a camera, or another program is using it")
	}
	// The codec goes first, since it decides which sizes and rates there are.
	capture.Set(gocv.VideoCaptureFOURCC, capture.ToCodec(want.Codec))
	capture.Set(gocv.VideoCaptureFrameWidth, float64(want.Width))
	capture.Set(gocv.VideoCaptureFrameHeight, float64(want.Height))
	capture.Set(gocv.VideoCaptureFPS, float64(want.FPS))
	return &Live{capture, view}, nil
}

// OpenStream opens an RTSP or HTTP stream.
func OpenStream(url string, view View) (*Live, error) {
	const openTimeout, readTimeout, milliseconds = 53, 54, 5000
	capture, err := gocv.VideoCaptureFileWithAPIParams(url, gocv.VideoCaptureFFmpeg,
		[]gocv.VideoCaptureProperties{openTimeout, milliseconds, readTimeout, milliseconds})
	if err != nil {
		_ = capture.Close()
		return nil, errors.New("no video comes from it") // gocv's error would show the URL's password
	}
	return &Live{capture, view}, nil
}

// Mode is what the source says that it sends.
func (l *Live) Mode() Mode {
	get := func(property gocv.VideoCaptureProperties) int { return int(l.capture.Get(property) + 0.5) }
	return Mode{get(gocv.VideoCaptureFrameWidth), get(gocv.VideoCaptureFrameHeight), get(gocv.VideoCaptureFPS), l.capture.CodecString()}
}

// Next waits for the next frame. That there is none shows only in Read, since gocv does not say.
func (l *Live) Next() (float64, error) {
	time.Sleep(time.Millisecond) // or a source that is gone would be asked in a tight loop
	return 0, l.capture.Grab(1)
}

// Read decodes the frame.
func (l *Live) Read(f *Frame) error {
	if !l.capture.Retrieve(&f.pixels) || !f.filled() {
		return errors.New("it stopped sending pictures")
	}
	f.View = l.view
	return nil
}

// Close must not be called during Next or Read.
func (l *Live) Close() { _ = l.capture.Close() }
