package counter

import (
	"context"
	"log/slog"
	"time"

	"bayan/device/system/memory"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
)

// edition is a phrasebook that is ready for use.
type edition struct {
	*phrasebook.Book
	model *recognise.Model
}

func newEdition(book *phrasebook.Book) (edition, error) {
	model, err := recognise.Load(book)
	return edition{book, model}, err
}

// watchShelf prepares each new version of the phrasebook, off the run loop. One that is damaged is
// logged, and the last one stays in use.
func (c *Counter) watchShelf(ctx context.Context, lastHash string, editions chan<- edition) {
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	var complaint string
	var replaced bool
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if replaced { // The last edition holds much memory, and keeps its deleted file on the disk.
			memory.Trim()
		}
		book, err := c.Shelf.Current()
		replaced = book.Hash != lastHash
		if replaced {
			lastHash = book.Hash
			err = offerEdition(ctx, book, editions)
		}
		if err != nil && err.Error() != complaint {
			complaint = err.Error()
			slog.Error("the phrasebook in use is kept", "cause", err)
		}
	}
}

func offerEdition(ctx context.Context, book *phrasebook.Book, editions chan<- edition) error {
	next, err := newEdition(book)
	if err != nil {
		return err
	}
	select {
	case editions <- next:
	case <-ctx.Done():
		next.model.Close()
	}
	return nil
}

// adopt changes to a new phrasebook.
func (c *Counter) adopt(e edition) {
	c.book.model.Close()
	c.book = e
	c.step(conversation.Reloaded{Catalog: conversation.CatalogOf(e.Book)})
	c.recogniser.Use(e.model)
	slog.Info("loaded a new phrasebook", "entries", len(e.Entries))
}
