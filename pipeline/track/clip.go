package track

import (
	"context"
	"errors"
	"io"

	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// Clip tracks a clip from a fresh start, passes on each body, and closes the clip.
func Clip(ctx context.Context, nets *vision.Nets, reader video.Reader, scope Scope, each func(body.Body)) error {
	defer reader.Close()
	frame := video.NewFrame()
	defer frame.Close()
	tracker := New(nets, scope)
	for ctx.Err() == nil {
		time, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !tracker.Due(time) {
			continue
		}
		if err := reader.Read(frame); err != nil {
			return err
		}
		b, err := tracker.Track(frame, time)
		if err != nil {
			return err
		}
		each(b)
	}
	return ctx.Err()
}
