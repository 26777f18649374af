package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"

	"bayan/cmd/internal/cli"
	"bayan/device/camera"
	"bayan/device/config"
	"bayan/device/governor"
	"bayan/device/kiosk"
	"bayan/device/link"
	"bayan/device/panel"
	"bayan/device/refine"
	"bayan/models/vision"
	"bayan/pipeline"
	"bayan/pipeline/compose"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

// counterFlags override the settings file.
type counterFlags struct {
	cli.Site
	bookFlag
	Counter  string `placeholder:"NAME" help:"The counter's name."`
	Source   string `placeholder:"S" help:"A camera device, a stream's URL, a video file (played in real time), or demo."`
	Mirrored bool   `help:"The pictures are flipped, as a selfie is."`
}

func (f *counterFlags) settings() (config.Config, error) {
	return f.Settings(func(s *config.Config) {
		s.Phrasebook, s.Camera.Source = cmp.Or(f.Phrasebook, s.Phrasebook), cmp.Or(f.Source, s.Camera.Source)
		s.Counter, s.Camera.Mirrored = cmp.Or(f.Counter, s.Counter), s.Camera.Mirrored || f.Mirrored
	})
}

type run struct {
	counterFlags
	Print bool `help:"Print each sentence. Otherwise none reaches a log."`
}

func (c *run) Run(ctx context.Context, out io.Writer) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	book, classifier, err := openBook(settings.Phrasebook)
	if err != nil {
		return err
	}
	defer classifier.Close()
	source, err := camera.Find(camera.Settings(settings.Camera), book)
	if err != nil {
		return err
	}
	nets, err := vision.Load(governor.Networks())
	if err != nil {
		return err
	}
	defer nets.Close()
	leds, err := panel.Open(panel.Pins(settings.LEDs))
	if err != nil {
		return err
	}
	defer leds.Close()

	k := kiosk.Kiosk{
		Counter: settings.Counter, Broker: link.Settings(settings.MQTT), Book: book, Source: source, Panel: leds,
		Nets: nets, Recogniser: pipeline.New(classifier, segment.Settings(settings.Segment)),
		Zone: track.Zone(settings.Visit.Zone), Keep: settings.Visit.Keep,
		Compose: compose.Settings(settings.Compose), Refine: refine.Settings(settings.Refine),
	}
	ctx, release := context.WithCancel(ctx)
	defer release()
	if k.Interpreter, err = panel.Button(ctx, settings.Buttons.Interpreter); err != nil {
		return err
	}
	if k.Pause, err = panel.Button(ctx, settings.Buttons.Pause); err != nil {
		return err
	}
	if c.Print {
		k.Answered = func(s sentence.Sentence) { fmt.Fprintln(out, describe(s)) }
	}
	slog.Info("starting", "source", source.Name, "entries", len(book.Entries), "networks", nets)
	return k.Run(ctx)
}
