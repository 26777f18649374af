package video

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"

	"gocv.io/x/gocv"
)

// end tells the end of a whole file from that of a cut-off one, which OpenCV reports alike.
// The count of frames in a file of variable rate is a guess, but the length that it gives holds.
func (c *clip) end() error {
	if c.frames == 0 {
		return errors.New("the video holds no frame that can be decoded")
	}
	const slack = 0.2 // seconds: the sound may run a little longer than the pictures
	promised := c.capture.Get(gocv.VideoCaptureFrameCount)
	length := promised * c.period
	if c.time+2*c.period+slack >= length || float64(c.frames) >= promised || c.trimmed(promised) || wholeMatroska(c.path) {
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

// wholeMatroska reports whether a file is an .mkv or .webm of the size that it declares. The
// length that such a file gives is that of its longest track, which may be its sound.
func wholeMatroska(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, 128)
	_, _ = file.Read(head) // a short file matches nothing below
	size, _ := file.Seek(0, io.SeekEnd)
	const magic, segment = "\x1a\x45\xdf\xa3", "\x18\x53\x80\x67"
	_, rest, _ := bytes.Cut(head, []byte(segment))
	if !bytes.HasPrefix(head, []byte(magic)) || len(rest) <= 8 {
		return false
	}
	width := bits.LeadingZeros8(rest[0]) + 1 // of the size, whose first set bit is only a marker
	declared := int64(rest[0] & (0xff >> width))
	for _, b := range rest[1:width] {
		declared = declared<<8 | int64(b)
	}
	return int64(len(head)-len(rest)+width)+declared == size
}
