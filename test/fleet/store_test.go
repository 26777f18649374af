package fleet

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

func sqlite(t *testing.T) func() string {
	return func() string { return filepath.Join(t.TempDir(), "a?b #c.db") }
}

func open(t *testing.T, address string) *store.Store {
	db := rig.Must(store.Open(t.Context(), address))
	t.Cleanup(db.Close)
	return db
}

func want(t *testing.T, got any, text string) {
	t.Helper()
	if fmt.Sprint(got) != text {
		t.Errorf("want %s, got %v", text, got)
	}
}

func wantError(t *testing.T, got, err error) {
	t.Helper()
	if !errors.Is(got, err) {
		t.Errorf("want %v, got %v", err, got)
	}
}

func TestSQLite(t *testing.T) { tryStore(t, sqlite(t)) }

func TestMariaDBIsReachedOnlyWithItsOwnAuthority(t *testing.T) {
	needLong(t)
	address := mariaDB(t, new(issue(t)))()
	open(t, address)
	plain, _, _ := strings.Cut(address, "?")
	for address, cause := range map[string]string{plain: "denied", plain + "?ca=" + url.QueryEscape(issue(t).authority): "unknown authority"} {
		if _, err := store.Open(t.Context(), address); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: want %q, got %v", address, cause, err)
		}
	}
}

func TestMariaDB(t *testing.T) {
	needLong(t)
	create := mariaDB(t, new(issue(t)))
	tryStore(t, create)
	var hubs sync.WaitGroup // that start at once
	for _, address := range slices.Repeat([]string{create()}, 4) {
		hubs.Go(func() { rig.Must(open(t, address).Trust(t.Context(), "key")) })
	}
	hubs.Wait()
}

