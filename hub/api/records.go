package api

import (
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"bayan/hub/store"
	"bayan/internal/web"
	"bayan/pipeline/usage"
)

// figures returns the report of the fleet, or of the site or the counter that a call names.
func (a *API) figures(c *call) (*usage.Report, error) {
	scope := store.Scope{Kind: store.OfFleet}
	for _, kind := range []string{store.OfSite, store.OfCounter} {
		if c.URL.Query().Has(kind) {
			scope = store.Scope{Kind: kind, Name: c.query(kind)}
		}
	}
	return a.Roster.Figures(c.Context(), scope, c.query("period"), a.Releases.Texts())
}

func (a *API) figuresCSV(w http.ResponseWriter, c *call) error {
	report, err := a.figures(c)
	if err != nil {
		return err
	}
	web.Attach(w, "text/csv; charset=utf-8", "bayan-"+report.Period+".csv")
	return report.WriteCSV(w, c.query("table"))
}

func (a *API) listDeeds(c *call) (any, error) {
	before, err := c.before()
	if err != nil {
		return nil, err
	}
	return a.Store.Deeds(c.Context(), before)
}

func (a *API) backup(w http.ResponseWriter, c *call) error {
	path := filepath.Join(a.Folder, rand.Text()+".db")
	defer os.Remove(path)
	if err := a.Store.Backup(c.Context(), path); err != nil {
		return err
	}
	a.note(c, "backup")
	if err := a.Erased(c.Context()); err != nil { // The record must reach past a backup for a restore to trust it.
		return err
	}
	web.Attach(w, "application/vnd.sqlite3", "bayan-hub-"+time.Now().Format(time.DateOnly)+".db")
	http.ServeFile(w, c.Request, path)
	return nil
}
