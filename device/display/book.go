package display

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/internal/files"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

// book is what a display knows of a counter's phrasebook: its catalog, its films and its speech.
type book struct {
	link    *link.Display
	speaker *speaker.Speaker // nil for a phone's screen
	path    string           // of the catalog's copy on the disk, if it has one
	stale   chan struct{}

	mu      sync.Mutex
	wanted  string // the hash that the counter last gave
	fetched string // and that of the catalog that it last sent
	current conversation.Catalog
	films   map[filmKey][]byte
	filmed  int // bytes
	drawing sync.Mutex
}

// newBook begins with the catalog that the counter last had or, if it has never been heard, with the starter's.
func newBook(folder, counter string, voice *speaker.Speaker) *book {
	b := &book{speaker: voice, stale: make(chan struct{}, 1)}
	if folder == "" {
		return b
	}
	b.path = filepath.Join(folder, url.PathEscape(counter)+".json")
	file, err := os.ReadFile(b.path)
	if err == nil && json.Unmarshal(file, &b.current) == nil {
		return b
	}
	if starter, err := phrasebook.Starter(); err == nil {
		b.current = conversation.CatalogOf(starter)
	}
	return b
}

func (b *book) catalog() conversation.Catalog {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.current
}

func (b *book) want(hash string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.wanted = hash
	if hash != b.fetched && len(b.stale) == 0 {
		b.stale <- struct{}{}
	}
}

// follow fetches each new catalog and passes it on, and then prepares its speech and its films.
func (b *book) follow(ctx context.Context, changed func(conversation.Catalog)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.stale:
		}
		response, err := b.link.Ask(ctx, link.Request{Kind: link.AskCatalog})
		if err != nil || response.Catalog == nil || response.Catalog.Hash == b.fetched {
			continue // The next heartbeat asks again.
		}
		catalog := *response.Catalog
		b.keep(catalog)
		b.mu.Lock()
		b.current, b.fetched, b.films, b.filmed = catalog, catalog.Hash, map[filmKey][]byte{}, 0
		b.mu.Unlock()
		changed(catalog)
		if b.speaker != nil {
			b.prepareSpeech(ctx, catalog)
			b.prepareFilms(ctx, catalog)
		}
	}
}

// keep writes a catalog to the disk. It is the site's own words, and holds nothing of any visitor.
func (b *book) keep(catalog conversation.Catalog) {
	if b.path == "" || catalog.Hash == b.catalog().Hash {
		return
	}
	file, _ := json.Marshal(catalog) // It holds only texts.
	if err := files.Write(b.path, file); err != nil {
		slog.Warn("the gallery will be out of date if this unit starts before its counter", "cause", err)
	}
}

func (b *book) outdated(catalog conversation.Catalog) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.wanted != catalog.Hash
}

func (b *book) prepareSpeech(ctx context.Context, catalog conversation.Catalog) {
	for _, e := range catalog.Entries {
		var err error
		if text := b.speaker.Choose(e.Text, e.Speech, e.English); e.Recording && !text.English {
			_, err = b.recording(ctx, e.ID)
		} else if e.Kind == "sentence" || e.Kind == "word" {
			err = b.speaker.Prepare(ctx, text)
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("the rest of the phrasebook's speech will be made as it is needed", "cause", err)
		}
		if err != nil || b.outdated(catalog) {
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