func tryStore(t *testing.T, create func() string) {
	address := create()
	db := open(t, address)
	for _, try := range []func(*testing.T, *store.Store){tryCameras, tryTakes, tryCounts, trySentences, tryFigures, tryJournal} {
		try(t, db)
	}
	ctx, file := t.Context(), bytes.Repeat([]byte{0, 0xff, '\''}, 6<<20) // more than a packet of MySQL's
	version := rig.Must(db.AddVersion(ctx, "الأول", 3, file))
	want(t, rig.Must(db.AddVersion(ctx, "again", 3, file)).Name, "الأول")
	for i, group := range []string{"007", "007", "7"} {
		rig.Check(db.AddRollout(ctx, store.Rollout{Group: group, Serial: 1<<41 + int64(i), Signature: []byte{0xff}, Action: "trial", Only: []string{"c"}}))
	}
	want(t, rig.Must(db.Rollouts(ctx))[1:], "[{{007 2199023255553  0 [255]} 0 trial   [c]} {{7 2199023255554  0 [255]} 0 trial   [c]}]")
	want(t, rig.Must(db.Trust(ctx, "first"))+rig.Must(db.Trust(ctx, "second")), "firstfirst")
	token := rig.Must(db.AddCaller(ctx, store.Caller{Name: "a", Scope: "manage"}))

	// A backup is made while the database is open, and restores into either kind.
	everything := func(db *store.Store) string {
		return fmt.Sprint(rig.Must(db.Cameras(ctx)), rig.Must(db.CallerOf(ctx, token)), rig.Must(db.Versions(ctx)), rig.Must(db.Rollouts(ctx)), rig.Must(db.Key(ctx)),
			rig.Must(db.Totals(ctx, store.OfSite, "2027")), rig.Must(db.Events(ctx, "c")), rig.Must(db.Deeds(ctx, 1<<60)), rig.Must(db.Places(ctx)),
			rig.Must(db.Takes(ctx, true)), rig.Must(db.Counters(ctx)), rig.Must(db.Counts(ctx, 1)), bytes.Equal(rig.Must(db.File(ctx, version.Hash)), file))
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	want(t, open(t, create()).Backup(ctx, backup), "there is nothing to copy: no hub has used that database")
	rig.Check(db.Backup(ctx, backup))
	for _, restored := range []*store.Store{open(t, create()), open(t, sqlite(t)())} {
		want(t, rig.Must(restored.Restore(ctx, backup, rig.Must(db.Record(ctx)), false)), "true")
		want(t, everything(restored), everything(db))
		want(t, len(rig.Must(restored.Sentences(ctx, "c", 1<<60))), "0")
		_, err := restored.Restore(ctx, backup, store.Record{}, true)
		want(t, err, "table facts: it is not empty: restore into a new database, before any hub uses it")
	}
	if info := rig.Must(os.Stat(backup)); db.Backup(ctx, backup) == nil || info.Mode().Perm() != 0o600 || !strings.HasSuffix(everything(db), "true") {
		t.Errorf("a backup was overwritten or is %v, or a file has changed", info.Mode())
	}
}

func tryCameras(t *testing.T, db *store.Store) {
	ctx := t.Context()
	for _, id := range []string{"desk", "Desk", "شباك"} {
		rig.Check(db.AddCamera(ctx, store.Camera{ID: id, Mirrored: true}))
	}
	wantError(t, db.AddCamera(ctx, store.Camera{ID: "desk"}), store.ErrTaken)
	_, err := db.Pair(ctx, rig.Must(db.Invite(ctx, "desk", -time.Second)))
	wantError(t, err, store.ErrMissing)
	token := rig.Must(db.Pair(ctx, rig.Must(db.Invite(ctx, "desk", time.Hour))))

	rig.Check(db.Claim(ctx, "desk", "one", -time.Second))
	rig.Check(db.Claim(ctx, "desk", "two", time.Hour))
	rig.Check(db.Release(ctx, "desk", "one"))
	wantError(t, db.Claim(ctx, "desk", "one", time.Hour), store.ErrMissing)
	want(t, rig.Must(db.CameraOf(ctx, token)).Hub, "two")
	for range 2 {
		rig.Check(db.Revoke(ctx, "desk"))
	}
	wantError(t, db.Claim(ctx, "desk", "two", time.Hour), store.ErrMissing)
	_, err = db.CameraOf(ctx, token)
	wantError(t, err, store.ErrMissing)
}

// motionOf returns one that is unlike that of any other id.
func motionOf(id string) []byte { return make(body.Motion, id[0]).Bytes() }

func tryTakes(t *testing.T, db *store.Store) {
	ctx := t.Context()
	add := func(counter, id, signer string) {
		rig.Check(db.AddTake(ctx, counter, link.Take{ID: id, Signer: signer, Text: "نعم 👍", Motion: motionOf(id)}))
	}
	add("c", "1", "سارة")
	add("c", "1", "سارة")
	add("d", "1", "سارة")
	add("c", "2", "B")
	add("c", "3", "D")
	add("c", "4", "b")
	rig.Check(errors.Join(db.Hold(ctx, "سارة", true), db.Hold(ctx, "B", true), db.Hold(ctx, "D", false)))
	rig.Check(errors.Join(db.Withdraw(ctx, "d", "1"), db.Withdraw(ctx, "d", "3"), db.Forget(ctx, "B")))
	wantError(t, db.Forget(ctx, "B"), store.ErrMissing)
	rig.Check(db.Withdraw(ctx, "c", "2"))
	add("d", "2", "B") // which stays deleted
	want(t, rig.Must(db.Takes(ctx, true)), fmt.Sprintf("[{1 سارة نعم 👍    %v false}]", motionOf("1")))
	want(t, len(rig.Must(db.Signers(ctx))), "2")
}

func tryCounts(t *testing.T, db *store.Store) {
	report := func(run string, daysAgo, unknown int) store.Counter {
		return store.Counter{Name: "c", Seen: time.Now().AddDate(0, 0, -daysAgo).UnixMilli(), Stats: link.Stats{Run: run, Outcomes: map[sentence.Outcome]int{sentence.Sure: 1, sentence.Unknown: unknown}}}
	}
	for range 2 { // as two hubs do
		rig.Check(db.SaveCounters(t.Context(), []store.Counter{report("a", 30, 100), report("a", 2, 103), report("a", 2, 105), report("b", 1, 2)}))
	}
	want(t, rig.Must(db.Counts(t.Context(), 7)), "[{c 1 0 7}]")
	want(t, rig.Must(db.Counts(t.Context(), 60)), "[{c 2 0 107}]")
}

func trySentences(t *testing.T, db *store.Store) {
	for id, keep := range map[string]time.Duration{"kept": time.Hour, "over": -time.Second} {
		rig.Check(db.AddSentence(t.Context(), "c", link.Sentence{ID: id, Text: id}, keep))
	}
	want(t, len(rig.Must(db.Sentences(t.Context(), "c", 1<<60))), "1")
	rig.Check(db.Expire(t.Context()))
	rig.Check(db.AddSentence(t.Context(), "c", link.Sentence{ID: "over", Text: "its id is free"}, time.Hour))
	want(t, len(rig.Must(db.Sentences(t.Context(), "c", 1<<60))), "2")
}

func tryFigures(t *testing.T, db *store.Store) {
	add := func(counter, date string, visits int) {
		tally := usage.Tally{Visits: visits, Entries: map[string]usage.EntryCounts{"e": {Spoken: visits}}}
		var hubs sync.WaitGroup
		for range 2 {
			hubs.Go(func() {
				rig.Check(db.AddDay(t.Context(), counter, "مطار", usage.Day{Source: "s", Date: date, Tally: tally}))
			})
		}
		hubs.Wait()
	}
	add("c", "2027-01-08", 2)
	add("c", "2027-01-08", 3)
	add("d", "2027-02-01", 4)
	fleet := store.Scope{Kind: store.OfFleet}
	want(t, rig.Must(db.Totals(t.Context(), store.OfSite, "2027")), "[{مطار {7 0 0 0 0 0 0 0 0}}]")
	want(t, rig.Must(db.Steps(t.Context(), fleet, "2027-01-01", "2027-01-31")), "[{2027-01-08 {3 0 0 0 0 0 0 0 0}}]")
	want(t, rig.Must(db.EntryTotals(t.Context(), fleet, "2027-02")), "map[e:{4 0 0}]")
}

func tryJournal(t *testing.T, db *store.Store) {
	ctx := t.Context()
	rig.Check(db.AddEvents(ctx, []store.Event{{Counter: "c", Made: 1, Causes: "down"}, {Counter: "c", Made: 2, Causes: "down"}, {Counter: "c", Made: 3}}))
	want(t, rig.Must(db.Events(ctx, "c")), "[{ 3  } { 1 down }]")
	rig.Check(db.AddDeed(ctx, store.Deed{Who: "سارة", Action: "backup"}))
	want(t, rig.Must(db.Deeds(ctx, 1<<60))[0].Who, "سارة")
	rig.Check(db.SetPlace(ctx, "c", store.Place{Site: "مطار"}))
	want(t, rig.Must(db.SiteOf(ctx, "c")), "مطار")
}

func TestALaterVersionsDatabaseIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hub.db")
	open(t, path)
	db := rig.Must(sql.Open("sqlite", path))
	defer db.Close()
	rig.Must(db.ExecContext(t.Context(), "INSERT INTO migrations VALUES (99)"))
	if _, err := store.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "version 99") {
		t.Error(err)
	}
}
