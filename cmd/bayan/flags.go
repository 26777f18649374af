package main

import (
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
)

type bookFlag struct {
	Phrasebook string `placeholder:"FILE" help:"The phrasebook (default: the built-in starter)."`
}

func openBook(path string) (*phrasebook.Book, *classify.Classifier, error) {
	book, err := phrasebook.Open(path)
	if err != nil {
		return nil, nil, err
	}
	classifier, err := classify.New(book)
	return book, classifier, err
}

// formatFlags say what a dataset.toml would.
type formatFlags struct {
	Mirrored bool    `help:"The pictures are flipped, as a selfie is."`
	FPS      float64 `name:"fps" placeholder:"N" help:"The frame rate of landmark arrays (default: from dataset.toml, or 30)."`
	Aspect   float64 `placeholder:"N" help:"Width over height of the pictures behind landmark arrays (default: from dataset.toml, or judged from the face)."`
}

func (f *formatFlags) format() dataset.Format {
	return dataset.Format{Mirrored: f.Mirrored, FPS: f.FPS, Aspect: f.Aspect}
}

// Validate is called by the parser.
func (f *formatFlags) Validate() error { return f.format().Check() }
