package display

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"bayan/device/link"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

// mostFilms is in bytes: some hundreds of guides, and some dozens of an interpreter's films.
const mostFilms = 128 << 20

// filmKey names an entry's guide, or a prepared reply's film.
type filmKey struct{ entry, reply string }

// cached returns a film that has been made before, or makes it and keeps it if there is room.
func (b *book) cached(key filmKey, build func() ([]byte, error)) ([]byte, error) {
	b.mu.Lock()
	films, film := b.films, b.films[key]
	b.mu.Unlock()
	if film != nil {
		return film, nil
	}
	film, err := build()
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.filmed += len(film)
	if films != nil && b.filmed <= mostFilms {
		films[key] = film
	}
	return film, nil
}

// guide returns an entry's as a GIF. One is drawn at a time, to leave the other cores free.
func (b *book) guide(ctx context.Context, id string) ([]byte, error) {
	return b.cached(filmKey{entry: id}, func() ([]byte, error) {
		response, err := b.link.Ask(ctx, link.Request{Kind: link.AskEntry, Entry: id})
		if err != nil {
			return nil, err
		}
		if n := len(response.Guide); n == 0 || n > 30*body.Rate {
			return nil, errors.New("the entry has no guide, or one of over 30 s")
		}
		b.drawing.Lock()
		defer b.drawing.Unlock()
		var file bytes.Buffer
		err = figure.GIF(&file, response.Guide)
		return file.Bytes(), err
	})
}

// film returns a prepared reply's frames, as the JSON that a page plays.
func (b *book) film(ctx context.Context, reply string) ([]byte, error) {
	return b.cached(filmKey{reply: reply}, func() ([]byte, error) {
		var film phrasebook.Film
		for total := 1; len(film) < min(total, phrasebook.MaxFrames); {
			response, err := b.link.Ask(ctx, link.Request{Kind: link.AskFilm, Text: reply, Index: len(film)})
			if err != nil {
				return nil, err
			}
			if len(response.Frames) == 0 {
				return nil, conversation.ErrGone
			}
			film, total = append(film, response.Frames...), response.Total
		}
		return json.Marshal(film)
	})
}

// prepareFilms fetches the interpreter's films, so that they start at once, and play while the counter is down.
func (b *book) prepareFilms(ctx context.Context, catalog conversation.Catalog) {
	for _, reply := range catalog.Replies {
		if reply.Film && !b.outdated(catalog) {
			_, _ = b.film(ctx, reply.Text) // One that fails is fetched when it is needed.
		}
	}
}
