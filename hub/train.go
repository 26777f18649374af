package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// guideSigners keeps a guide from being one person's own signing.
const guideSigners = 2

// Train makes a version from the pooled takes. It holds none of them. It keeps the hand shapes of
// a group's phrasebook, and the ids, wordings and recordings of the entries that the two share.
func Train(ctx context.Context, db *store.Store, group string, options learn.Options) (version store.Version, err error) {
	base, _, err := current(ctx, db, group)
	if err = cmp.Or(err, holdOut(ctx, db)); err != nil {
		return version, err
	}
	takes, err := db.Takes(ctx, false)
	if err != nil {
		return version, err
	}
	set, _ := setOf(takes, base).Split(func(t *dataset.Take) bool {
		i := base.Index(t.Entry)
		return i >= 0 && base.Entries[i].Static
	})
	options.GuideSigners, options.Still = guideSigners, base.Encoders.Still
	result, err := learn.Train(ctx, set, options)
	if err != nil {
		return version, err
	}
	book := result.Book
	book.Replies = base.Replies
	for _, e := range base.Entries {
		if !e.Static {
			continue
		}
		if len(e.Trained) == 0 { // It was taught, and its guide may be one person's own signing.
			e.Trained, e.Guide = recognise.Signers(&e), nil
		}
		e.Takes, e.Demo, e.Doubtful = nil, false, false
		book.Entries = append(book.Entries, e)
	}
	if err := learn.MarkDemo(ctx, book); err != nil {
		return version, err
	}
	return keep(ctx, db, "pooled "+time.Now().Format("2006-01-02 15:04"), book)
}

// holdOut settles each new signer's part. The third to come is held out, and then every fifth. A
// part never changes, so no version has learnt from those whom it is compared on.
func holdOut(ctx context.Context, db *store.Store) error {
	signers, err := db.Signers(ctx)
	count := map[bool]int{}
	for _, s := range signers {
		if s.Held != nil {
			count[*s.Held]++
		}
	}
	for _, s := range signers {
		if held := count[false] >= 2+4*count[true]; s.Held == nil && err == nil {
			count[held]++
			err = db.Hold(ctx, s.Name, held)
		}
	}
	if err == nil && (count[true] == 0 || count[false] < 2) {
		return errors.New("training needs the takes of two signers to learn from, and of a third who has never been learnt from")
	}
	return err
}

// setOf returns takes as a data set, under a book's entries where it has their texts.
func setOf(takes []link.Take, book *phrasebook.Book) *dataset.Set {
	set, known, ids := &dataset.Set{Language: book.Language}, book.Clone(), map[site.Words]string{}
	for i, t := range takes {
		words, take, err := fleet.Unpack(t)
		if err != nil || i > 0 && takes[i-1].ID == t.ID { // each was checked as it came
			continue
		}
		motion, _ := take.Landmarks.Motion()
		if ids[words] == "" {
			e := site.Find(known, words)
			if e == nil {
				e = &phrasebook.Entry{Kind: cmp.Or(words.Kind, phrasebook.Sentence), Text: words.Text, English: words.English, Speech: words.Speech}
				for e.ID = fmt.Sprintf("p-%.4x", sha256.Sum256([]byte(words.Text))); known.Index(e.ID) >= 0; {
					e.ID += "+"
				}
				known.Entries = append(known.Entries, *e)
			}
			ids[words] = e.ID
		}
		set.Takes = append(set.Takes, dataset.Take{Path: t.ID, Signer: take.Signer, Entry: ids[words], Signs: []feature.Sign{feature.SignOf(motion, take.Shake)}})
	}
	for _, e := range known.Entries {
		set.Entries = append(set.Entries, phrasebook.Entry{ID: e.ID, Kind: e.Kind, Text: e.Text, English: e.English, Speech: e.Speech, Recording: e.Recording})
	}
	slices.SortFunc(set.Entries, func(a, b phrasebook.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return set
}

// training is the state of this hub's last.
type training struct {
	Running bool   `json:"running"`
	Failure string `json:"failure,omitempty"`
}

func (h *Hub) train(r *http.Request) (any, error) {
	name, err := group(r)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.training.Running || h.ctx.Err() != nil {
		return nil, refusal{http.StatusConflict, "this hub is training already"}
	}
	h.training = training{Running: true}
	h.tasks.Go(func() {
		err := h.Train(h.ctx, name)
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.training = (training{}); err != nil {
			h.training.Failure = err.Error()
		}
	})
	return nil, nil
}
