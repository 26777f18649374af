package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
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
	Files []string `arg:"" optional:"" name:"file" help:"Videos or landmark arrays, with one take in each."`
}

// Validate is called by the parser.
func (c *lesson) Validate() error {
	if (c.Text == "") != (len(c.Files) == 0) || c.Text+c.Delete+c.Forget+c.Empty == "" && !c.Undo && !c.Redo {
		return errors.New("give --text and some files, or one of --delete, --forget, --undo, --redo and --empty")
	}
	return c.formatFlags.Validate()
}

func (c *lesson) Run(ctx context.Context, out io.Writer) error {
	shelf := &site.Shelf{Path: c.Phrasebook}
	if c.Undo {
		return shelf.Undo()
	} else if c.Redo {
		return shelf.Redo()
	}
	old, err := shelf.Current()
	if err != nil {
		return err
	}
	book := old.Clone()
	if c.Empty != "" {
		book = phrasebook.Empty(c.Empty)
	}
	switch e := site.Find(book, site.Words{Text: c.Delete, Kind: phrasebook.Kind(c.Kind)}); {
	case c.Text != "":
		err = c.add(ctx, book)
	case c.Forget != "":
		if err = shelf.Purge(); !site.Forget(book, c.Forget) { // which may hold takes that this version does not
			err = cmp.Or(err, fmt.Errorf("no take is by %q; the earlier versions were deleted", c.Forget))
		}
	case e != nil:
		err = site.Delete(book, e.ID)
	case c.Delete != "":
		err = errors.New("no entry has that text: a letter or digit also needs --kind")
	}
	if err == nil {
		err = learn.Teach(book)
	}
	if err == nil {
		err = shelf.Replace(old, book)
	}
	if err == nil && c.Forget != "" {
		err = shelf.Purge()
	}
	if err != nil {
		return err
	}
	if e := site.Find(book, c.words()); e != nil {
		readiness := map[bool]string{true: "ready for strangers", false: "only a close match is spoken until three people have signed it alike"}[e.Ready]
		fmt.Fprintf(out, "%s  %s: %d takes, signers: %d; %s\n", e.ID, e.Text, len(e.Takes), len(e.Signers()), readiness)
	}
	_, err = fmt.Fprintf(out, "%s: %d entries\n", c.Phrasebook, len(book.Entries))
	return err
}

var verdicts = map[site.Verdict]string{
	site.Unseen: "left out: no signing was found", site.Poor: "left out: ", site.Like: "it is very like ",
	site.Broken: "left out: the hands come to rest within it", site.Unlike: "it is unlike the other takes",
}

func (c *lesson) words() site.Words {
	return site.Words{Text: c.Text, English: c.English, Speech: c.Speech, Kind: phrasebook.Kind(c.Kind)}
}

func (c *lesson) add(ctx context.Context, book *phrasebook.Book) error {
	words := c.words()
	var reader dataset.Reader
	defer reader.Close()
	waits, err := c.waits()
	if err != nil {
		return err
	}
	judge, err := site.NewJudge(book, words)
	if err != nil {
		return err
	}
	defer judge.Close()
	var takes []site.Take
	err = cmp.Or(words.Check(), eachFile(ctx, c.Files, func(path string) error {
		format, err := dataset.FormatOf(filepath.Dir(path))
		if err != nil {
			return err
		}
		var bodies []body.Body
		if err := reader.Read(ctx, path, c.format().Over(format), func(b body.Body) { bodies = append(bodies, b) }); err != nil {
			return err
		}
		take := site.TakeOf(c.Signer, waits.Cut(bodies))
		if err := judge.Review(&take, takes); err != nil {
			return err
		}
		take.Shared = c.Share
		if takes = append(takes, take); take.Verdict != site.Good {
			slog.Warn(path + ": " + verdicts[take.Verdict] + take.Detail)
		}
		return nil
	}))
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	} else if site.Usable(takes) == nil {
		return errors.New("nothing was changed: no take can be used")
	}
	_, err = site.Add(book, words, site.Usable(takes))
	return err
}
