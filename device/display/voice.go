package display

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/pipeline/conversation"
)

// voice is the link's Voice for one counter of a unit that has a speaker.
type voice struct {
	*book
	name speaker.Text // that is spoken before each sentence, if any
}

var numbered = regexp.MustCompile(`^(?i:counter|desk)?[-_ ]?0*(\d+)$`)

// spokenName returns what tells staff which counter is speaking. A unit with one counter needs none.
func (d *Display) spokenName(counter string) speaker.Text {
	if len(d.Counters) < 2 {
		return speaker.Text{}
	}
	if found := numbered.FindStringSubmatch(counter); found != nil {
		return d.Speaker.Choose("الشباك "+found[1], "الشُّبَّاك "+found[1], "Counter "+found[1])
	}
	return d.Speaker.Choose(counter, "", "")
}

func (v voice) Synthesise(ctx context.Context, s *link.Sentence) ([]byte, error) {
	text := v.speaker.Choose(s.Text, s.Speech, s.English)
	wav, err := v.sentence(ctx, s, text)
	if err != nil || v.name.Words == "" {
		return wav, err
	}
	name, err := v.speaker.Synthesise(ctx, v.name)
	if joined := speaker.Join(name, wav); err == nil && joined != nil {
		return joined, nil
	}
	text.Words = v.name.Words + ". " + text.Words // The two sounds differ in rate, so one voice says both.
	return v.speaker.Synthesise(ctx, text)
}

// sentence returns an entry's own recording, if it has one and Arabic is wanted, or else synthetic speech.
func (v voice) sentence(ctx context.Context, s *link.Sentence, text speaker.Text) ([]byte, error) {
	recorded := func(e conversation.Entry) bool { return e.Recording && e.ID == s.Entry && e.Text == s.Text }
	if !text.English && slices.ContainsFunc(v.catalog().Entries, recorded) {
		wav, err := v.recording(ctx, s.Entry)
		if err == nil || errors.Is(err, speaker.ErrFull) {
			return wav, nil
		}
	}
	return v.speaker.Synthesise(ctx, text)
}

func (v voice) Play(ctx context.Context, id string, wav []byte, start func() error) error {
	return v.speaker.Play(ctx, id, wav, start)
}
