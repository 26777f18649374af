package kiosk

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"bayan/device/refine"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// refiner has a line refined while the visitor pauses, so that they see it before it is spoken.
type refiner struct {
	words  []*phrasebook.Entry
	text   string
	answer chan string // nil once it has come
	cancel func()
}

// working starts on a line that is new, and reports whether its answer is still awaited.
func (r *refiner) working(ctx context.Context, settings refine.Settings, words []*phrasebook.Entry) bool {
	if settings.URL == "" {
		return false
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
	return r.answer != nil
}

// of returns the refinement of a line, if there is one and it differs.
func (r *refiner) of(words []*phrasebook.Entry) string {
	if r.text == "" || !slices.Equal(words, r.words) || r.text == sentence.Of(words...).Text {
		return ""
	}
	return r.text
}

func (r *refiner) stop() {
	if r.cancel != nil {
		r.cancel()
	}
}
