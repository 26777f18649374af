// Command bayan-display is the speaker and display unit.
package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"bayan/cmd/internal/cli"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/microphone"
	"bayan/device/panel"
	"bayan/device/speaker"
	"bayan/device/system/broker"
	"bayan/device/system/systemd"
	"bayan/internal/config"
	"bayan/internal/monitor"
	"bayan/internal/web"
)

type command struct {
	cli.Site
	Counter []string         `placeholder:"NAME" sep:"none" help:"The counter to serve. Give it again for each further one."`
	Listen  string           `placeholder:"ADDR" help:"The address of the screens."`
	Screen  string           `placeholder:"PORT" help:"Also serve the visitor's screen alone on this loopback port, with no login, for the board's own browser."`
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
		} else if len(s.Display.Counters)+len(s.Display.Paired) == 0 {
			s.Display.Counters = []string{s.Counter}
		}
	})
	if err != nil || cli.StandsBy(settings, "display") {
		return err
	}
	if c.Wav != "" {
		if err := os.MkdirAll(c.Wav, 0o700); err != nil {
			return err
		}
	}
	sheet := cli.Sheet{Folder: settings.StateFolder(), Role: "display"}
	pages, err := sheet.Pages("Screens", settings.Display.Listen, web.Settings(settings.Pages))
	if err != nil {
		return err
	}
	// The address is taken first, so that a second copy of the program speaks nothing.
	listener, err := pages.Listen(ctx, settings.Display.Listen)
	if err != nil {
		return err
	}
	counters, err := pair(settings, &sheet)
	if err != nil {
		return err
	}
	if devices := speaker.Devices(); devices != "" { // an image has no shell to ask
		sheet.Add("Sound cards, for speech.device", devices)
	}
	sheet.Save()

	talkButton, err := panel.Button(ctx, settings.Buttons.Talk)
	if err != nil {
		return err
	}
	unit := display.Start(display.Settings{
		Counters: counters, Speaker: &speaker.Speaker{Settings: speaker.Settings(settings.Speech), Folder: c.Wav},
		Replies: settings.Display.Replies, Interpreter: display.Interpreter(settings.Interpreter),
		Transcribe: microphone.Settings(settings.Transcribe), TalkButton: talkButton, Folder: filepath.Join(sheet.Folder, "catalogs"),
	})
	defer unit.Close()
	if c.Screen != "" {
		stop, err := web.Settings{}.Start(ctx, "127.0.0.1:"+c.Screen, unit.VisitorHandler())
		if err != nil {
			return err
		}
		defer stop()
	}
	systemd.Ready()
	go unit.Watch(ctx, systemd.Watchdog())
	return pages.Serve(ctx, listener, monitor.Handler(cli.Version(), unit.Report, unit.Handler()))
}

// pair returns the counters to serve: those on the configured broker, and then those on this unit's own.
func pair(settings config.Config, sheet *cli.Sheet) (counters []display.Counter, err error) {
	for _, name := range settings.Display.Counters {
		counters = append(counters, display.Counter{Name: name, Broker: link.Settings(settings.MQTT)})
	}
	paired := settings.Display.Paired
	logins, err := broker.Prepare(filepath.Join(sheet.Folder, "broker"), settings.Display.PairedPort, settings.MQTT.Prefix, paired)
	for i, login := range logins {
		counters = append(counters, display.Counter{Name: paired[i], Broker: login})
		sheet.Add("For the bayan.toml of "+paired[i]+", in place of the same keys", broker.Invitation(paired[i], login))
	}
	return counters, err
}
