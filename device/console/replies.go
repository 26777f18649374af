package console

import (
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/list"
)

func (c *Console) setReply(r struct{ Text, English, Picture string }) (any, error) {
	return c.change("reply", r.Text, func(book *phrasebook.Book) error {
		return site.SetReply(book, phrasebook.Reply{Text: r.Text, English: r.English, Picture: r.Picture})
	})
}

func (c *Console) suggestReplies(r struct{ Place string }) (any, error) {
	replies, err := list.SuggestedReplies(r.Place)
	if err != nil {
		return nil, err
	}
	var result imported
	result.receipt, err = c.change("replies", "", func(book *phrasebook.Book) (err error) {
		result.Added, err = site.AddReplies(book, replies)
		return err
	})
	result.Known = len(replies) - result.Added
	return result, err
}

func (c *Console) deleteReply(r struct{ Text string }) (any, error) {
	return c.change("delete-reply", r.Text, func(book *phrasebook.Book) error {
		site.DeleteReply(book, r.Text)
		return nil
	})
}

func (c *Console) deleteFilm(r struct{ Text string }) (any, error) {
	return c.change("delete-film", r.Text, func(book *phrasebook.Book) error { return site.SetFilm(book, r.Text, "", nil) })
}
