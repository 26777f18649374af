package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"bayan/cmd/internal/cli"
	"bayan/device/counter"
	"bayan/device/display"
	"bayan/device/link"
	"bayan/device/system/secrets"
	"bayan/device/system/systemd"
	"bayan/hub"
	"bayan/hub/releases"
	"bayan/hub/store"
	"bayan/internal/config"
	"bayan/internal/files"
	"bayan/internal/web"
	"bayan/pipeline/segment"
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

func (f *hubFlags) with(ctx context.Context, work func(context.Context, config.Config, *store.Store) error) error {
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
	return work(ctx, settings, db)
}

type hubServe struct{ hubFlags }

func (c *hubServe) Run(ctx context.Context) error { return c.with(ctx, serveHub) }

func serveHub(ctx context.Context, settings config.Config, db *store.Store) error {
	folder := settings.StateFolder()
	sheet := cli.Sheet{Folder: folder, Role: "hub", Authority: filepath.Join(folder, "hub-authority.pem")}
	pages := web.Settings(settings.Pages)
	pages.Password = settings.Hub.Password
	pages, err := sheet.Pages("Fleet page", settings.Hub.Listen, pages)
	if err != nil {
		return err
	}
	key, err := secrets.SigningKey(filepath.Join(folder, "hub-signing.key"))
	if err != nil {
		return err
	}
	listener, err := pages.Listen(ctx, settings.Hub.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	s := hub.Settings{
		Version: cli.Version(), Store: db, Broker: link.Settings(settings.MQTT), Key: key, Folder: folder,
		Login:   &web.Login{Password: pages.Password, MonitorPassword: pages.MonitorPassword, AsksName: true},
		Segment: segment.Settings(settings.Segment), Interpreter: display.Interpreter(settings.Interpreter),
		Capacity:   cmp.Or(settings.Hub.Cameras, camerasPerCore*runtime.GOMAXPROCS(0)),
		Sentences:  time.Duration(settings.Hub.SentenceDays) * 24 * time.Hour,
		NewCounter: func() *counter.Counter { return newCounter(settings) }, Alive: systemd.Watchdog(),
	}
	if settings.Pages.Certificate == config.Auto {
		s.Authority, err = secrets.AuthorityCertificate(sheet.Authority)
		if err != nil {
			return err
		}
	}
	h, err := hub.Start(ctx, s)
	if err != nil {
		return err
	}
	defer h.Close()
	if !h.Releases.Signs() {
		slog.Warn("this hub cannot sign rollouts: its hub-signing.key is not the fleet's")
	}
	sheet.Add("For the bayan.toml of each counter", fmt.Sprintf("[fleet]\nkey = %q\n", h.Releases.FleetKey))
	sheet.Save()
	systemd.Ready()
	pages.Password = "" // The hub checks it, or a token in its place.
	return pages.Serve(ctx, listener, h.Handler())
}

type hubTrain struct {
	hubFlags
	Group string `default:"default" help:"The group whose phrasebook the pool is added to."`
}

func (c *hubTrain) Run(ctx context.Context, out io.Writer) error {
	return c.with(ctx, func(ctx context.Context, _ config.Config, db *store.Store) error {
		version, err := releases.Train(ctx, db, c.Group, progress)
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
	return c.with(ctx, func(ctx context.Context, _ config.Config, db *store.Store) error { return db.Backup(ctx, c.File) })
}

type hubRestore struct {
	hubFlags
	AsItWas bool   `help:"Restore the tokens and the pool even with no record of erasures. Use it only if nothing was revoked or deleted since the backup."`
	File    string `arg:"" help:"A file that backup wrote."`
}

func (c *hubRestore) Run(ctx context.Context, out io.Writer) error {
	return c.with(ctx, func(ctx context.Context, settings config.Config, db *store.Store) error {
		var record store.Record
		path := hub.RecordPath(settings.StateFolder())
		if err := files.ReadJSON(path, &record); err != nil {
			return err
		}
		kept, err := db.Restore(ctx, c.File, record, c.AsItWas)
		switch {
		case err != nil:
		case !kept:
			fmt.Fprintf(out, "Restored without the tokens and the pool, and with every camera revoked: no %s says what was erased since the backup.\n", path)
		case record.Until > 0:
			fmt.Fprintf(out, "Restored, less what was revoked or deleted up to %s.\n", time.UnixMilli(record.Until).Format(time.DateTime))
		}
		return err
	})
}
