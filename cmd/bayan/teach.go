package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
)

type lesson struct {
	Phrasebook string `required:"" placeholder:"FILE" help:"The phrasebook to change. One that is not there begins as the starter."`
	Empty      string `placeholder:"LANGUAGE" help:"Begin again with no entries, in this sign language."`
	Text       string `xor:"change" help:"The sentence that the files show. An entry with this text gains the takes."`
	English    string `help:"It in English."`
	Speech     string `help:"It with its vowels."`
	Kind       string `default:"" enum:",sentence,word,letter,digit" help:"sentence (the default for a new entry), word, letter or digit."`
	Signer     string `default:"unnamed" help:"Who signs in the files. An entry needs three signers to be ready for strangers."`
	Share      bool   `help:"The signer agrees that a fleet's hubs may have these takes."`
	Delete     string `xor:"change" placeholder:"TEXT" help:"Delete the entry with this text."`
	Forget     string `xor:"change" placeholder:"SIGNER" help:"Delete a signer's takes, for good."`
	Undo       bool   `xor:"change" help:"Take back the last change."`
	Redo       bool   `xor:"change" help:"Take back an undo."`
	formatFlags
	segmentFlag
	Files []string `arg:"" optional:"" name:"file" help:"With --text, videos or landmark arrays with one take in each. Without it, folders of <signer>/<text>/<take>."`
}

// Validate is called by the parser.
func (c *lesson) Validate() error {
	other := c.Delete+c.Forget != "" || c.Undo || c.Redo
	teaches := len(c.Files) > 0
	if teaches && other || c.Text != "" && !teaches || !teaches && !other && c.Empty == "" {
		return errors.New("give --text and some files, a folder, or one of --delete, --forget, --undo, --redo and --empty")
	}
	return c.formatFlags.Validate()
}

func (c *lesson) Run(ctx context.Context, out io.Writer) (err error) {
	shelf := &site.Shelf{Path: c.Phrasebook}
	switch {
	case c.Undo:
		_, err = shelf.Undo("")
	case c.Redo:
		_, err = shelf.Redo("")
	case c.Forget != "":
		err = shelf.Forget(c.Forget)
	case c.Delete != "":
		_, err = shelf.Change(history.Change{Action: "delete", Subject: c.Delete}, c.delete)
	case len(c.Files) > 0:
		err = c.teach(ctx, shelf, out)
	default:
		err = c.startEmpty(shelf, history.Change{Action: "empty"})
	}
	if err != nil {
		return err
	}
	book, _ := shelf.Current()
	_, err = fmt.Fprintf(out, "%s: %d entries\n", c.Phrasebook, len(book.Entries))
	return err
}

func (c *lesson) delete(book *phrasebook.Book) error {
	e := site.Find(book, site.Words{Text: c.Delete, Kind: phrasebook.Kind(c.Kind)})
	if e == nil {
		return errors.New("no entry has that text: a letter or digit also needs --kind")
	}
	return site.Delete(book, e.ID)
}

// startEmpty says so if it drops any of a site's own work.
func (c *lesson) startEmpty(shelf *site.Shelf, change history.Change) error {
	old, _ := shelf.Current()
	if _, err := shelf.Replace(change, phrasebook.Empty(c.Empty)); err != nil {
		return err
	}
	if len(old.Signers())+len(old.Planned)+len(old.Replies) > 0 {
		slog.Warn("what was taught, planned and prepared has gone too: --undo brings it back")
	}
	return nil
}

func (c *lesson) teach(ctx context.Context, shelf *site.Shelf, out io.Writer) error {
	waits, err := c.waits()
	if err != nil {
		return err
	}
	t := &teacher{lesson: c, shelf: shelf, waits: waits, out: out, change: history.Change{Action: "videos", Batch: rand.Text()}}
	defer t.reader.Close()
	if c.Text != "" {
		return t.teachFiles(ctx)
	}
	return t.teachFolders(ctx)
}
