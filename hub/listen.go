package hub

import (
	"context"
	"errors"
	"log/slog"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// piecesPerSecond is about 50 Mbit/s, which leaves the broker time for sentences.
const piecesPerSecond = 50

// listen answers the counters. Every hub hears each of them, and it does no harm that all answer.
func (h *Hub) listen() {
	pace := rate.NewLimiter(piecesPerSecond, piecesPerSecond)
	listeners := link.Listeners{
		State: func(name string, s link.State) { h.roll.note(name, func(c *store.Counter) { c.State = s }) },
		Stats: func(name string, s link.Stats) { h.roll.note(name, func(c *store.Counter) { c.Stats = s }) },
		Standing: func(name string, s link.Standing) {
			h.roll.note(name, func(c *store.Counter) { c.Release = s })
			if order := h.groups.order(s.Group); order.Serial > max(s.Serial, 0) {
				h.link.Offer(name, link.Offer{Order: order, Hub: h.id})
			}
		},
		Take: queue(h, "store a take", h.storeTake),
	}
	send := queue(h, "send a piece", h.sendPiece)
	listeners.Fetch = func(name string, f link.Fetch) {
		if f.Hub == h.id && pace.Allow() {
			send(name, f)
		}
	}
	if h.Sentences > 0 {
		listeners.Sentence = queue(h, "store a sentence", h.storeSentence)
	}
	h.link = link.NewHub(h.Broker, listeners)
	h.link.Start()
}

// queue returns a listener whose messages wait their turn for the database. Those that find no
// room are dropped.
func queue[T any](h *Hub, what string, handle func(context.Context, string, T) error) func(string, T) {
	waiting := make(chan func(context.Context) error, 256)
	h.tasks.Go(func() {
		complain := rate.Sometimes{Interval: saving}
		for {
			select {
			case work := <-waiting:
				if err := h.patiently(work); err != nil && h.ctx.Err() == nil {
					complain.Do(func() { slog.Error("cannot "+what, "cause", err) })
				}
			case <-h.ctx.Done():
				return
			}
		}
	})
	return func(name string, message T) {
		if fits(name) {
			select {
			case waiting <- func(ctx context.Context) error { return handle(ctx, name, message) }:
			default:
			}
		}
	}
}

// fits reports whether a name suits the database's columns.
func fits(name string) bool {
	return name != "" && utf8.ValidString(name) && utf8.RuneCountInString(name) <= 64
}

func (h *Hub) sendPiece(ctx context.Context, counter string, f link.Fetch) error {
	// A version that is not rolled out to its group may hold takes, and is not for it to see.
	if h.groups.order(h.roll.find(counter).Release.Group).Phrasebook != f.Phrasebook {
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
	receipt := link.Stored{ID: t.ID, Withdrawn: t.Motion == nil}
	if _, _, flaw := fleet.Unpack(t); receipt.Withdrawn {
		err = h.Store.Withdraw(ctx, counter, t.ID)
	} else if flaw != nil {
		receipt.Error = flaw.Error()
	} else if err = h.Store.AddTake(ctx, counter, t); errors.Is(err, store.ErrFull) {
		receipt.Error, err = err.Error(), nil
	}
	if err == nil {
		h.link.SendStored(counter, receipt)
	}
	return err
}

func (h *Hub) storeSentence(ctx context.Context, counter string, s link.Sentence) error {
	if s.Outcome != sentence.Sure || s.Held || s.Demo || !fits(s.ID) || len(s.Text) > 32*phrasebook.MaxText {
		return nil
	}
	return h.Store.AddSentence(ctx, counter, s, h.Sentences)
}
