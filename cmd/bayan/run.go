package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"bayan/cmd/internal/cli"
	"bayan/device/camera"
	"bayan/device/console"
	"bayan/device/counter"
	"bayan/device/counter/governor"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/device/panel"
	"bayan/device/refine"
	"bayan/device/system/systemd"
	"bayan/internal/config"
	"bayan/internal/monitor"
	"bayan/internal/web"
	"bayan/models/vision"
	"bayan/pipeline/conversation"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
)

// counterFlags override the settings file.
type counterFlags struct {
	cli.Site
	bookFlag
	Counter  string `placeholder:"NAME" help:"The counter's name."`
	Source   string `placeholder:"S" help:"A camera device, a stream's URL, a video file (played in real time), or demo."`
	Console  string `placeholder:"ADDR" help:"The address of the console, or off."`
	Mirrored bool   `help:"The pictures are flipped, as a selfie is."`
}

func (f *counterFlags) settings() (config.Config, error) {
	return f.Settings(func(s *config.Config) {
		s.Phrasebook, s.Camera.Source = cmp.Or(f.Phrasebook, s.Phrasebook), cmp.Or(f.Source, s.Camera.Source)
		s.Console.Listen = cmp.Or(f.Console, s.Console.Listen)
		s.Counter, s.Camera.Mirrored = cmp.Or(f.Counter, s.Counter), s.Camera.Mirrored || f.Mirrored
	})
}

type run struct {
	counterFlags
	Print bool `help:"Print each answer. Without this, no sentence reaches the terminal or a log."`
}

func (c *run) Run(ctx context.Context, out io.Writer) error {
	settings, err := c.settings()
	if err != nil || cli.StandsBy(settings, "counter") {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	k := newKiosk(settings)
	k.Shelf, k.Alive = &site.Shelf{Path: settings.BookPath()}, systemd.Watchdog()
	if _, err := os.Stat(settings.Phrasebook); settings.Phrasebook != "" && err != nil { // the starter must not stand in for it
		return fmt.Errorf("phrasebook: %w", err)
	}
	if err := k.Shelf.Mend(); err != nil {
		slog.Error("the phrasebook was damaged", "cause", err)
	}
	book, err := k.Shelf.Current()
	if err != nil {
		return err
	}
	if k.Source, err = camera.Find(camera.Settings(settings.Camera), book); err != nil {
		return err
	}
	if k.Nets, err = vision.Load(governor.Networks()); err != nil {
		return err
	}
	defer k.Nets.Close()
	if k.Panel, err = panel.Open(panel.Pins(settings.LEDs)); err != nil {
		return err
	}
	defer k.Panel.Close()
	if k.Interpreter, err = panel.Button(ctx, settings.Buttons.Interpreter); err != nil {
		return err
	}
	if k.Pause, err = panel.Button(ctx, settings.Buttons.Pause); err != nil {
		return err
	}
	if c.Print {
		k.Answered = func(s sentence.Sentence) { fmt.Fprintln(out, describe(s)) }
	}

	operator := console.New(console.Settings{
		Counter: settings.Counter, Networks: k.Nets.String(), Segment: k.Segment,
		Zone: track.Zone(settings.Visit.Zone), ZoneFile: filepath.Join(settings.Folder(), "zone.json"), Fleet: settings.Fleet.Key != "",
	}, k.Shelf)
	defer operator.Close()
	k.Console = operator
	if err := serveConsole(ctx, settings, operator); err != nil { // visitors can be served without it
		slog.Error("there is no console", "cause", err)
	}
	if settings.Fleet.Key != "" {
		folder := filepath.Join(settings.Folder(), "fleet")
		follower := fleet.Follower{
			Counter: k.Name, Broker: k.Broker, Key: settings.Fleet.Key, Group: settings.Fleet.Group, Folder: folder,
			Book: k.Shelf.Current, Install: fleet.Installer{Shelf: k.Shelf, Folder: folder}.Install,
		}
		go follower.Run(ctx)
	}
	slog.Info("starting", "source", k.Source.Name, "entries", len(book.Entries), "networks", k.Nets)
	systemd.Ready()
	return k.Run(ctx)
}

// newKiosk returns one with the settings that a box and a hub's cameras share.
func newKiosk(settings config.Config) *counter.Counter {
	return &counter.Counter{
		Name: settings.Counter, Version: cli.Version(), Broker: link.Settings(settings.MQTT),
		Segment: segment.Settings(settings.Segment), Console: counter.Unattended(settings.Visit.Zone),
		Visit:  conversation.Settings{Pause: settings.Compose.Pause, Confirm: settings.Compose.Confirm, Keep: settings.Visit.Keep},
		Refine: refine.Settings(settings.Refine),
	}
}

// serveConsole returns once the console's address is taken.
func serveConsole(ctx context.Context, settings config.Config, operator *console.Console) error {
	if settings.Console.Listen == config.Off {
		return nil
	}
	sheet, pages := cli.Sheet{Folder: settings.StateFolder(), Role: "counter"}, web.Settings(settings.Pages)
	pages.Password = settings.Console.Password
	pages, err := sheet.Pages("Console", settings.Console.Listen, pages)
	if err != nil {
		return err
	}
	sheet.Save()
	return pages.Start(ctx, settings.Console.Listen, monitor.Handler(cli.Version(), operator.Report, operator.Handler()))
}
