// Package cli is what the two programs' command lines share.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"bayan/internal/config"
)

// version is set by the Makefile.
var version = "unversioned"

// Version is the program's.
func Version() string { return version }

// Main runs a program and exits: 0 if it is done, 1 if it failed, and 2 for wrong use.
func Main(name, description string, grammar any) {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C is not caught
	os.Exit(Run(ctx, name, description, grammar, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs the command that the arguments name, and returns the exit status. A command's Run
// method may take the context, and an io.Writer for its results.
func Run(ctx context.Context, name, description string, grammar any, args []string, stdout, stderr io.Writer) int {
	parser := kong.Must(grammar, kong.Name(name), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": name + " " + version, "config": config.DefaultPath},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.BindTo(stdout, (*io.Writer)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "%s: %v\nTry %s --help.\n", name, err, name)
		return 2
	}
	if err := command.Run(); err != nil {
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		fmt.Fprintf(stderr, "%s: %v\n", name, err)
		return 1
	}
	return 0
}

// Site is the flags that say where a program belongs.
type Site struct {
	Config string `placeholder:"FILE" help:"The settings file (default: ${config}, if it exists)."`
	Broker string `placeholder:"URL" help:"The MQTT broker, such as tcp://127.0.0.1:1883."`
}

// Settings returns the file's settings under these flags, and under the command's own.
func (c *Site) Settings(override func(*config.Config)) (config.Config, error) {
	settings, err := config.Load(c.Config)
	if err != nil {
		return settings, err
	}
	settings.MQTT.Broker = cmp.Or(c.Broker, settings.MQTT.Broker)
	override(&settings)
	return settings, settings.Check()
}
