package recognise

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"bayan/models/body"
	"bayan/pipeline/sentence"
	"bayan/pipeline/video"
)

// Caption is a state and the last answer, in the ASCII that an overlay can show.
func Caption(state sentence.State, last *sentence.Sentence) string {
	if last == nil || len(last.Candidates) == 0 {
		return string(state)
	}
	name := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, last.Entry+" "+last.English)
	return strings.Join(strings.Fields(fmt.Sprintf("%s | %s %.2f %s", state, last.Outcome, last.Confidence, name)), " ")
}

// Overlay writes a clip again with the bodies and the results that were found in it, and closes it.
// A result is shown from the start of its sign.
func Overlay(ctx context.Context, clip video.Reader, bodies []body.Body, results []Result, path string) error {
	defer clip.Close()
	frame, writer := video.NewFrame(), video.Writer{Path: path}
	defer frame.Close()
	defer writer.Close()
	for ctx.Err() == nil {
		time, err := clip.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		for len(bodies) > 1 && bodies[1].Time-time < time-bodies[0].Time {
			bodies = bodies[1:]
		}
		for len(results) > 1 && results[1].Start <= time {
			results = results[1:]
		}
		state, last := sentence.Empty, (*sentence.Sentence)(nil)
		if bodies[0].Present() {
			state = sentence.Ready
		}
		if len(results) > 0 && results[0].Start <= time {
			if last = &results[0].Sentence; time <= results[0].End {
				state = sentence.Signing
			}
		}
		if err == nil {
			err = clip.Read(frame)
		}
		if err == nil {
			err = writer.Write(frame, video.Marks{Body: &bodies[0], Caption: Caption(state, last)})
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
