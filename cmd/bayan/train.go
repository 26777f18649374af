package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"

	"golang.org/x/sys/unix"

	"bayan/pipeline/training/learn"
)

type train struct {
	learningFlags
	Out          string   `required:"" placeholder:"FILE" help:"The phrasebook to write."`
	Language     string   `placeholder:"NAME" help:"The sign language (default: from dataset.toml)."`
	GuideSigners int      `default:"1" placeholder:"N" help:"Give no guide to an entry with fewer signers, so that none is one person's own signing."`
	KeepTakes    bool     `help:"Keep the takes in the phrasebook under their signers' names, as lessons do."`
	Datasets     []string `arg:"" name:"dataset" help:"Folders of takes, or tables of hand landmarks."`
}

func (c *train) Run(ctx context.Context, out io.Writer) error {
	if err := unix.Access(filepath.Dir(c.Out), unix.W_OK); err != nil { // before the work, not after it
		return fmt.Errorf("cannot write %s: %w", c.Out, err)
	}
	set, err := c.load(ctx, c.Datasets...)
	if err != nil {
		return err
	}
	set.Language = cmp.Or(c.Language, set.Language, "unspecified")
	options, err := c.options(ctx)
	if err != nil {
		return err
	}
	o := options("")
	o.GuideSigners, o.KeepTakes = c.GuideSigners, c.KeepTakes
	result, err := learn.Train(ctx, set, o)
	if err != nil {
		return err
	}
	book := result.Book
	for _, pair := range result.Alike {
		slog.Warn(fmt.Sprintf("cannot tell %s (%s) from %s (%s): they will seldom be spoken", pair[0], set.Text(pair[0]), pair[1], set.Text(pair[1])))
	}
	for _, pair := range result.Ambiguous {
		slog.Warn(fmt.Sprintf("some signers make %s (%s) as others make %s (%s): both will be offered, and never spoken unasked",
			pair[0], set.Text(pair[0]), pair[1], set.Text(pair[1])))
	}
	for _, e := range set.Entries {
		if book.Index(e.ID) < 0 {
			slog.Warn("entry " + e.ID + " is left out: none of its takes can be used")
		}
	}
	slog.Info("checking guides with the drawn signer")
	if err := learn.MarkDemo(ctx, book); err != nil {
		return err
	}
	if err := book.Save(c.Out); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s: %d entries from %d takes\n", c.Out, len(book.Entries), len(set.Takes))
	return err
}
