package video

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	"gocv.io/x/gocv"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

type photo struct {
	path string
	view View
	done bool
}

func (p *photo) Read(f *Frame) error {
	if p.done {
		return io.EOF
	}
	p.done = true
	data, err := os.ReadFile(p.path)
	if err != nil {
		return err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("not a photo: %w", err)
	}
	if err := checkSize(size.Width, size.Height); err != nil {
		return err
	}
	// OpenCV obeys the EXIF turn, but would paint the rest of a cut-off JPEG grey. Go says so.
	if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
		return fmt.Errorf("the photo is cut off or damaged: %w", err)
	}
	if gocv.IMDecodeIntoMat(data, gocv.IMReadColor, &f.pixels) != nil || f.pixels.Empty() {
		return errors.New("the photo cannot be decoded")
	}
	f.Time, f.View = 0, p.view
	return nil
}

func (*photo) Close() {}
