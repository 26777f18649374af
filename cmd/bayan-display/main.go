// Command bayan-display is the speaker and display unit.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"bayan/cmd/internal/cli"
	"bayan/device/config"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/speaker"
)

type command struct {
	cli.Counter
	Listen  string           `placeholder:"ADDR" help:"The address of the visitor's page, on loopback."`
	Wav     string           `placeholder:"DIR" help:"Speak into a file for each sentence, not the sound card."`
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	cli.Main("bayan-display", "Speaks a counter's sentences, and serves the visitor's screen.", new(command))
}

func (c *command) Run(ctx context.Context) error {
	settings, err := c.Settings(func(s *config.Config) { s.Display.Listen = cmp.Or(c.Listen, s.Display.Listen) })
	if err != nil {
		return err
	}
	voice := &speaker.Speaker{Settings: speaker.Settings(settings.Speech), Folder: c.Wav}
	if _, err := voice.Synthesise(ctx, "1"); err != nil {
		slog.Warn("no voice: sentences will be shown, but not spoken", "cause", err)
	}
	if c.Wav != "" {
		if err := os.MkdirAll(c.Wav, 0o700); err != nil {
			return err
		}
	} else if err := voice.Probe(ctx); err != nil {
		slog.Warn("no sound card: sentences will be shown, but not spoken", "cause", err)
	}

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", settings.Display.Listen)
	if err != nil {
		return fmt.Errorf("the visitor's page: %w", err)
	}
	slog.Info("the visitor's page is at http://" + listener.Addr().String() + "/")
	screen := display.NewScreen()
	defer link.DialDisplay(link.Settings(settings.MQTT), settings.Counter, screen, voice).Close()

	server := &http.Server{Handler: screen.Handler(), ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
