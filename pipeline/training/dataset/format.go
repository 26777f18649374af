package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"bayan/internal/table"
	"bayan/internal/textfile"
)

// Format is what a dataset.toml says, since the files of a data set cannot.
type Format struct {
	Mirrored bool    `toml:"mirrored"` // the pictures are flipped, as a selfie is
	FPS      float64 `toml:"fps"`      // of landmark arrays
	Aspect   float64 `toml:"aspect"`   // of the pictures that landmark arrays came from
	Language string  `toml:"language"` // the sign language
	Encoding string  `toml:"encoding"` // of tables that are not Unicode, such as windows-1256
}

// defaultFPS is the commonest rate of a camera.
const defaultFPS = 30

// FormatOf reads the dataset.toml of a folder, or of the data set that the folder is in.
func FormatOf(dir string) (Format, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Format{}, err
	}
	const deepest = 4 // <signer>/<signer>/<split>/<label>, as KArSL has it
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
	if _, err := htmlindex.Get(cmp.Or(f.Encoding, "utf-8")); err != nil {
		return fmt.Errorf("encoding is %q, and must be a name such as windows-1256", f.Encoding)
	}
	return nil
}

// Over returns the format with what it leaves unsaid taken from another.
func (f Format) Over(base Format) Format {
	return Format{
		f.Mirrored || base.Mirrored, cmp.Or(f.FPS, base.FPS), cmp.Or(f.Aspect, base.Aspect),
		cmp.Or(f.Language, base.Language), cmp.Or(f.Encoding, base.Encoding),
	}
}

// table reads one of the data set's tables.
func (f Format) table(path string, isHeader func([]string) bool) (header []string, rows [][]string, err error) {
	in, err := htmlindex.Get(f.Encoding)
	if err != nil {
		in = encoding.Nop
	}
	header, rows, err = table.Read(path, in, isHeader)
	if errors.Is(err, textfile.ErrEncoding) {
		err = fmt.Errorf(`%w, or name it in dataset.toml (Excel's plain CSV on Arabic Windows is encoding = "windows-1256")`, err)
	}
	return header, rows, err
}
