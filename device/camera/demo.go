package camera

import (
	"errors"
	"io"
	"slices"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/video"
)

// demoFPS is a camera's rate. Only the frames that are tracked are drawn.
const demoFPS = 30

// demo is the drawn signer, going round the entries that it was checked to get right.
func demo(book *phrasebook.Book) (Source, error) {
	const reading = 2 * body.Rate // postures of rest, in which to read the sentence
	var round body.Motion
	var captions []string
	for _, e := range book.Entries {
		if !e.Demo || len(e.Guide) == 0 {
			continue
		}
		round = append(round, figure.Perform(e.Guide)...)
		round = append(round, slices.Repeat(round[len(round)-1:], reading)...)
		captions = append(captions, slices.Repeat([]string{e.Text}, len(round)-len(captions))...)
	}
	if round == nil {
		return Source{}, errors.New("the phrasebook has no entry that the drawn signer is known to get right")
	}
	source := inRealTime("the drawn signer", func() (video.Reader, error) {
		return &loop{Reader: video.Drawn(round, demoFPS), round: round}, nil
	})
	source.Caption = func(time float64) string { return captions[int(time*body.Rate+0.5)%len(captions)] }
	return source, nil
}

// loop plays a round of the drawn signer for ever, on one clock.
type loop struct {
	video.Reader
	round  body.Motion
	played float64
}

func (l *loop) Next() (float64, error) {
	time, err := l.Reader.Next()
	if errors.Is(err, io.EOF) {
		l.Close()
		l.Reader, l.played = video.Drawn(l.round, demoFPS), l.played+float64(len(l.round))/body.Rate
		time, err = l.Reader.Next()
	}
	return l.played + time, err
}
