package video

import (
	"cmp"
	"errors"
	"strings"

	"gocv.io/x/gocv"
)

// Properties of a capture that gocv has no names for.
const (
	pixelAspectAbove, pixelAspectBelow = 40, 41
	rotationTag, rotateAutomatically   = 48, 49
)

// clip reads a video file.
type clip struct {
	path      string
	capture   *gocv.VideoCapture
	view      View
	period    float64 // the mean time between frames
	frames    int     // read so far
	time, gap float64 // of the last one, and since the one before
}

func openClip(path string, view View) (Reader, error) {
	capture, err := openCapture(path)
	if err != nil {
		return nil, err
	}
	capture.Set(rotateAutomatically, 0)
	turn := int(capture.Get(rotationTag))
	if strings.HasPrefix(Version(), "4.6.") { // this release alone counts it anticlockwise
		turn = 360 - turn
	}
	view.Rotate = (view.Rotate + turn) % 360
	if above, below := capture.Get(pixelAspectAbove), capture.Get(pixelAspectBelow); above > 0 && below > 0 {
		view.pixelAspect = above / below
	}
	c := &clip{path: path, capture: capture, view: view, period: 1 / max(capture.Get(gocv.VideoCaptureFPS), 1)}
	if err := checkSize(int(capture.Get(gocv.VideoCaptureFrameWidth)), int(capture.Get(gocv.VideoCaptureFrameHeight))); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *clip) Next() (float64, error) {
	// gocv does not say whether it grabbed a frame, but OpenCV counts them.
	if c.capture.Grab(1) != nil || int(c.capture.Get(gocv.VideoCapturePosFrames)) == c.frames {
		return 0, c.end()
	}
	stamp := c.capture.Get(gocv.VideoCapturePosMsec) / 1000
	if c.frames > 0 && stamp <= c.time { // the frames that the decoder held back come with no stamp
		stamp = c.time + cmp.Or(c.gap, c.period)
	}
	if c.frames > 0 {
		c.gap = stamp - c.time
	}
	c.frames, c.time = c.frames+1, stamp
	return stamp, nil
}

func (c *clip) Read(f *Frame) error {
	if !c.capture.Retrieve(&f.pixels) || !f.filled() {
		return errors.New("a frame cannot be decoded")
	}
	f.Time, f.View = c.time, c.view
	return nil
}

func (c *clip) Close() { _ = c.capture.Close() }
