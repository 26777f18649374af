// Package video decodes pictures and cuts regions out of them, with OpenCV.
package video

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"

	"gocv.io/x/gocv"

	"bayan/models/body"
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

	pixels, patch, warp gocv.Mat
}

// NewFrame returns an empty frame, which holds native memory until it is closed.
func NewFrame() *Frame {
	return &Frame{pixels: gocv.NewMat(), patch: gocv.NewMat(), warp: gocv.NewMatWithSize(2, 3, gocv.MatTypeCV64F)}
}

// Close frees the frame.
func (f *Frame) Close() {
	for _, mat := range []*gocv.Mat{&f.pixels, &f.patch, &f.warp} {
		_ = mat.Close() // never fails
	}
}

// SetImage fills the frame from an image drawn in Go.
func (f *Frame) SetImage(img *image.RGBA) error {
	rgba, err := gocv.NewMatFromBytes(img.Rect.Dy(), img.Rect.Dx(), gocv.MatTypeCV8UC4, img.Pix)
	if err != nil {
		return err
	}
	defer rgba.Close()
	return gocv.CvtColor(rgba, &f.pixels, gocv.ColorRGBAToBGR)
}

// Checksum is equal for two frames of a real camera only when it has frozen.
func (f *Frame) Checksum() uint32 {
	pixels, _ := f.pixels.DataPtrUint8() // an empty frame has none
	return crc32.ChecksumIEEE(pixels)
}

// Aspect is the upright picture's width over its height.
func (f *Frame) Aspect() float32 {
	aspect := float32(cmp.Or(f.View.pixelAspect, 1)) * float32(f.pixels.Cols()) / float32(f.pixels.Rows())
	if f.View.Rotate%180 != 0 {
		return 1 / aspect
	}
	return aspect
}

// stored returns where in the stored pixels a point of the upright picture is.
func (f *Frame) stored(p body.Point) body.Point {
	p = body.Point{X: p.X/f.Aspect() - 0.5, Y: p.Y - 0.5}
	if f.View.Mirrored {
		p.X = -p.X
	}
	p = p.Turn(-float32(f.View.Rotate) * math.Pi / 180)
	// OpenCV puts whole numbers at the centres of pixels.
	return body.Point{X: (p.X+0.5)*float32(f.pixels.Cols()) - 0.5, Y: (p.Y+0.5)*float32(f.pixels.Rows()) - 0.5}
}

// Crop fills a square tensor with a region, as RGB from 0 to 1. Beyond the picture, its edge repeats.
func (f *Frame) Crop(region body.Region, side int, tensor []float32) error {
	corner := func(x, y float32) body.Point { return f.stored(region.Place(body.Point{X: x, Y: y})) }
	step := 1 / float32(side)
	across, down := corner(1, 0).Sub(corner(0, 0)).Scale(step), corner(0, 1).Sub(corner(0, 0)).Scale(step)
	first := corner(step/2, step/2)
	for i, v := range [6]float32{across.X, down.X, first.X, across.Y, down.Y, first.Y} {
		f.warp.SetDoubleAt(i/3, i%3, float64(v))
	}
	err := gocv.WarpAffineWithParams(f.pixels, &f.patch, f.warp, image.Pt(side, side),
		gocv.InterpolationLinear|gocv.WarpInverseMap, gocv.BorderReplicate, color.RGBA{})
	if err != nil {
		return fmt.Errorf("crop: %w", err)
	}
	bgr, err := f.patch.DataPtrUint8()
	for i := 0; i+2 < len(bgr); i += 3 {
		tensor[i], tensor[i+1], tensor[i+2] = levels[bgr[i+2]], levels[bgr[i+1]], levels[bgr[i]]
	}
	return err
}

var levels = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i) / 255
	}
	return table
}()
