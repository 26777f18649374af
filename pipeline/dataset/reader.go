package dataset

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Reader gives the bodies in videos, photos and landmark arrays. It serves one goroutine, and
// loads the landmark networks only if it needs them.
type Reader struct {
	Frames track.Frames
	nets   *vision.Nets
}

// IsArray judges by the file's name.
func IsArray(path string) bool { return strings.EqualFold(filepath.Ext(path), ".npy") }

// Read passes on each body in a file, the right way round.
func (r *Reader) Read(ctx context.Context, path string, format Format, each func(body.Body)) (err error) {
	if IsArray(path) {
		return readArray(path, format, each)
	}
	if r.nets == nil {
		if r.nets, err = vision.Load(); err != nil {
			return err
		}
	}
	clip, err := video.Open(path, video.View{Mirrored: format.Mirrored})
	if err != nil {
		return err
	}
	return track.Clip(ctx, r.nets, clip, r.Frames, each)
}

// Close frees the networks.
func (r *Reader) Close() {
	if r.nets != nil {
		r.nets.Close()
	}
}

func readArray(path string, format Format, each func(body.Body)) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	bodies, err := body.ReadArray(file, cmp.Or(format.FPS, defaultFPS), format.Aspect)
	for _, b := range bodies {
		if format.Mirrored {
			b = b.Mirror()
		}
		each(b)
	}
	return err
}
