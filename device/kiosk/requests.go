package kiosk

import (
	"slices"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

func (k *Kiosk) serve(r link.Request) {
	response, err := k.respond(r)
	k.show() // It comes before the response, so that whoever asked sees its effect.
	k.link.Respond(r, response, err)
}

// respond answers a question about the phrasebook, and leaves any other request to the visit.
func (k *Kiosk) respond(r link.Request) (link.Response, error) {
	switch r.Kind {
	case link.AskCatalog:
		return link.Response{Catalog: new(conversation.CatalogOf(k.book.Book))}, nil
	case link.AskEntry:
		at := k.book.Index(r.Entry)
		if at < 0 {
			return link.Response{}, conversation.ErrGone
		}
		return link.Response{Guide: k.book.Entries[at].Guide, Recording: k.book.Entries[at].Recording}, nil
	case link.AskFilm:
		at := slices.IndexFunc(k.book.Replies, func(reply phrasebook.Reply) bool { return reply.Text == r.Text })
		if at < 0 || r.Index < 0 || r.Index >= len(k.book.Replies[at].Film) {
			return link.Response{}, conversation.ErrGone
		}
		return link.PieceOfFilm(k.book.Replies[at].Film, r.Index), nil
	}
	effects := k.step(r)
	response := link.Response{Visit: k.visit.Draft().ID, ID: r.ID}
	if effects.Reply != nil {
		response.Turn = *effects.Reply
		response.ID = r.Txn
	}
	return response, effects.Err
}
