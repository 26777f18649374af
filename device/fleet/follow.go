package fleet

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"reflect"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/internal/files"
	"bayan/models/phrasebook"
)

const (
	// patience is how long a fetch or a take waits for its answer before it is sent again.
	patience = 2 * time.Second
	// backOff is how long an order that failed is left alone. A full disk may have been mended by then.
	backOff = 5 * time.Minute
)

// Follower keeps one counter in step with the hubs. The counter never waits for it.
type Follower struct {
	Counter    string
	Broker     link.Settings
	Key, Group string
	Folder     string // for what it has done so far
	// Book returns the counter's phrasebook, and Install changes it to a release that has been verified.
	Book    func() (*phrasebook.Book, error)
	Install func(ctx context.Context, release *phrasebook.Book) error

	link    *link.Member
	held    link.Order
	refused refusal
}

// Run follows the hubs until the context ends.
func (f *Follower) Run(ctx context.Context) {
	f.recall("order.json", &f.held)
	if f.held.Group != f.Group {
		f.held = link.Order{Group: f.Group}
	}
	f.link = link.DialMember(f.Broker, f.Counter, f.standing())
	defer f.link.Close()
	var sharing sync.WaitGroup
	defer sharing.Wait()
	sharing.Go(func() { f.share(ctx) })

	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C: // The console may have changed the phrasebook.
		case offer := <-f.link.Offers:
			f.consider(ctx, offer)
		}
		f.link.SetStanding(f.standing())
	}
}

// refusal is the last order that could not be carried out.
type refusal struct {
	order link.Order
	at    time.Time
	cause string
}

func (f *Follower) consider(ctx context.Context, offer link.Offer) {
	resting := reflect.DeepEqual(offer.Order, f.refused.order) && time.Since(f.refused.at) < backOff
	if offer.Group != f.Group || offer.Serial <= f.held.Serial || resting {
		return
	}
	err := f.carryOut(ctx, offer)
	switch {
	case err == nil:
		slog.Info("took up a release", "phrasebook", offer.Phrasebook)
		f.refused = refusal{}
	case ctx.Err() == nil && !errors.Is(err, errOvertaken):
		slog.Error("refused a release", "cause", err)
		f.refused = refusal{offer.Order, time.Now(), err.Error()}
	}
}

func (f *Follower) standing() link.Standing {
	s := link.Standing{Group: f.Group, Serial: f.held.Serial, Phrasebook: f.held.Phrasebook, Trouble: f.refused.cause}
	if book, _ := f.Book(); book.Release != f.held.Phrasebook {
		s.Withdrawn, s.Base = f.held.Serial > 0, book.Release
	}
	return s
}

func (f *Follower) carryOut(ctx context.Context, offer link.Offer) error {
	if err := Verify(f.Key, offer.Order); err != nil {
		return err
	}
	file, err := f.fetch(ctx, offer)
	if err != nil {
		return err
	}
	release, err := Open(offer.Order, file)
	if err != nil {
		return err
	}
	err = f.Install(ctx, release)
	if err == nil {
		f.held = offer.Order
		f.note("order.json", f.held)
	}
	return err
}

var errOvertaken = errors.New("a later order has come")

// fetch asks for each piece in turn, from whichever hub last made the offer.
func (f *Follower) fetch(ctx context.Context, offer link.Offer) (file []byte, err error) {
	want := link.Fetch{Hub: offer.Hub, Phrasebook: offer.Phrasebook}
	for again := time.After(0); len(file) < offer.Size; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-again:
			f.link.Fetch(want)
			again = time.After(patience)
		case other := <-f.link.Offers:
			if other.Group == f.Group && other.Serial > offer.Serial && Verify(f.Key, other.Order) == nil {
				return nil, errOvertaken
			}
			want.Hub = other.Hub
		case piece := <-f.link.Pieces:
			if piece.Phrasebook == want.Phrasebook && piece.Piece == want.Piece && len(piece.Content) > 0 {
				file, want.Piece, again = append(file, piece.Content...), want.Piece+1, time.After(0)
			}
		}
	}
	return file, nil
}

// recall and note only log a failure, which at worst has some work done again.
func (f *Follower) recall(name string, into any) {
	if err := files.ReadJSON(filepath.Join(f.Folder, name), into); err != nil {
		slog.Error("cannot read "+name, "cause", err)
	}
}

func (f *Follower) note(name string, value any) {
	if err := files.WriteJSON(filepath.Join(f.Folder, name), value); err != nil {
		slog.Error("cannot write "+name, "cause", err)
	}
}
