package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"bayan/models/phrasebook"
)

// A card can damage a file that was written whole, so a shelf keeps a second copy.
func (s *Shelf) spare() string { return filepath.Join(s.history(), "spare") }

// copySpare leaves none rather than an outdated one, if the disk is full.
func (s *Shelf) copySpare() {
	file, err := os.ReadFile(s.Path)
	if err == nil {
		_, err = phrasebook.Decode(file)
	}
	if err != nil {
		return
	}
	err = errors.Join(os.MkdirAll(s.history(), 0o700), renameio.WriteFile(s.spare(), file, 0o600, renameio.WithTempDir(s.history())))
	if err != nil {
		_ = os.Remove(s.spare())
	}
}

// Mend puts the spare copy, or else the last earlier version that opens, in place of a damaged
// file, which it sets aside. It needs no room on the disk. Its error says what was wrong, and
// what was done.
func (s *Shelf) Mend() error {
	_, damage := s.Current()
	if damage == nil || errors.Is(damage, phrasebook.ErrNewer) || errors.Is(damage, fs.ErrPermission) {
		return nil
	}
	for _, version := range slices.Backward(append(s.Versions(Earlier), s.spare())) {
		if _, err := Open(version); err != nil {
			continue
		}
		return errors.Join(fmt.Errorf("%w; %s takes its place", damage, version), s.locked(func() error {
			aside := filepath.Join(s.history(), "damaged")
			// A link, so that there is no moment with no file, in which a power cut would leave the starter.
			_ = os.Remove(aside)
			_ = os.Link(s.Path, aside) // keeping it is a courtesy
			return os.Rename(version, s.Path)
		}))
	}
	return nil
}
