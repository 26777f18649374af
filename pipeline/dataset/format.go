package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"bayan/pipeline/textfile"
)

// Format is what a dataset.toml says, since the files of a data set cannot.
type Format struct {
	Mirrored bool    `toml:"mirrored"` // the pictures are flipped, as a selfie is
	FPS      float64 `toml:"fps"`      // of landmark arrays
	Aspect   float64 `toml:"aspect"`   // of the pictures that landmark arrays came from
	Language string  `toml:"language"` // the sign language
}

// defaultFPS is the commonest rate of a camera.
const defaultFPS = 30

// FormatOf reads the dataset.toml of a folder, or of the data set that the folder is in.
func FormatOf(dir string) (Format, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Format{}, err
	}
	const deepest = 3 // <signer>/<split>/<label>
	for range deepest + 1 {
		var f Format
		path := filepath.Join(dir, "dataset.toml")
		if err := textfile.TOML(path, &f); errors.Is(err, fs.ErrNotExist) {
			dir = filepath.Dir(dir)
			continue
		} else if err != nil {
			return f, err
		}
		if err := f.Check(); err != nil {
			return f, fmt.Errorf("%s: %w", path, err)
		}
		return f, nil
	}
	return Format{}, nil
}

// Check refuses a rate or shape that no camera has.
func (f Format) Check() error {
	if f.FPS != 0 && !(f.FPS >= 1 && f.FPS <= 1000) {
		return fmt.Errorf("fps is %g, and must be from 1 to 1000", f.FPS)
	}
	if f.Aspect != 0 && !(f.Aspect >= 0.2 && f.Aspect <= 5) {
		return fmt.Errorf("aspect is %g, and must be width over height, from 0.2 to 5", f.Aspect)
	}
	return nil
}

// Over returns the format with what it leaves unsaid taken from another.
func (f Format) Over(base Format) Format {
	return Format{f.Mirrored || base.Mirrored, cmp.Or(f.FPS, base.FPS), cmp.Or(f.Aspect, base.Aspect), cmp.Or(f.Language, base.Language)}
}
