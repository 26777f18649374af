package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Reader gives the bodies in videos, photos and landmark arrays. It serves one goroutine, and
// loads the landmark networks only if it needs them.
type Reader struct {
	Scope track.Scope
	nets  *vision.Nets
}

// IsArray judges by the file's name.
func IsArray(path string) bool { return strings.EqualFold(filepath.Ext(path), ".npy") }

// Read passes on each body in a file, the right way round.
func (r *Reader) Read(ctx context.Context, path string, format Format, each func(body.Body)) (err error) {
	if IsArray(path) || frameFiles(path) != nil {
		return readArray(path, format, each)
	}
	if r.nets == nil {
		if r.nets, err = vision.Load(vision.Options{}); err != nil {
			return err
		}
	}
	clip, err := video.Open(path, video.View{Mirrored: format.Mirrored})
	if err != nil {
		return err
	}
	if video.IsPhoto(path) {
		return track.Photo(r.nets, clip, each)
	}
	return track.Clip(ctx, r.nets, clip, r.Scope, each)
}

// Close frees the networks.
func (r *Reader) Close() {
	if r.nets != nil {
		r.nets.Close()
	}
}

// readArray reads an array, or a folder with an array for each frame.
func readArray(path string, format Format, each func(body.Body)) error {
	files := frameFiles(path)
	if files == nil {
		files = []string{path}
	}
	var rows []body.Row
	for _, name := range files {
		if name == "" {
			rows = append(rows, body.Row{})
			continue
		}
		more, err := readRows(name)
		if err != nil && name != path {
			return fmt.Errorf("%s: %w", filepath.Base(name), err)
		} else if err != nil {
			return err
		}
		rows = append(rows, more...)
	}
	for _, b := range body.FromRows(rows, cmp.Or(format.FPS, defaultFPS), format.Aspect) {
		if format.Mirrored {
			b = b.Mirror()
		}
		each(b)
	}
	return nil
}

func readRows(path string) ([]body.Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	return body.ReadRows(file)
}

// frameFiles returns a folder's files by frame, if it is a take as MediaPipe tutorials save
// them: 0.npy, 1.npy and so on, with a bare row in each. A frame that is missing has no name.
func frameFiles(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // anything that is not a folder has none
	for _, entry := range entries {
		stem, isArray := strings.CutSuffix(entry.Name(), ".npy")
		if frame, err := strconv.ParseUint(stem, 10, 16); isArray && err == nil {
			files = append(files, make([]string, max(int(frame)+1-len(files), 0))...)
			files[frame] = filepath.Join(dir, entry.Name())
		}
	}
	if len(files) < 2 {
		return nil
	}
	last, err := os.Open(files[len(files)-1])
	if err != nil {
		return nil
	}
	defer last.Close()
	if !body.IsFrame(last) {
		return nil
	}
	return files
}
