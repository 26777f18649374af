package display

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/device/web"
	"bayan/models/body"
	"bayan/models/figure"
)

// mostFilms is in bytes: some hundreds of guides.
const mostFilms = 64 << 20

// book is what a display knows of a counter's phrasebook: its catalog, its films and its speech.
// It is the link's Voice.
type book struct {
	link    *link.Display
	speaker *speaker.Speaker
	stale   chan struct{}

	mu      sync.Mutex
	wanted  string // the hash that the counter last gave
	current link.Catalog
	films   map[string][]byte
	filmed  int // bytes
	drawing sync.Mutex
}

func (b *book) catalog() link.Catalog {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.current
}

func (b *book) want(hash string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.wanted = hash; hash != b.current.Hash && len(b.stale) == 0 {
		b.stale <- struct{}{}
	}
}

// follow fetches each new catalog, and prepares its speech.
func (b *book) follow(ctx context.Context, changes *web.Changes) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.stale:
		}
		response, err := b.link.Ask(ctx, link.Request{Kind: link.AskCatalog})
		if err != nil || response.Catalog == nil || response.Catalog.Hash == b.catalog().Hash {
			continue // the next heartbeat asks again
		}
		b.mu.Lock()
		b.current, b.films, b.filmed = *response.Catalog, map[string][]byte{}, 0
		b.mu.Unlock()
		if changes.Announce(); b.speaker != nil {
			b.prepare(ctx, response.Catalog)
		}
	}
}

func (b *book) prepare(ctx context.Context, catalog *link.Catalog) {
	for _, e := range catalog.Entries {
		var err error
		if text := b.speaker.Choose(e.Text, e.Speech, e.English); e.Recording && !text.English {
			_, err = b.recording(ctx, e.ID)
		} else if e.Kind == "sentence" || e.Kind == "word" {
			err = b.speaker.Prepare(ctx, text)
		}
		b.mu.Lock()
		outdated := b.wanted != catalog.Hash
		b.mu.Unlock()
		if err != nil && ctx.Err() == nil {
			slog.Warn("the rest of the phrasebook's speech will be made as it is needed", "cause", err)
		}
		if err != nil || outdated {
			return
		}
	}
}

func (b *book) recording(ctx context.Context, id string) ([]byte, error) {
	key := speaker.Text{Words: b.catalog().Hash + "/" + id}
	if wav := b.speaker.Cached(key); wav != nil {
		return wav, nil
	}
	response, err := b.link.Ask(ctx, link.Request{Kind: link.AskEntry, Entry: id})
	if err == nil {
		err = b.speaker.Keep(key, response.Recording)
	}
	return response.Recording, err
}

func (b *book) Synthesise(ctx context.Context, s *link.Sentence) ([]byte, error) {
	text := b.speaker.Choose(s.Text, s.Speech, s.English)
	recorded := func(e link.Entry) bool { return e.Recording && e.ID == s.Entry && e.Text == s.Text }
	if !text.English && slices.ContainsFunc(b.catalog().Entries, recorded) {
		if wav, err := b.recording(ctx, s.Entry); err == nil || errors.Is(err, speaker.ErrFull) {
			return wav, nil
		}
	}
	return b.speaker.Synthesise(ctx, text)
}

func (b *book) Play(ctx context.Context, id string, wav []byte, start func() error) error {
	return b.speaker.Play(ctx, id, wav, start)
}

// film returns an entry's guide as a GIF. One is drawn at a time, to leave the other cores free.
func (b *book) film(ctx context.Context, id string) ([]byte, error) {
	b.mu.Lock()
	films, film := b.films, b.films[id]
	b.mu.Unlock()
	if film != nil {
		return film, nil
	}
	b.drawing.Lock()
	defer b.drawing.Unlock()
	response, err := b.link.Ask(ctx, link.Request{Kind: link.AskEntry, Entry: id})
	if err != nil {
		return nil, err
	}
	if n := len(response.Guide); n == 0 || n > 30*body.Rate {
		return nil, errors.New("the entry has no guide, or one of over 30 s")
	}
	var file bytes.Buffer
	if err := figure.GIF(&file, response.Guide); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.filmed += file.Len(); films != nil && b.filmed <= mostFilms {
		films[id] = file.Bytes()
	}
	return file.Bytes(), nil
}
