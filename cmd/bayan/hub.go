package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"bayan/cmd/internal/cli"
	"bayan/device/counter"
	"bayan/device/display"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/device/system/secrets"
	"bayan/device/system/systemd"
	"bayan/hub"
	"bayan/hub/store"
	"bayan/internal/config"
	"bayan/internal/web"
	"bayan/pipeline/segment"
	"bayan/pipeline/training/learn"
)

// camerasPerCore leaves time to spare while every visitor signs at once: docs/hub.md has the figures.
const camerasPerCore = 4

type hubCommands struct {
	Serve   hubServe   `cmd:"" default:"withargs" help:"Be the hub. This is the default."`
	Train   hubTrain   `cmd:"" help:"Make a phrasebook from the pooled takes."`
	Backup  hubBackup  `cmd:"" help:"Copy the hubs' database to a file, while they work."`
	Restore hubRestore `cmd:"" help:"Fill a new database from a backup."`
}

// hubFlags open a hub's database.
type hubFlags struct {
	cli.Site
	Listen string `placeholder:"ADDR" help:"The address of the hub's pages and API."`
}

func (f *hubFlags) with(ctx context.Context, work func(config.Config, *store.Store) error) error {
	settings, err := f.Settings(func(s *config.Config) { s.Hub.Listen = cmp.Or(f.Listen, s.Hub.Listen) })
	if err == nil {
		err = os.MkdirAll(settings.StateFolder(), 0o700)
	}
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, cmp.Or(settings.Hub.Database, filepath.Join(settings.StateFolder(), "hub.db")))
	if err != nil {
		return err
	}
	defer db.Close()
	return work(settings, db)
}

type hubServe struct{ hubFlags }

func (c *hubServe) Run(ctx context.Context) error {
	return c.with(ctx, func(settings config.Config, db *store.Store) error {
		sheet, pages := cli.Sheet{Folder: settings.StateFolder(), Role: "hub"}, web.Settings(settings.Pages)
		pages.Password = settings.Hub.Password
		pages, err := sheet.Pages("Fleet page", settings.Hub.Listen, pages)
		if err != nil {
			return err
		}
		key, err := secrets.SigningKey(filepath.Join(sheet.Folder, "hub-signing.key"))
		if err != nil {
			return err
		}
		listener, err := pages.Listen(ctx, settings.Hub.Listen)
		if err != nil {
			return err
		}
		defer listener.Close()
		h, err := hub.Start(ctx, hub.Settings{
			Version: cli.Version(), Store: db, Broker: link.Settings(settings.MQTT), Pages: pages, Key: key,
			Folder: filepath.Join(sheet.Folder, "hub-phrasebooks"), Segment: segment.Settings(settings.Segment),
			Interpreter: display.Interpreter(settings.Interpreter),
			Cameras:     cmp.Or(settings.Hub.Cameras, camerasPerCore*runtime.GOMAXPROCS(0)),
			Sentences:   time.Duration(settings.Hub.SentenceDays) * 24 * time.Hour,
			Kiosk:       func() *counter.Counter { return newCounter(settings) }, Train: c.train, Alive: systemd.Watchdog(),
		})
		if err != nil {
			return err
		}
		defer h.Close()
		if h.FleetKey != fleet.PublicKey(key) {
			slog.Warn("this hub cannot sign rollouts: its hub-signing.key is not the fleet's")
		}
		sheet.Add("For the bayan.toml of each counter", fmt.Sprintf("[fleet]\nkey = %q\n", h.FleetKey))
		sheet.Save()
		systemd.Ready()
		pages.Password = "" // the hub checks it, or a token in its place
		return pages.Serve(ctx, listener, h.Handler())
	})
}

func (c *hubServe) train(ctx context.Context, group string) error {
	output, err := gently(ctx, "hub", "train", "--config="+c.Config, "--group="+group).CombinedOutput()
	if _, cause, found := bytes.Cut(output, []byte("bayan: ")); err != nil && found {
		return fmt.Errorf("%s", bytes.TrimSpace(cause))
	}
	return err
}

// gently returns a command that runs this program at the lowest priority, so that the cameras go first.
func gently(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "nice", append([]string{"-n", "19", fmt.Sprintf("/proc/%d/exe", os.Getpid())}, args...)...)
}

type hubTrain struct {
	hubFlags
	Group string `default:"default" help:"The group whose hand shapes, wordings and recordings are kept."`
}

func (c *hubTrain) Run(ctx context.Context, out io.Writer) error {
	return c.with(ctx, func(_ config.Config, db *store.Store) error {
		version, err := hub.Train(ctx, db, c.Group, learn.Options{Seed: 1, Progress: progress})
		if err == nil {
			_, err = fmt.Fprintf(out, "%s: %d entries\n", version.Hash, version.Entries)
		}
		return err
	})
}

type hubBackup struct {
	hubFlags
	File string `arg:"" help:"A file that is not yet there."`
}

func (c *hubBackup) Run(ctx context.Context) error {
	return c.with(ctx, func(_ config.Config, db *store.Store) error { return db.Backup(ctx, c.File) })
}

type hubRestore struct {
	hubFlags
	File string `arg:"" help:"A file that backup wrote."`
}

func (c *hubRestore) Run(ctx context.Context) error {
	return c.with(ctx, func(_ config.Config, db *store.Store) error { return db.Restore(ctx, c.File) })
}
