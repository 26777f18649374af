package hub

import (
	"context"
	"errors"

	"golang.org/x/time/rate"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/chores"
	"bayan/hub/store"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// piecesPerSecond is about 50 Mbit/s, which leaves the broker time for sentences.
const piecesPerSecond = 50

// listen answers the counters. Every hub hears each of them, and it does no harm that all answer.
func (h *Hub) listen() {
	pace := rate.NewLimiter(piecesPerSecond, piecesPerSecond)
	sendPiece := chores.Queue(h.chores, "send a piece", h.sendPiece)
	forget := chores.Queue(h.chores, "forget a deleted camera", h.forgetIfDeleted)
	listeners := link.Listeners{
		Remembered: h.Roster.Remember,
		State:      func(name string, s link.State) { h.Roster.Note(name, func(c *store.Counter) { c.State = s }) },
		Stats:      func(name string, s link.Stats) { h.Roster.Note(name, func(c *store.Counter) { c.Stats = s }) },
		Offline:    func(name string) { forget(name, h.Roster.Find(name).State) },
		Standing:   h.hearStanding,
		Figures:    chores.Queue(h.chores, "store a day's figures", h.Roster.AddDay),
		Take:       chores.Queue(h.chores, "store a take", h.storeTake),
		Fetch: func(name string, f link.Fetch) {
			if f.Hub == h.id && pace.Allow() {
				sendPiece(name, f)
			}
		},
	}
	if h.Sentences > 0 {
		listeners.Sentence = chores.Queue(h.chores, "store a sentence", h.storeSentence)
	}
	h.link = link.NewHub(h.Broker, listeners)
	h.link.Start()
}

// forgetIfDeleted clears the last word of a camera that was still being served when it was deleted.
func (h *Hub) forgetIfDeleted(ctx context.Context, name string, last link.State) error {
	if !last.Remote {
		return nil
	}
	_, err := h.Store.Camera(ctx, name)
	if !errors.Is(err, store.ErrMissing) {
		return err
	}
	h.link.Forget(name)
	return nil
}

func (h *Hub) hearStanding(name string, s link.Standing) {
	h.Roster.Note(name, func(c *store.Counter) { c.Release = s })
	if order := h.Releases.OrderFor(s.Group, name); order.Serial > max(s.Serial, 0) {
		h.link.Offer(name, link.Offer{Order: order, Hub: h.id})
	}
}

func (h *Hub) sendPiece(ctx context.Context, counter string, f link.Fetch) error {
	// A version that is not rolled out to it may hold takes, and is not for it to see.
	if h.Releases.OrderFor(h.Roster.Find(counter).Release.Group, counter).Phrasebook != f.Phrasebook {
		return nil
	}
	content, err := h.Store.Piece(ctx, f.Phrasebook, f.Piece)
	if err == nil {
		h.link.SendPiece(counter, link.Piece{Fetch: f, Content: content})
	}
	return err
}

// storeTake answers only what is committed, or never can be. The counter sends the rest again.
func (h *Hub) storeTake(ctx context.Context, counter string, t link.Take) (err error) {
	if !store.Fits(counter) || !store.Fits(t.ID) {
		return nil
	}
	receipt := link.Stored{ID: t.ID, Withdrawn: t.Motion == nil}
	_, _, flaw := fleet.Unpack(t)
	switch {
	case receipt.Withdrawn:
		err = h.Store.Withdraw(ctx, counter, t.ID)
	case flaw != nil:
		receipt.Error = flaw.Error()
	default:
		err = h.Store.AddTake(ctx, counter, t)
	}
	if errors.Is(err, store.ErrFull) {
		receipt.Error, err = err.Error(), nil
	}
	if err == nil {
		h.link.SendStored(counter, receipt)
	}
	return err
}

func (h *Hub) storeSentence(ctx context.Context, counter string, s link.Sentence) error {
	spoken := s.Outcome == sentence.Sure && !s.Held && !s.Demo
	if !spoken || !store.Fits(counter) || !store.Fits(s.ID) || len(s.Text) > 32*phrasebook.MaxText {
		return nil
	}
	return h.Store.AddSentence(ctx, counter, s, h.Sentences)
}
