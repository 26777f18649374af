package counter

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"bayan/device/refine"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

// refiner has a line refined while the visitor pauses, so that they see it before it is spoken.
type refiner struct {
	words  []*phrasebook.Entry
	text   string
	answer chan string // nil once it has come
	cancel func()
}

// follow starts on a line that is new, and says how far it has got.
func (r *refiner) follow(ctx context.Context, settings refine.Settings, words []*phrasebook.Entry) conversation.Refined {
	if settings.URL == "" {
		return conversation.Refined{}
	}
	if !slices.Equal(words, r.words) {
		r.stop()
		if *r = (refiner{words: slices.Clone(words)}); len(words) > 1 {
			ctx, r.cancel = context.WithCancel(ctx)
			r.answer = make(chan string, 1)
			go func(words []*phrasebook.Entry, answer chan<- string) {
				text, err := settings.Refine(ctx, words)
				if err != nil && !errors.Is(err, context.Canceled) {
					slog.Warn("a line was not refined", "cause", err)
				}
				answer <- text
			}(r.words, r.answer)
		}
	}
	select {
	case r.text = <-r.answer:
		r.answer = nil
	default:
	}
	return conversation.Refined{Words: r.words, Text: r.text, Working: r.answer != nil}
}

func (r *refiner) stop() {
	if r.cancel != nil {
		r.cancel()
	}
}
