package hub

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

const largeFleet = 1000

// largeYear is this one, which the pages show first.
var largeYear = time.Now().UTC().Format("2006")

// yearOfRecords is what a large fleet leaves in a year: 50 sites, a day's figures and counts for each counter every
// day, 50 entries at each and 500 in all, a restart each week, 100 faults at each, and 20,000 lines of the log.
// It is written in bulk, since the hub commits each day by itself and would take most of an hour.
const yearOfRecords = `
CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i < 19999) SELECT i FROM up;
CREATE TEMP TABLE c AS SELECT i, 'c' || i AS name, 'site' || (i % 50) AS site FROM n WHERE i < 1000;
CREATE TEMP TABLE d AS SELECT i, date('now', 'start of year', '+' || i || ' days') AS day FROM n WHERE i < 365;
CREATE TEMP TABLE coarse AS SELECT substr(day, 1, 7) AS period FROM d UNION SELECT strftime('%Y');
CREATE TEMP TABLE scopes AS SELECT 'counter' AS scope, name, 50 AS entries FROM c
  UNION SELECT 'site', site, 500 FROM c UNION SELECT 'fleet', '', 500;
INSERT INTO places SELECT name, site, 'by the door' FROM c;
INSERT INTO days SELECT name, 'source', day, '{"visits":40,"heard":30}' FROM c, d;
INSERT INTO totals SELECT scope, name, period, abs(random() % 1000), 30, 20, 5, 3, 2, 1, 1, 60
  FROM scopes, (SELECT period FROM coarse UNION SELECT day FROM d);
INSERT INTO entry_totals SELECT scope, name, period, printf('%04d', i), abs(random() % 1000), 3, 1
  FROM scopes, coarse, (SELECT i FROM n WHERE i < 500) WHERE i < entries;
INSERT INTO counts SELECT name, 'run' || (d.i / 7), unixepoch() / 86400 - 364 + d.i, 40 * (d.i % 7), d.i % 7, d.i % 7 FROM c, d;
INSERT INTO events SELECT name, 1000 * (unixepoch() - 3600 * d.i), iif(d.i % 2, 'down', ''), '' FROM c, d WHERE d.i < 100;
INSERT INTO journal SELECT 1000 * (unixepoch() - 600 * i), i, 'an operator', 'edit-counter', 'c' || (i % 1000) FROM n;
INSERT INTO rollouts SELECT 'group' || (i % 10), i + 1, 'hash', 1, zeroblob(64), max(i - 9, 0) FROM n WHERE i < 520;
`

// report has every counter of a large fleet heard, as it is each second.
func (x *trial) report() {
	for i := range largeFleet {
		x.Roster.Note(fmt.Sprint("c", i), func(c *store.Counter) {
			c.State = link.State{State: sentence.Ready, Phrasebook: strings.Repeat("0", 64)}
			c.Stats = link.Stats{Version: "v1", Run: "run52", Effort: "full", CameraFPS: 30, Outcomes: map[sentence.Outcome]int{sentence.Sure: 40}}
			c.Release = link.Standing{Group: fmt.Sprint("group", i%10), Serial: 1, Phrasebook: c.State.Phrasebook}
		})
	}
}

// startLargeFleet returns a hub with 1,000 counters and a year of their records.
func startLargeFleet(b *testing.B) *trial {
	x := startTrial(b, func(s *Settings) {
		askName(s)
		db := rig.Must(sql.Open("sqlite", filepath.Join(s.Folder, "hub.db")))
		defer db.Close()
		rig.Must(db.ExecContext(b.Context(), yearOfRecords))
	})
	x.report()
	rig.Await(b, "the reports to be saved", func() bool { return len(rig.Must(x.Store.Counters(b.Context()))) == largeFleet })
	return x
}

// BenchmarkPages times each page in a browser, from asking for it afresh to its last part being drawn.
func BenchmarkPages(b *testing.B) {
	const drawn = `new Promise(function look(resolve) {
		requestAnimationFrame(() => (document.querySelector(%q) ? resolve(performance.now()) : look(resolve)));
	})`
	x := startLargeFleet(b)
	page := signIn(b, x.URL)
	for _, c := range []struct{ address, last string }{
		{"overview", "#figures"}, {"overview/site7", "#figures"}, {"counters", "#counters"}, {"counter/c500", "#figures"},
		{"releases", "#rollouts"}, {"signers", "#signers"}, {"admin", "#tokens"}, {"log", "#log"},
	} {
		b.Run(c.address, func(b *testing.B) {
			var waits []time.Duration
			for b.Loop() {
				x.report()
				rig.Check(page.Open(x.URL + "/?" + rand.Text() + "#" + c.address))
				milliseconds := rig.Eval[float64](page, fmt.Sprintf(drawn, c.last+".filled"))
				waits = append(waits, time.Duration(milliseconds*float64(time.Millisecond)))
				time.Sleep(time.Second) // An operator stays within the hub's limit of requests.
			}
			rig.ReportLatency(b, "drawn", waits)
		})
	}
}

// BenchmarkRequests times each one that a page makes.
func BenchmarkRequests(b *testing.B) {
	x := startLargeFleet(b)
	year := rig.Call[usage.Report](x.API, "GET /api/figures?period="+largeYear, "")
	want(b, fmt.Sprint(len(year.Counters), len(year.Sites), len(year.Entries)), "1000 50 500")

	paths := []string{"hub", "counters", "counters?search=C99", "counters?days=30", "counters/c500", "groups", "groups/group1", "log"}
	for _, period := range []string{largeYear, largeYear + "-06"} {
		for _, scope := range []string{"", "&site=site7", "&counter=c500"} {
			paths = append(paths, "figures?period="+period+scope)
		}
	}
	for _, path := range append(paths, "figures.csv?table=counters&period="+largeYear) {
		b.Run(path, func(b *testing.B) {
			var waits []time.Duration
			for b.Loop() {
				x.report()
				began := time.Now()
				status, answer := x.Do("GET /api/"+path, "")
				waits = append(waits, time.Since(began))
				if status != http.StatusOK {
					b.Fatal(status, answer)
				}
			}
			rig.ReportLatency(b, "answer", waits)
		})
	}
}
