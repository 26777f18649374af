package releases

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"bayan/hub/store"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/site/list"
)

// Add stores a file as a version, if it can be run. A console's export holds the takes of all who taught there,
// and a rollout would spread them, so it needs their consent.
func (r *Releases) Add(ctx context.Context, name string, file []byte, consent bool) (store.Version, error) {
	book, err := site.Decode(file)
	var model *recognise.Model
	if err == nil {
		model, err = recognise.Load(book)
	}
	if err != nil {
		return store.Version{}, Unusable{problem.Summarise(err, "the file is damaged, or is no phrasebook")}
	}
	model.Close()
	if err := r.checkConsent(ctx, book, consent); err != nil {
		return store.Version{}, err
	}
	return r.db.AddVersion(ctx, name, len(book.Entries), file)
}

func (r *Releases) checkConsent(ctx context.Context, book *phrasebook.Book, given bool) error {
	for _, e := range book.Entries {
		for _, take := range e.AllTakes() {
			erased, err := r.db.IsErased(ctx, take.Landmarks.ID)
			switch {
			case err != nil:
				return err
			case erased:
				return Conflict{problem.New("it holds takes that %q has had deleted: erase them at its counter, and export it again", take.Signer)}
			case !given && !take.Shared && !take.Released:
				return Conflict{problem.New("it holds takes that %q did not agree to share: get the consent of all its signers", take.Signer)}
			}
		}
	}
	for _, reply := range book.Replies {
		if reply.Film != nil && !given {
			return Conflict{problem.New("it holds a film of %q, who agreed to one site: get their consent for all", reply.Signer)}
		}
	}
	return nil
}

func keep(ctx context.Context, db *store.Store, name string, book *phrasebook.Book) (store.Version, error) {
	var file bytes.Buffer
	if err := book.Encode(&file); err != nil {
		return store.Version{}, err
	}
	if _, err := site.Decode(file.Bytes()); err != nil {
		return store.Version{}, err
	}
	return db.AddVersion(ctx, name, len(book.Entries), file.Bytes())
}

// checkErasures refuses a stored version that holds takes which their signer has since had deleted.
func (r *Releases) checkErasures(ctx context.Context, hash string) error {
	book, err := open(ctx, r.db, hash)
	if err != nil {
		return err
	}
	return r.checkConsent(ctx, book, true)
}

// Delete removes a version, unless a group runs it or can roll back to it.
func (r *Releases) Delete(ctx context.Context, hash string) error {
	r.ordering.Lock()
	defer r.ordering.Unlock()
	if err := r.Refresh(ctx); err != nil {
		return err
	}
	for group, history := range r.Histories() {
		if history.Last().Phrasebook == hash || history.For("").Phrasebook == hash {
			return Conflict{problem.New("group %s uses it", group)}
		}
		target, err := r.rollbackTarget(ctx, history)
		if err != nil {
			return err
		}
		if target.Phrasebook != hash {
			continue
		}
		if _, erased := errors.AsType[Conflict](r.checkErasures(ctx, hash)); !erased {
			return Conflict{problem.New("group %s would roll back to it", group)}
		}
	}
	return r.db.DeleteVersion(ctx, hash)
}

// Holding returns the names of the versions that hold a person's takes or films, as an uploaded one may.
func (r *Releases) Holding(ctx context.Context, signer string) ([]string, error) {
	versions, err := r.db.Versions(ctx)
	names := []string{}
	for _, version := range versions {
		file, err := r.db.File(ctx, version.Hash)
		if err != nil {
			return nil, err
		}
		book, damage := phrasebook.Decode(file)
		if damage == nil && slices.ContainsFunc(book.Signers(), func(name string) bool { return phrasebook.SameName(name, signer) }) {
			names = append(names, version.Name)
		}
	}
	return names, err
}

// textCache holds the texts of the entries that the hub knows, by id, since the counters' figures have none.
type textCache struct {
	mu    sync.Mutex
	texts map[string]string
	read  map[string]bool // the versions whose entries it has
}

// Texts returns them as of the last LearnTexts. They must not be changed.
func (r *Releases) Texts() map[string]string {
	r.texts.mu.Lock()
	defer r.texts.mu.Unlock()
	return r.texts.texts
}

// TextPeriod is how often LearnTexts should be called.
const TextPeriod = time.Minute

// LearnTexts reads those of the starter, the suggested lists, the pool and any new versions.
func (r *Releases) LearnTexts(ctx context.Context) error {
	texts := maps.Clone(r.Texts())
	if texts == nil {
		texts, r.texts.read = builtInTexts(), map[string]bool{}
	}
	pooled, err := r.db.PooledTexts(ctx)
	if err != nil {
		return err
	}
	for _, text := range pooled {
		texts[site.IDOf(text)] = text
	}
	versions, err := r.db.Versions(ctx)
	for _, version := range slices.Backward(versions) {
		if r.texts.read[version.Hash] {
			continue
		}
		file, err := r.db.File(ctx, version.Hash)
		if err != nil {
			return err
		}
		if book, damage := phrasebook.Decode(file); damage == nil {
			addTexts(texts, book)
		}
		r.texts.read[version.Hash] = true
	}
	r.texts.mu.Lock()
	defer r.texts.mu.Unlock()
	r.texts.texts = texts
	return err
}

func builtInTexts() map[string]string {
	book, _ := phrasebook.Starter() // It and the lists are built in.
	for _, place := range list.Places {
		phrases, _ := list.Suggested(place)
		book.Planned = append(book.Planned, phrases...)
	}
	texts := map[string]string{}
	addTexts(texts, book)
	return texts
}

func addTexts(texts map[string]string, book *phrasebook.Book) {
	for _, e := range book.Entries {
		texts[e.ID] = e.Text
	}
	for _, phrase := range book.Planned {
		texts[site.IDOf(phrase.Text)] = phrase.Text
	}
}
