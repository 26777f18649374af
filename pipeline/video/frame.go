// Package video decodes pictures, with OpenCV, and cuts regions out of them.
package video

import (
	"cmp"
	"errors"
	"hash/crc32"
	"image"

	"gocv.io/x/gocv"
)

// View says how stored pixels differ from what somebody facing the signer sees.
type View struct {
	Rotate   int  // degrees clockwise that stand the picture upright: 0, 90, 180 or 270
	Mirrored bool // the upright picture is flipped, as a selfie is

	pixelAspect float64 // 0 where pixels are square
}

// Frame is a picture and its time. It is never turned or flipped as a whole: its View is
// applied to each region as that is cut out. A frame can be filled again and again.
type Frame struct {
	Time float64 // seconds, on the source's own clock
	View View

	pixels        gocv.Mat
	bgr           []byte // its memory
	width, height int
}

// NewFrame returns an empty frame, which holds native memory until it is closed.
func NewFrame() *Frame { return &Frame{pixels: gocv.NewMat()} }

// Close frees the frame.
func (f *Frame) Close() { _ = f.pixels.Close() } // never fails

// filled notes what OpenCV has put into the frame, and reports whether that is a picture.
func (f *Frame) filled() bool {
	f.bgr, _ = f.pixels.DataPtrUint8() // an empty frame has none
	f.width, f.height = f.pixels.Cols(), f.pixels.Rows()
	return min(f.width, f.height) >= 2 && len(f.bgr) == 3*f.width*f.height
}

// SetImage fills the frame from an image drawn in Go.
func (f *Frame) SetImage(img *image.RGBA) error {
	rgba, err := gocv.NewMatFromBytes(img.Rect.Dy(), img.Rect.Dx(), gocv.MatTypeCV8UC4, img.Pix)
	if err != nil {
		return err
	}
	defer rgba.Close()
	defer f.filled()
	return gocv.CvtColor(rgba, &f.pixels, gocv.ColorRGBAToBGR)
}

// Decode fills the frame from a picture file's bytes, and obeys its EXIF turn.
func (f *Frame) Decode(file []byte) error {
	if gocv.IMDecodeIntoMat(file, gocv.IMReadColor, &f.pixels) != nil || !f.filled() {
		return errors.New("the picture cannot be decoded")
	}
	return nil
}

// Checksum is equal for two frames of a real camera only when it has frozen.
func (f *Frame) Checksum() uint32 { return crc32.ChecksumIEEE(f.bgr) }

// Aspect is the upright picture's width over its height.
func (f *Frame) Aspect() float32 {
	aspect := float32(cmp.Or(f.View.pixelAspect, 1)) * float32(f.width) / float32(f.height)
	if f.View.Rotate%180 != 0 {
		return 1 / aspect
	}
	return aspect
}
