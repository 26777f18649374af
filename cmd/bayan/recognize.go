package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bayan/models/body"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/video"
)

type recognize struct {
	bookFlag
	formatFlags
	segmentFlag
	JSON    bool     `name:"json" help:"Print a line of JSON for each segment."`
	Overlay string   `placeholder:"OUT" help:"Write the one video or photo again, with its landmarks and answers drawn on it."`
	Files   []string `arg:"" name:"file" help:"Videos, photos or landmark arrays (.npy)."`
}

// Validate is called by the parser.
func (c *recognize) Validate() error {
	if c.Overlay != "" && (len(c.Files) != 1 || dataset.IsArray(c.Files[0]) || video.IsPhoto(c.Files[0]) != video.IsPhoto(c.Overlay)) {
		return errors.New("--overlay makes a video of one video, or a photo of one photo")
	}
	if out, err := os.Stat(c.Overlay); err == nil {
		if in, err := os.Stat(c.Files[0]); err == nil && os.SameFile(in, out) {
			return errors.New("--overlay would overwrite the file itself")
		}
	}
	return c.formatFlags.Validate()
}

func (c *recognize) Run(ctx context.Context, out io.Writer) error {
	waits, err := c.waits()
	if err != nil {
		return err
	}
	_, model, err := openBook(c.Phrasebook)
	if err != nil {
		return err
	}
	defer model.Close()
	var reader dataset.Reader
	defer reader.Close()
	return eachFile(ctx, c.Files, func(path string) error {
		format, err := dataset.FormatOf(filepath.Dir(path))
		if err != nil {
			return err
		}
		format = c.format().Over(format)
		var bodies []body.Body
		results, err := recognise.Clip(model, waits, func(each func(body.Body)) error {
			return reader.Read(ctx, path, format, func(b body.Body) {
				if each(b); c.Overlay != "" {
					bodies = append(bodies, b)
				}
			})
		})
		if err == nil && bodies != nil {
			err = c.overlay(ctx, path, format, bodies, results)
		}
		if err != nil {
			return err
		}
		if len(results) == 0 {
			results = []recognise.Result{{Sentence: sentence.Blank(sentence.None, "")}}
		}
		for _, r := range results {
			if err := c.print(out, path, r); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *recognize) overlay(ctx context.Context, path string, format dataset.Format, bodies []body.Body, results []recognise.Result) error {
	out, err := filepath.Abs(c.Overlay) // FFmpeg would take a name such as "a:b.mp4" for a protocol
	if err != nil {
		return err
	}
	clip, err := video.Open(path, video.View{Mirrored: format.Mirrored})
	if err != nil {
		return err
	}
	return recognise.Overlay(ctx, clip, bodies, results, out)
}

func (c *recognize) print(out io.Writer, path string, r recognise.Result) error {
	if !c.JSON {
		_, err := fmt.Fprintf(out, "%s  %.1f-%.1f s  %s\n", path, r.Start, r.End, describe(r.Sentence))
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		File string `json:"file"`
		recognise.Result
	}{path, r})
}

// describe is an answer as a person reads it.
func describe(s sentence.Sentence) string {
	switch s.Outcome {
	case sentence.Sure:
		return strings.TrimSpace(s.Text + "  " + s.English)
	case sentence.Unsure:
		var words []string
		for _, word := range s.Words {
			words = append(words, describeWord(word, len(s.Words) > 1))
		}
		return "(unsure, not spoken: " + strings.TrimSuffix(strings.Join(words, " ")+"; "+s.Reason, "; ") + ")"
	case sentence.None:
		return "(no signing)"
	}
	return "(" + strings.TrimSuffix("please sign again: "+s.Reason, ": ") + ")"
}

// describeWord gives an unsure word as its candidates, which in a line are in brackets.
func describeWord(word sentence.Word, inLine bool) string {
	switch word.Outcome {
	case sentence.Sure:
		return word.Text
	case sentence.Unknown:
		return "[?]"
	}
	var texts []string
	for _, c := range word.Candidates {
		texts = append(texts, c.Text)
	}
	if inLine {
		return "[" + strings.Join(texts, " | ") + "]"
	}
	return strings.Join(texts, " | ")
}
