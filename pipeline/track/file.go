package track

import (
	"errors"
	"io"

	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// Frames says which of a file's frames to track.
type Frames bool

// The frames that recognition needs, or all of them.
const (
	Needed Frames = false
	All    Frames = true
)

// File tracks a video or photo from a fresh start, and passes on each body.
func File(nets *vision.Nets, path string, view video.View, frames Frames, each func(body.Body)) error {
	reader, err := video.Open(path, view)
	if err != nil {
		return err
	}
	defer reader.Close()
	frame := video.NewFrame()
	defer frame.Close()
	tracker := New(nets)
	for {
		if err := reader.Read(frame); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if frames == Needed && !tracker.Due(frame.Time) {
			continue
		}
		b, err := tracker.Track(frame, frame.Time)
		if err != nil {
			return err
		}
		each(b)
	}
}
