package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"bayan/cmd/internal/cli"
	"bayan/device/camera"
	"bayan/device/console"
	"bayan/device/counter"
	"bayan/device/counter/governor"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/device/panel"
	"bayan/device/refine"
	"bayan/device/system/memory"
	"bayan/device/system/systemd"
	"bayan/internal/config"
	"bayan/internal/monitor"
	"bayan/internal/web"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/conversation"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
	"bayan/pipeline/usage"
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

func (r *run) Run(ctx context.Context, out io.Writer) error {
	settings, err := r.settings()
	if err != nil || cli.StandsBy(settings, "counter") {
		return err
	}
	restore := memory.Economise()
	defer restore()
	var tasks sync.WaitGroup
	defer tasks.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	c := newCounter(settings)
	c.Alive = systemd.Watchdog()
	c.Visit.AskForTakes = settings.Visit.AskForTakes
	c.Figures = usage.OpenLedger(filepath.Join(settings.Folder(), "figures"))
	if r.Print {
		c.Answered = func(s sentence.Sentence) { fmt.Fprintln(out, describe(s)) }
	}
	c.Shelf, err = openShelf(settings)
	if err != nil {
		return err
	}
	book, _ := c.Shelf.Current()
	c.Source, err = camera.Find(camera.Settings(settings.Camera), book)
	if err != nil {
		return err
	}
	c.Nets, err = vision.Load(governor.Networks())
	if err != nil {
		return err
	}
	defer c.Nets.Close()
	c.Panel, err = panel.Open(panel.Pins(settings.LEDs))
	if err != nil {
		return err
	}
	defer c.Panel.Close()
	c.Interpreter, err = panel.Button(ctx, settings.Buttons.Interpreter)
	if err != nil {
		return err
	}
	c.Pause, err = panel.Button(ctx, settings.Buttons.Pause)
	if err != nil {
		return err
	}

	login := new(web.Login)
	operator := console.New(console.Settings{
		Counter: settings.Counter, Folder: settings.Folder(), Segment: c.Segment,
		Zone: track.Zone(settings.Visit.Zone), Mirrored: settings.Camera.Mirrored, Fleet: settings.Fleet.Key != "",
		Shelf: c.Shelf, Figures: c.Figures, Login: login,
	})
	defer operator.Close()
	c.Console = operator
	stopConsole, err := serveConsole(ctx, settings, login, operator)
	if err != nil { // Visitors can be served without it.
		slog.Error("there is no console", "cause", err)
	}
	defer stopConsole()
	if settings.Fleet.Key != "" {
		tasks.Go(func() { newFollower(settings, c.Shelf).Run(ctx) })
	}
	slog.Info("starting", "source", c.Source.Name, "entries", len(book.Entries), "networks", c.Nets)
	systemd.Ready()
	return c.Run(ctx)
}

// openShelf recovers a damaged phrasebook. If the counter's own cannot be, the counter starts with no signs,
// so that visitors can type and the console can import another.
func openShelf(settings config.Config) (*site.Shelf, error) {
	shelf := &site.Shelf{Path: settings.BookPath()}
	if _, err := os.Stat(settings.Phrasebook); settings.Phrasebook != "" && err != nil { // The starter must not stand in for it.
		return nil, fmt.Errorf("phrasebook: %w", err)
	}
	if err := errors.Join(shelf.Recover(), site.StripReleases(releaseFolder(settings))); err != nil {
		slog.Warn("the phrasebook's history cannot be kept", "cause", err)
	}
	_, err := shelf.Current()
	if err != nil && settings.Phrasebook == "" && !errors.Is(err, phrasebook.ErrNewer) {
		slog.Error("no sign will be read until a phrasebook is imported", "cause", err)
		return shelf, nil
	}
	return shelf, err
}

func releaseFolder(settings config.Config) string {
	return filepath.Join(settings.Folder(), site.ReleaseFolder)
}

func newFollower(settings config.Config, shelf *site.Shelf) *fleet.Follower {
	return &fleet.Follower{
		Counter: settings.Counter, Broker: link.Settings(settings.MQTT), Key: settings.Fleet.Key, Group: settings.Fleet.Group,
		Folder: releaseFolder(settings), Book: shelf.Current,
		Install: fleet.Installer{Shelf: shelf, Folder: releaseFolder(settings)}.Install,
	}
}

// newCounter returns one with the settings that a box and a hub's cameras share.
func newCounter(settings config.Config) *counter.Counter {
	return &counter.Counter{
		Name: settings.Counter, Version: cli.Version(), Broker: link.Settings(settings.MQTT),
		Segment: segment.Settings(settings.Segment), Console: counter.Unattended(settings.Visit.Zone),
		Visit:  conversation.Settings{Pause: settings.Compose.Pause, Confirm: settings.Compose.Confirm, Keep: settings.Visit.Keep},
		Refine: refine.Settings(settings.Refine),
	}
}

// serveConsole gives the login its passwords, and returns once the console's address is taken.
func serveConsole(ctx context.Context, settings config.Config, login *web.Login, operator *console.Console) (stop func(), err error) {
	stop = func() {}
	if settings.Console.Listen == config.Off {
		return stop, nil
	}
	sheet, pages := cli.Sheet{Folder: settings.StateFolder(), Role: "counter"}, web.Settings(settings.Pages)
	pages.Password = settings.Console.Password
	pages, err = sheet.Pages("Console", settings.Console.Listen, pages)
	if err != nil {
		return stop, err
	}
	sheet.Save()
	login.Password, login.MonitorPassword = pages.Password, pages.MonitorPassword
	login.Chosen, err = web.OpenChosen(filepath.Join(settings.Folder(), "password.json"))
	if err != nil {
		return stop, err
	}
	pages.Password = "" // The login checks it.
	return pages.Start(ctx, settings.Console.Listen, login.Protect(monitor.Handler(cli.Version(), operator.Report, operator.Handler())))
}
