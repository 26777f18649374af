package video

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

type photo struct {
	path string
	view View
	done bool
}

func (p *photo) Next() (float64, error) {
	if p.done {
		return 0, io.EOF
	}
	p.done = true
	return 0, nil
}

func (p *photo) Read(f *Frame) error {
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
	// OpenCV would paint the rest of a cut-off JPEG grey. Go says so.
	if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
		return fmt.Errorf("the photo is cut off or damaged: %w", err)
	}
	f.Time, f.View = 0, p.view
	return f.Decode(data)
}

func (*photo) Close() {}
