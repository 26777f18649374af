package counter

import (
	"context"
	"log/slog"
	"time"

	"bayan/device/link"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Console is the operator's page. The run loop calls it, so none of its methods may wait.
type Console interface {
	// Teaching reports whether a lesson has the camera. The counter is then paused.
	Teaching() bool
	// Filming reports whether it wants every frame, and no landmarks. The camera's goroutine asks too.
	Filming() bool
	Zone() track.Zone
	See(*video.Frame, *body.Body)
	Answered(sentence.Sentence)
	Status(state link.State, stats link.Stats, display bool)
}

// Unattended is the Console of a counter that has none, and so only a zone.
type Unattended track.Zone

// Teaching is false, since a counter without a console has no lessons.
func (Unattended) Teaching() bool { return false }

// Filming is false, since a counter without a console films nobody.
func (Unattended) Filming() bool { return false }

// Zone returns it.
func (u Unattended) Zone() track.Zone { return track.Zone(u) }

// See does nothing.
func (Unattended) See(*video.Frame, *body.Body) {}

// Answered does nothing.
func (Unattended) Answered(sentence.Sentence) {}

// Status does nothing.
func (Unattended) Status(link.State, link.Stats, bool) {}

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
func (c *Counter) watchShelf(ctx context.Context, last *phrasebook.Book, editions chan<- edition) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for complaint := ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		book, err := c.Shelf.Current()
		if book != last {
			var next edition
			last = book
			next, err = newEdition(book)
			if err == nil {
				select {
				case editions <- next:
				case <-ctx.Done():
					next.model.Close()
				}
			}
		}
		if err != nil && err.Error() != complaint {
			complaint = err.Error()
			slog.Error("the phrasebook in use is kept", "cause", err)
		}
	}
}

// adopt changes to a new phrasebook.
func (c *Counter) adopt(e edition) {
	c.book.model.Close()
	c.book = e
	c.step(conversation.Reloaded{Catalog: conversation.CatalogOf(e.Book)})
	c.recogniser.Use(e.model)
	slog.Info("loaded a new phrasebook", "entries", len(e.Entries))
}

// consult takes up what the operator has changed.
func (c *Counter) consult() {
	c.tracker.Zone = c.Console.Zone()
	if teaching := c.Console.Teaching(); teaching != c.teaching {
		c.teaching = teaching
		c.step(conversation.Touch{Kind: conversation.Next})
	}
}
