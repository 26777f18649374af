// Package textfile reads the small files that people type: settings, and the text of tables.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"bayan/internal/problem"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the limit of a file, in bytes.
const MaxSize = 64 << 20

// ErrEncoding is for a file that is not Unicode. Short Arabic texts are too few to tell code pages apart by.
var ErrEncoding = problem.New(`the text is not Unicode: save it as UTF-8, which in Excel is "CSV UTF-8", or as "Unicode Text" or "Excel Workbook"`)

// Read returns a file as UTF-8. A byte-order mark says what it is in, or else the given encoding does.
func Read(path string, in encoding.Encoding) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(in.NewDecoder())), MaxSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > MaxSize:
		return nil, fmt.Errorf("%s: %w", path, problem.New("it is over %d MB", MaxSize>>20))
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("%s: %w", path, ErrEncoding)
	}
	return text, nil
}

// TOML reads a file over the defaults that are in v. A key that v lacks is refused by name.
func TOML(path string, v any) error {
	text, err := Read(path, encoding.Nop)
	if err != nil {
		return err
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(v)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var all []error
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			all = append(all, fmt.Errorf("%s:%d: unknown key %s", path, line, strings.Join(e.Key(), ".")))
		}
		return errors.Join(all...)
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("%s:%d: %w", path, line, keyed(bad))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// keyed names the key of an error, and not its value, which may be a password.
func keyed(e *toml.DecodeError) error {
	if len(e.Key()) == 0 {
		return e
	}
	cause, _, wrongType := strings.Cut(e.Error(), " into ") // the rest describes a Go struct
	if wrongType {
		cause = "the value has the wrong type: only texts go in quotes"
	}
	return fmt.Errorf("%s: %s", strings.Join(e.Key(), "."), cause)
}
