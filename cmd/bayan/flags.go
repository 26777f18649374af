package main

import (
	"bayan/internal/config"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
)

type bookFlag struct {
	Phrasebook string `placeholder:"FILE" help:"The phrasebook (default: the built-in starter)."`
}

func openBook(path string) (*phrasebook.Book, *recognise.Model, error) {
	book, err := site.Open(path)
	if err != nil {
		return nil, nil, err
	}
	model, err := recognise.Load(book)
	return book, model, err
}

// segmentFlag names the site whose counters' waits cut recordings into segments.
type segmentFlag struct {
	Config string `placeholder:"FILE" help:"The settings file whose [segment] waits are used (default: ${config}, if it exists)."`
}

func (f segmentFlag) waits() (segment.Settings, error) {
	settings, err := config.Load(f.Config)
	if err != nil {
		return segment.Settings{}, err
	}
	return segment.Settings(settings.Segment), settings.Check()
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
