package video

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"gocv.io/x/gocv"

	"bayan/models/body"
)

// Marks are what is drawn over a frame.
type Marks struct {
	Body    *body.Body
	Zone    [4]float32 // left, top, right and bottom, as fractions; none if zero
	Caption string     // OpenCV has only ASCII letters
}

var (
	trunk   = [][]body.Side{{body.Wrist, body.Elbow, body.Shoulder, body.Shoulder + 1, body.Elbow + 1, body.Wrist + 1}, {body.Ear, body.Nose, body.Ear + 1}}
	white   = color.RGBA{255, 255, 255, 0}
	ofHands = [2]color.RGBA{{108, 200, 255, 0}, {255, 209, 102, 0}}
)

// upright passes on the frame the right way round, and at a height.
func (f *Frame) upright(height int, use func(gocv.Mat) error) (err error) {
	picture := gocv.NewMat()
	defer picture.Close()
	size := image.Pt(2*int(f.Aspect()*float32(height)/2+0.5), height) // codecs want even sizes
	if turn := f.View.Rotate / 90; turn%2 == 1 {
		size = image.Pt(size.Y, size.X)
	}
	err = gocv.Resize(f.pixels, &picture, size, 0, 0, gocv.InterpolationLinear)
	if f.View.Rotate != 0 {
		err = cmp.Or(err, gocv.Rotate(picture, &picture, gocv.RotateFlag(f.View.Rotate/90-1)))
	}
	if f.View.Mirrored {
		err = cmp.Or(err, gocv.Flip(picture, &picture, 1))
	}
	if err != nil {
		return err
	}
	return use(picture)
}

// overlay is upright, with marks.
func (f *Frame) overlay(marks Marks, height int, use func(gocv.Mat) error) error {
	return f.upright(height, func(picture gocv.Mat) error {
		if err := f.mark(picture, marks); err != nil {
			return err
		}
		return use(picture)
	})
}

func (f *Frame) mark(picture gocv.Mat, marks Marks) (err error) {
	height := picture.Rows()
	draw := func(more error) { err = cmp.Or(err, more) }
	at := func(p body.Point) image.Point { return image.Pt(int(p.X*float32(height)), int(p.Y*float32(height))) }
	line := func(from, to body.Point, colour color.RGBA) {
		draw(gocv.Line(&picture, at(from), at(to), colour, 1+height/300))
	}
	if z, aspect := marks.Zone, f.Aspect(); z != [4]float32{} {
		box := image.Rectangle{at(body.Point{X: z[0] * aspect, Y: z[1]}), at(body.Point{X: z[2] * aspect, Y: z[3]})}
		draw(gocv.Rectangle(&picture, box, color.RGBA{95, 211, 141, 0}, 2))
	}
	for _, s := range body.Sides {
		for i := 1; marks.Body.Present() && i < len(trunk[s]); i++ {
			line(marks.Body.Pose[trunk[s][i-1]], marks.Body.Pose[trunk[s][i]], white)
		}
		for hand, i := &marks.Body.Hands[s], 1; hand.Found() && i < body.HandPoints; i++ {
			line(hand[body.Parent(i)], hand[i], ofHands[s])
		}
	}
	if marks.Caption == "" {
		return err
	}
	draw(gocv.Rectangle(&picture, image.Rect(0, height-height/14, picture.Cols(), height), color.RGBA{16, 24, 32, 0}, -1))
	draw(gocv.PutText(&picture, marks.Caption, image.Pt(height/50, height-height/50), gocv.FontHersheySimplex, float64(height)/700, white, 1+height/600))
	return err
}

// JPEG returns the frame with its marks, small enough for a page.
func (f *Frame) JPEG(marks Marks) (jpeg []byte, err error) {
	err = f.overlay(marks, 480, encodeInto(&jpeg))
	return jpeg, err
}

// Portrait returns the frame as it is, at the size of an interpreter's film.
func (f *Frame) Portrait() (jpeg []byte, err error) {
	err = f.upright(360, encodeInto(&jpeg))
	return jpeg, err
}

func encodeInto(jpeg *[]byte) func(gocv.Mat) error {
	return func(picture gocv.Mat) error {
		file, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, picture, []int{gocv.IMWriteJpegQuality, 75})
		if err == nil {
			*jpeg = slices.Clone(file.GetBytes())
			file.Close()
		}
		return err
	}
}

// Writer writes frames with their marks to a video, or one frame to a photo.
type Writer struct {
	Path    string
	file    *gocv.VideoWriter
	zero    float64 // the first frame's time
	written int
}

// Write repeats or drops the frame as need be, to keep the video at a steady rate.
func (w *Writer) Write(f *Frame, marks Marks) error {
	return f.overlay(marks, min(max(f.height, 480), 1080)/2*2, func(picture gocv.Mat) error { return w.write(picture, f.Time) })
}

func (w *Writer) write(picture gocv.Mat, time float64) (err error) {
	const fps = 30
	if IsPhoto(w.Path) {
		if !gocv.IMWrite(w.Path, picture) {
			return errors.New(w.Path + " cannot be written")
		}
		return nil
	}
	if w.file == nil {
		if w.file, err = gocv.VideoWriterFileWithAPI(w.Path, gocv.VideoCaptureFFmpeg, "mp4v", fps, picture.Cols(), picture.Rows(), true); err != nil || !w.file.IsOpened() {
			return fmt.Errorf("%s cannot be written: it must be an .mp4, .mkv or .avi in a folder that exists", w.Path)
		}
		w.zero = time
	}
	for ; err == nil && float64(w.written)-0.5 <= (time-w.zero)*fps; w.written++ {
		err = w.file.Write(picture)
	}
	return err
}

// Close finishes the file.
func (w *Writer) Close() {
	if w.file != nil {
		_ = w.file.Close() // never fails
	}
}
