package video

import (
	"errors"
	"fmt"
	"io"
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
	path    string
	capture *gocv.VideoCapture
	view    View
	period  float64 // the mean time between frames
	frames  int     // read so far
	time    float64 // of the last one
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

func (c *clip) Read(f *Frame) error {
	if !c.capture.Read(&f.pixels) || f.pixels.Empty() {
		return c.end()
	}
	stamp := c.capture.Get(gocv.VideoCapturePosMsec) / 1000
	if c.frames > 0 && stamp <= c.time { // the frames that the decoder held back come with no stamp
		stamp = c.time + c.period
	}
	c.frames, c.time = c.frames+1, stamp
	f.Time, f.View = stamp, c.view
	return nil
}

// end tells the end of a whole file from that of a cut-off one, which OpenCV reports alike.
// The count of frames in a file of variable rate is a guess, but the length that it gives holds.
func (c *clip) end() error {
	if c.frames == 0 {
		return errors.New("the video holds no frame that can be decoded")
	}
	const slack = 0.2 // seconds: the sound may run a little longer than the pictures
	promised := c.capture.Get(gocv.VideoCaptureFrameCount)
	length := promised * c.period
	if c.time+2*c.period+slack >= length || float64(c.frames) >= promised || c.trimmed(promised) {
		return io.EOF
	}
	return fmt.Errorf("the video is cut off or damaged: it stops at %.1f s of %.1f s", c.time+c.period, length)
}

// trimmed reports whether all the promised frames are in the file, though not all were shown:
// that is how a phone or an editor trims a clip without encoding it again.
func (c *clip) trimmed(promised float64) bool {
	capture, err := openCapture(c.path)
	if err != nil {
		return false
	}
	defer capture.Close()
	packet := gocv.NewMat()
	defer packet.Close()
	const undecoded = -1
	capture.Set(gocv.VideoCaptureFormat, undecoded)
	for capture.Read(&packet) {
		promised--
	}
	return promised <= 0
}

func (c *clip) Close() { _ = c.capture.Close() }
