package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"

	"golang.org/x/sys/unix"

	"bayan/pipeline/learn"
)

type train struct {
	learningFlags
	Out      string   `required:"" placeholder:"FILE" help:"The phrasebook to write."`
	Language string   `placeholder:"NAME" help:"The sign language (default: from dataset.toml)."`
	Datasets []string `arg:"" name:"dataset" help:"Folders of <signer>/<label>/<take>."`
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
	book, _, err := learn.Train(ctx, set, c.options("training"))
	if err != nil {
		return err
	}
	for _, e := range set.Entries {
		if book.Index(e.ID) < 0 {
			slog.Warn("entry " + e.ID + " is left out: none of its takes can be used")
		}
	}
	learn.AddGuides(book, set)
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
