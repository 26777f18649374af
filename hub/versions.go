package hub

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"bayan/device/doctor"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

func (h *Hub) listVersions(r *http.Request) (any, error) { return h.Store.Versions(r.Context()) }

func (h *Hub) addVersion(r *http.Request) (any, error) {
	name := cmp.Or(strings.TrimSpace(r.URL.Query().Get("name")), "uploaded")
	if !fits(name) {
		return nil, bad("the name must be of at most 64 characters")
	}
	done, err := h.admitFile(r)
	if err != nil {
		return nil, err
	}
	defer done()
	file, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, fleet.MaxRelease))
	var book *phrasebook.Book
	if err == nil {
		book, err = site.Decode(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", refusal{http.StatusUnprocessableEntity, err.Error()}, err)
	}
	// A console's export holds the takes of all who taught there, and a rollout would spread them.
	for _, e := range book.Entries {
		if i := slices.IndexFunc(e.Takes, func(t phrasebook.Take) bool { return !t.Shared && !t.Released }); i >= 0 && r.URL.Query().Get("consent") != "true" {
			return nil, refusal{http.StatusConflict, fmt.Sprintf("it holds takes that %q did not agree to share: get the consent of all its signers", e.Takes[i].Signer)}
		}
	}
	filmed := slices.IndexFunc(book.Replies, func(reply phrasebook.Reply) bool { return reply.Film != nil })
	if filmed >= 0 && r.URL.Query().Get("consent") != "true" {
		return nil, refusal{http.StatusConflict, fmt.Sprintf("it holds a film of %q, who agreed to one site: get their consent for all", book.Replies[filmed].Signer)}
	}
	return h.Store.AddVersion(r.Context(), name, len(book.Entries), file)
}

func keep(ctx context.Context, db *store.Store, name string, book *phrasebook.Book) (store.Version, error) {
	var file bytes.Buffer
	if err := book.Encode(&file); err != nil {
		return store.Version{}, err
	}
	return db.AddVersion(ctx, name, len(book.Entries), file.Bytes())
}

// version returns a stored phrasebook, which must be the one that was stored.
func (h *Hub) version(ctx context.Context, hash string) (*phrasebook.Book, error) {
	file, err := h.Store.File(ctx, hash)
	if err != nil {
		return nil, err
	}
	return fleet.Open(link.Order{Phrasebook: hash}, file)
}

func (h *Hub) download(w http.ResponseWriter, r *http.Request) error {
	file, err := h.Store.File(r.Context(), r.PathValue("hash"))
	if err == nil {
		w.Header().Set("Content-Disposition", `attachment; filename="phrasebook.bayan"`)
		_, _ = w.Write(file) // to a caller that may have gone
	}
	return err
}

func (h *Hub) deleteVersion(r *http.Request) (any, error) {
	rollouts, err := h.Store.Rollouts(r.Context())
	if i := slices.IndexFunc(rollouts, func(o store.Rollout) bool { return o.Phrasebook == r.PathValue("hash") }); i >= 0 {
		return nil, refusal{http.StatusConflict, "group " + rollouts[i].Group + " uses it"}
	} else if err != nil {
		return nil, err
	}
	return nil, h.Store.DeleteVersion(r.Context(), r.PathValue("hash"))
}

func (h *Hub) listGroups(r *http.Request) (any, error) { return h.Store.Rollouts(r.Context()) }

// last returns a request's group's rollout, which has no serial if there has been none.
func (h *Hub) last(r *http.Request) (store.Rollout, error) {
	name, err := group(r)
	if err != nil {
		return store.Rollout{}, err
	} else if fleet.PublicKey(h.Key) != h.FleetKey {
		return store.Rollout{}, refusal{http.StatusConflict, "this hub lacks the fleet's signing key: use the first hub, or copy its hub-signing.key here"}
	}
	last, err := h.Store.Rollout(r.Context(), name, latest)
	if last.Group = name; errors.Is(err, store.ErrMissing) {
		err = nil
	}
	return last, err
}

func (h *Hub) rollOut(r *http.Request) (any, error) {
	var given struct {
		Phrasebook string
		Accept     bool
	}
	last, err := h.last(r)
	if err = cmp.Or(err, decode(r, &given)); err != nil {
		return nil, err
	}
	comparison, book, err := h.compare(r, given.Phrasebook)
	if err != nil {
		return nil, err
	} else if doubts := comparison.doubts(); doubts != nil && !given.Accept {
		return nil, refusal{http.StatusConflict, strings.Join(doubts, "; ") + `: roll it out with "accept" if that is meant`}
	}
	if _, err := doctor.SelfTest(r.Context(), book); err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, "it failed the self-test: " + err.Error()}
	}
	if last.Phrasebook == given.Phrasebook { // offered afresh, and a rollback still goes to the one before
		return h.order(r.Context(), last, given.Phrasebook, last.Back)
	}
	return h.order(r.Context(), last, given.Phrasebook, last.Serial)
}

// rollBack orders the phrasebook before the last rollout, and before the first one the starter.
func (h *Hub) rollBack(r *http.Request) (any, error) {
	last, err := h.last(r)
	if err != nil {
		return nil, err
	}
	before, err := h.Store.Rollout(r.Context(), last.Group, last.Back)
	if errors.Is(err, store.ErrMissing) {
		var starter *phrasebook.Book
		var version store.Version
		if starter, err = phrasebook.Starter(); err == nil {
			version, err = keep(r.Context(), h.Store, "starter", starter)
		}
		if before.Phrasebook = version.Hash; last.Serial == 0 || last.Phrasebook == version.Hash {
			return nil, refusal{http.StatusConflict, "there is nothing earlier to go back to"}
		}
	}
	if err != nil {
		return nil, err
	}
	return h.order(r.Context(), last, before.Phrasebook, before.Back)
}

// order signs a group's next. Its serial follows the clock, so that it is also above those that a
// restored database has forgotten.
func (h *Hub) order(ctx context.Context, last store.Rollout, hash string, back int64) (link.Order, error) {
	version, err := h.Store.Version(ctx, hash)
	if errors.Is(err, store.ErrMissing) {
		return link.Order{}, refusal{http.StatusConflict, "that phrasebook has been deleted"}
	} else if err != nil {
		return link.Order{}, err
	}
	order := fleet.Sign(h.Key, link.Order{Group: last.Group, Serial: max(time.Now().UnixMilli(), last.Serial+1), Phrasebook: hash, Size: version.Size})
	return order, h.Store.AddRollout(ctx, store.Rollout{Order: order, Back: back})
}
