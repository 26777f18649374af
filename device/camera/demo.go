package camera

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/video"
)

// demoFPS is a camera's rate. Only the frames that are tracked are drawn.
const demoFPS = 30

// demo is the drawn signer, going round the entries that it was checked to get right. After
// the second it makes a line of several signs, one that is unsure, and a gesture that is no sign.
func demo(book *phrasebook.Book) Source {
	const reading = 3 * body.Rate // postures of rest, in which to read the sentence
	var round body.Motion
	var captions []string
	add := func(caption string, guide body.Motion, rest int) {
		round = append(round, figure.Perform(guide)...)
		round = append(round, slices.Repeat(round[len(round)-1:], rest)...)
		captions = append(captions, slices.Repeat([]string{caption}, len(round)-len(captions))...)
	}
	sure := slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return !e.Demo || len(e.Guide) == 0 })
	if len(sure) == 0 { // in a phrasebook that was taught from nothing
		sure = slices.DeleteFunc(slices.Clone(book.Entries), func(e phrasebook.Entry) bool { return len(e.Guide) == 0 })
	}
	if len(sure) == 0 {
		add("…", body.Motion{body.Resting}, reading)
	}
	slices.SortStableFunc(sure, func(a, b phrasebook.Entry) int { return cmp.Compare(a.Kind, b.Kind) }) // sentences first
	for i, e := range sure {
		if add(e.Text, e.Guide, reading); i != min(1, len(sure)-1) {
			continue
		}
		if text, line := demoLine(book); line != nil {
			add(text, line, 2*reading)
		}
		if j := slices.IndexFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Doubtful && len(e.Guide) > 0 }); j >= 0 {
			add(book.Entries[j].Text+" (إشارة غير واضحة · unclear)", book.Entries[j].Guide, 2*reading)
		}
		add("ليست إشارة · not a sign", figure.Fidget(), 2*reading)
	}
	source := inRealTime("the drawn signer", func() (video.Reader, error) {
		return &loop{Reader: video.Drawn(round, demoFPS), round: round}, nil
	})
	source.Caption = func(time float64) string { return captions[int(time*body.Rate+0.5)%len(captions)] }
	return source
}

// demoLine returns the book's line of signs that are made with the hands kept up, if it still has one.
func demoLine(book *phrasebook.Book) (text string, line body.Motion) {
	var entries []*phrasebook.Entry
	var guides []body.Motion
	for _, id := range book.DemoLine {
		if at := book.Index(id); at >= 0 && book.Entries[at].Guide != nil {
			entries = append(entries, &book.Entries[at])
			guides = append(guides, book.Entries[at].Guide)
		}
	}
	if len(guides) < 2 {
		return "", nil
	}
	return sentence.Of(entries...).Text, figure.Line(guides...)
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
