// Package speed times the recogniser on the machine at hand. Its input is the drawn signer, sent
// as JPEG pictures as a USB camera's are.
package speed

import (
	"bytes"
	"context"
	"errors"
	"image/jpeg"
	"slices"
	"time"

	"bayan/device/counter/governor"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Film is JPEG pictures, at body.Rate.
type Film [][]byte

// NewFilm draws a book's first few demonstration signs.
func NewFilm(book *phrasebook.Book) (film Film, err error) {
	const signs = 3
	signer := figure.New()
	demos := slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return !e.Demo })
	for _, e := range demos[:min(signs, len(demos))] {
		for _, posture := range figure.Perform(e.Guide) {
			var file bytes.Buffer
			err = errors.Join(err, jpeg.Encode(&file, signer.Draw(&posture), nil))
			film = append(film, file.Bytes())
		}
	}
	return film, err
}

// Trial is the cost of the frames in which the signer was signing. Others cost less.
type Trial struct {
	Step      governor.Step
	Networks  string
	Frames    int
	Total     time.Duration
	Decoding  time.Duration // of the pictures
	Reading   time.Duration // of words, while they are signed
	Stages    vision.Usages
	Signs     int
	Answering time.Duration // once the hands are at rest, and not in the total
}

// FPS is how many such frames the machine could take in a second.
func (t *Trial) FPS() float64 { return float64(t.Frames) / t.Total.Seconds() }

// KeepsUp leaves half as much time again for a real signer, whose hands are lost more often.
func (t *Trial) KeepsUp() bool { return t.FPS() >= 1.5*t.Step.Rate }

// Time plays the film as fast as it can, at one step of effort.
func (film Film) Time(ctx context.Context, nets *vision.Nets, model *recognise.Model, step governor.Step) (*Trial, error) {
	if err := nets.SetLight(step.Light); err != nil {
		return nil, err
	}
	trial := &Trial{Step: step, Networks: nets.String()}
	tracker, recogniser, frame := track.New(nets, track.Needed), recognise.New(model, segment.Defaults), video.NewFrame()
	defer frame.Close()
	tracker.Rate = step.Rate
	for i, picture := range film {
		at := float64(i) / body.Rate
		if !tracker.Due(at) || ctx.Err() != nil {
			continue
		}
		nets.Usage = trial.Stages
		began := time.Now()
		if err := frame.Decode(picture); err != nil {
			return nil, err
		}
		decoded := time.Now()
		b, err := tracker.Track(frame, at)
		if err != nil {
			return nil, err
		}
		tracked := time.Now()
		result, err := recogniser.Add(b)
		if err == nil {
			_, err = recogniser.Preview()
		}
		switch {
		case err != nil:
			return nil, err
		case result != nil:
			trial.Signs++
			trial.Answering += time.Since(tracked)
		case recogniser.State() == sentence.Signing:
			trial.Frames, trial.Stages = trial.Frames+1, nets.Usage
			trial.Total += time.Since(began)
			trial.Decoding += decoded.Sub(began)
			trial.Reading += time.Since(tracked)
		}
	}
	if trial.Signs == 0 && ctx.Err() == nil {
		return nil, errors.New("the drawn signer was not followed: run `bayan doctor`")
	}
	return trial, ctx.Err()
}
