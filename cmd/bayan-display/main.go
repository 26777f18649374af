// Command bayan-display is the speaker and display unit.
package main

import (
	"cmp"
	"context"
	"os"

	"github.com/alecthomas/kong"

	"bayan/cmd/internal/cli"
	"bayan/device/config"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/device/web"
)

type command struct {
	cli.Site
	Counter []string         `placeholder:"NAME" sep:"none" help:"The counter to serve. Give it again for each further one."`
	Listen  string           `placeholder:"ADDR" help:"The address of the screens."`
	Wav     string           `placeholder:"DIR" help:"Speak into a file for each sentence, not the sound card."`
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	cli.Main("bayan-display", "Speaks a counter's sentences, and serves the visitor's screen at / and the staff's at /staff.", new(command))
}

func (c *command) Run(ctx context.Context) error {
	settings, err := c.Settings(func(s *config.Config) {
		if s.Display.Listen = cmp.Or(c.Listen, s.Display.Listen); len(c.Counter) > 0 {
			s.Display.Counters = c.Counter
		} else if len(s.Display.Counters) == 0 {
			s.Display.Counters = []string{s.Counter}
		}
	})
	if err != nil {
		return err
	}
	if c.Wav != "" {
		if err := os.MkdirAll(c.Wav, 0o700); err != nil {
			return err
		}
	}
	// The address is taken first, so that a second copy of the program speaks nothing.
	pages := web.Settings(settings.Pages)
	listener, err := pages.Listen(ctx, settings.Display.Listen)
	if err != nil {
		return err
	}
	voice := &speaker.Speaker{Settings: speaker.Settings(settings.Speech), Folder: c.Wav}
	unit := display.Start(link.Settings(settings.MQTT), settings.Display.Counters, settings.Display.Replies, voice)
	defer unit.Close()
	return pages.Serve(ctx, listener, unit.Handler())
}
