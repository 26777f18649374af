package site

import (
	"errors"
	"slices"
	"strings"

	"bayan/models/phrasebook"
)

// FindReply returns the prepared reply with a text, or nil.
func FindReply(book *phrasebook.Book, text string) *phrasebook.Reply {
	text = Words{Text: text}.Clean().Text
	if at := slices.IndexFunc(book.Replies, func(r phrasebook.Reply) bool { return same(r.Text, text) }); at >= 0 {
		return &book.Replies[at]
	}
	return nil
}

// SetReply adds a reply, or gives the one with its text another English and picture. A film stays with its text.
func SetReply(book *phrasebook.Book, reply phrasebook.Reply) error {
	words := Words{Text: reply.Text, English: reply.English}.Clean()
	target := FindReply(book, words.Text)
	if target == nil {
		book.Replies = append(book.Replies, phrasebook.Reply{Text: words.Text})
		target = &book.Replies[len(book.Replies)-1]
	}
	target.English, target.Picture = words.English, reply.Picture
	return target.Check()
}

// DeleteReply removes one, with its film.
func DeleteReply(book *phrasebook.Book, text string) {
	book.Replies = slices.DeleteFunc(book.Replies, func(r phrasebook.Reply) bool { return r.Text == text })
}

// SetFilm gives a reply an interpreter's film, or with none deletes it.
func SetFilm(book *phrasebook.Book, text, signer string, film phrasebook.Film) error {
	reply := FindReply(book, text)
	if reply == nil {
		return errors.New("there is no such reply")
	}
	reply.Signer, reply.Film = signer, film
	return reply.Check()
}

// SuggestReplies adds staff's side of the list for a "ministry", a "classroom" or an "airport". It leaves
// alone any that the book has.
func SuggestReplies(book *phrasebook.Book, place string) error {
	rows, err := suggested(place + "-staff")
	for _, row := range rows {
		if err == nil && FindReply(book, row[0]) == nil {
			err = SetReply(book, phrasebook.Reply{Text: row[0], English: row[1], Picture: strings.TrimSpace(row[2])})
		}
	}
	return err
}

// carryReplies brings the replies that a site has added, changed or deleted into a release.
func carryReplies(base, site, book *phrasebook.Book) {
	for _, old := range base.Replies {
		if FindReply(site, old.Text) == nil {
			DeleteReply(book, old.Text)
		}
	}
	for _, reply := range site.Replies {
		old, theirs := FindReply(base, reply.Text), FindReply(book, reply.Text)
		switch {
		case old != nil && sameReply(*old, reply):
		case theirs != nil:
			*theirs = reply
		default:
			book.Replies = append(book.Replies, reply)
		}
	}
}

func sameReply(a, b phrasebook.Reply) bool {
	return a.English == b.English && a.Picture == b.Picture && a.Signer == b.Signer && slices.EqualFunc(a.Film, b.Film, slices.Equal)
}
