package counter

import (
	"slices"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

func (c *Counter) serve(r link.Request) {
	response, err := c.respond(r)
	c.show() // It comes before the response, so that whoever asked sees its effect.
	c.link.Respond(r, response, err)
}

// respond answers a question about the phrasebook, and leaves any other request to the visit.
func (c *Counter) respond(r link.Request) (link.Response, error) {
	switch r.Kind {
	case link.AskCatalog:
		return link.Response{Catalog: new(conversation.CatalogOf(c.book.Book))}, nil
	case link.AskEntry:
		at := c.book.Index(r.Entry)
		if at < 0 {
			return link.Response{}, conversation.ErrGone
		}
		return link.Response{Guide: c.book.Entries[at].Guide, Recording: c.book.Entries[at].Recording}, nil
	case link.AskFilm:
		at := slices.IndexFunc(c.book.Replies, func(reply phrasebook.Reply) bool { return reply.Text == r.Text })
		if at < 0 || r.Index < 0 || r.Index >= len(c.book.Replies[at].Film) {
			return link.Response{}, conversation.ErrGone
		}
		return link.PieceOfFilm(c.book.Replies[at].Film, r.Index), nil
	}
	effects := c.step(r)
	response := link.Response{Visit: c.visit.Draft().ID, ID: r.ID}
	if effects.Reply != nil {
		response.Turn = *effects.Reply
		response.ID = r.Txn
	}
	return response, effects.Err
}
