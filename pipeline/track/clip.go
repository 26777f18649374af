package track

import (
	"context"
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

// Clip tracks a clip from a fresh start, passes on each body, and closes the clip.
func Clip(ctx context.Context, nets *vision.Nets, reader video.Reader, frames Frames, each func(body.Body)) error {
	defer reader.Close()
	frame := video.NewFrame()
	defer frame.Close()
	tracker := New(nets)
	for ctx.Err() == nil {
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
	return ctx.Err()
}
