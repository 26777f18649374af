package site

import (
	"slices"

	"bayan/internal/problem"
	"bayan/models/phrasebook"
)

// FindReply returns the prepared reply with a text, or nil.
func FindReply(book *phrasebook.Book, text string) *phrasebook.Reply {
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
		return problem.New("there is no such reply")
	}
	reply.Signer, reply.Film = signer, film
	return reply.Check()
}

// AddReplies adds those that the book does not have, and returns how many that is.
func AddReplies(book *phrasebook.Book, replies []phrasebook.Reply) (added int, err error) {
	for _, reply := range replies {
		if FindReply(book, reply.Text) != nil {
			continue
		}
		if err := SetReply(book, reply); err != nil {
			return 0, err
		}
		added++
	}
	return added, nil
}

// carryReplies brings the replies that a site has added, changed or deleted into a release.
func carryReplies(base Baseline, site, book *phrasebook.Book) {
	for text := range base.Replies {
		if FindReply(site, text) == nil {
			DeleteReply(book, text)
		}
	}
	for _, reply := range site.Replies {
		theirs := FindReply(book, reply.Text)
		switch {
		case base.Replies[reply.Text] == replyDigest(reply):
		case theirs != nil:
			*theirs = reply
		default:
			book.Replies = append(book.Replies, reply)
		}
	}
}
