// Package files replaces files in one step, so that a power cut or a full disk leaves the old one whole.
package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// Replace has a function fill a new file, and then puts that in the place of any old one. The old file's mode
// and owner are kept, and so is a symbolic link to it.
func Replace(path string, mode fs.FileMode, fill func(*os.File) error) error {
	path = Resolve(path)
	folder := filepath.Dir(path) // A rename is atomic only within one file system.
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(folder), renameio.WithPermissions(mode), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // It has nothing to do once the file is in place.
	MatchOwner(file.Name(), path)
	if err := fill(file.File); err != nil {
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	names, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer names.Close()
	return names.Sync() // A power cut could otherwise take the new name back.
}

// Resolve returns the file that a symbolic link leads to, or else the path itself.
func Resolve(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return target
}

// MatchOwner gives a file the owner of another, so that a command under sudo does not lock a service out of
// its own files. Only root may do so, and nobody else needs to.
func MatchOwner(path, other string) {
	info, err := os.Stat(other)
	if err != nil {
		return
	}
	owner := info.Sys().(*syscall.Stat_t)
	_ = os.Chown(path, int(owner.Uid), int(owner.Gid))
}

// Sweep deletes the new files that a kill kept Replace from finishing. Nothing may be replacing the file meanwhile.
func Sweep(path string) (err error) {
	folder, name := filepath.Split(Resolve(path))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // A folder that is not there has none.
	for _, entry := range entries {
		digits, found := strings.CutPrefix(entry.Name(), "."+name)
		if found && digits != "" && strings.Trim(digits, "0123456789") == "" {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// Write replaces a file that only its user may read, and makes its folder. It leaves alone a file that would
// not change, so that a box whose disk is full still starts.
func Write(path string, content []byte) error {
	old, err := os.ReadFile(path)
	if err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Replace(path, 0o600, func(file *os.File) error {
		MatchOwner(file.Name(), filepath.Dir(path))
		_, err := file.Write(content)
		return err
	})
}

// WriteJSON is Write, for a value.
func WriteJSON(path string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return Write(path, content)
}

// ReadJSON is the reverse of WriteJSON. If there is no file, it leaves the value as it is.
func ReadJSON(path string, value any) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
