package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
)

const (
	// saving is how often reports are written to the database.
	saving = 5 * time.Second
	// mostCounters may be heard at once, each with a report of mostReport bytes and counts below mostCount.
	mostCounters, mostReport, mostCount = 10_000, 4 << 10, 1e9
)

// roll is what the counters have said of themselves lately. The database has the rest.
type roll struct {
	mu    sync.Mutex
	heard map[string]store.Counter
	saved map[string]string // the gist of each one's last saved report
}

// note changes a counter's report, unless that takes it past the limits.
func (r *roll) note(name string, change func(*store.Counter)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.heard == nil {
		r.heard, r.saved = map[string]store.Counter{}, map[string]string{}
	}
	c, known := r.heard[name]
	c.Name, c.Seen = name, time.Now().UnixMilli()
	change(&c)
	report, err := json.Marshal(c)
	absurd := slices.ContainsFunc(slices.Collect(maps.Values(c.Stats.Outcomes)), func(n int) bool { return n < 0 || n > mostCount })
	if err == nil && len(report) <= mostReport && !absurd && fits(name) && len(c.Stats.Run) <= 64 && (known || len(r.heard) < mostCounters) {
		r.heard[name] = c
	}
}

func (r *roll) find(name string) store.Counter {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.heard[name]
}

func (r *roll) drop(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.heard, name)
	delete(r.saved, name)
}

func isUp(c store.Counter) bool { return time.Since(time.UnixMilli(c.Seen)) < link.Silence }

// gist changes when a report is worth saving again, and at least each minute.
func gist(c store.Counter) string {
	return fmt.Sprint(c.Seen/time.Minute.Milliseconds(), c.State.Reason, c.State.Phrasebook, c.Stats.Run, c.Stats.Outcomes, c.Release)
}

// save writes the reports that have changed, and lets go of the counters that have fallen silent.
func (r *roll) save(ctx context.Context, db *store.Store) error {
	var changed []store.Counter
	r.mu.Lock()
	for name, c := range r.heard {
		if gist(c) != r.saved[name] {
			changed = append(changed, c)
		} else if time.Since(time.UnixMilli(c.Seen)) > 3*saving {
			delete(r.heard, name)
			delete(r.saved, name)
		}
	}
	r.mu.Unlock()
	// In one order, or two hubs would deadlock; and a few at a time, so that no take waits long.
	slices.SortFunc(changed, func(a, b store.Counter) int { return cmp.Compare(a.Name, b.Name) })
	for batch := range slices.Chunk(changed, 100) {
		if err := db.SaveCounters(ctx, batch); err != nil {
			return err
		}
		r.mu.Lock()
		for _, c := range batch {
			r.saved[c.Name] = gist(c)
		}
		r.mu.Unlock()
	}
	return nil
}

// Counter is a row of the fleet page.
type Counter struct {
	store.Counter
	Up     bool        `json:"up"`
	Counts store.Count `json:"counts"`
}

func (h *Hub) listCounters(r *http.Request) (any, error) {
	days, err := strconv.ParseUint(cmp.Or(r.URL.Query().Get("days"), "7"), 10, 16)
	if err != nil || days == 0 {
		return nil, bad("days must be a whole number from 1")
	}
	reports, err := h.Store.Counters(r.Context())
	if err != nil {
		return nil, err
	}
	counts, err := h.Store.Counts(r.Context(), int(days))
	if err != nil {
		return nil, err
	}
	cameras, err := h.Store.Cameras(r.Context())
	h.roll.mu.Lock()
	maps.Copy(reports, h.roll.heard)
	h.roll.mu.Unlock()
	for _, camera := range cameras { // which take their group's phrasebook from the database, and report no release
		if c, heard := reports[camera.ID]; heard {
			if c.Release.Group = camera.Group; c.State.Phrasebook == h.groups.order(camera.Group).Phrasebook {
				c.Release.Serial = h.groups.order(camera.Group).Serial
			}
			reports[c.Name] = c
		}
	}
	counters, names := []Counter{}, slices.Sorted(maps.Keys(reports))
	for _, name := range names {
		counters = append(counters, Counter{Counter: reports[name], Up: isUp(reports[name])})
	}
	for _, count := range counts {
		if i, found := slices.BinarySearch(names, count.Counter); found {
			counters[i].Counts = count
		}
	}
	return counters, err
}

func (h *Hub) deleteCounter(r *http.Request) (any, error) {
	h.roll.drop(r.PathValue("name"))
	return nil, h.Store.DeleteCounter(r.Context(), r.PathValue("name"))
}

func (h *Hub) listSentences(r *http.Request) (any, error) {
	before, err := strconv.ParseInt(cmp.Or(r.URL.Query().Get("before"), fmt.Sprint(int64(latest))), 10, 64)
	if err != nil {
		return nil, bad("before must be a time in milliseconds")
	}
	return h.Store.Sentences(r.Context(), r.PathValue("name"), before)
}
