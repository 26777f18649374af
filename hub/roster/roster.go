// Package roster knows a fleet's counters: what each last said of itself, what is wrong with it, and its figures.
package roster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
)

const (
	// SavePeriod is how often Save should be called.
	SavePeriod = 5 * time.Second
	// At most mostCounters are heard at once, each with a report of mostReport bytes and counts below mostCount.
	mostCounters, mostReport, mostCount = 10_000, 4 << 10, 1e9
	// absence is how long a counter must be silent before its history says so.
	absence = 3 * SavePeriod
)

// Roster holds what the counters have said lately. The database has the rest.
type Roster struct {
	db        *store.Store
	listening func() bool

	mu      sync.Mutex
	heard   map[string]*member
	named   map[string]bool // the boxes that the broker remembers
	events  []store.Event   // that have yet to be saved
	counts  []store.Count   // of the last week
	recount time.Time
}

type member struct {
	store.Counter
	saved  string    // the gist of its last saved report
	causes *string   // its last event's
	called time.Time // when its visitor's open call was first heard
}

// New returns an empty one. Listening reports whether the hub can hear the counters.
func New(db *store.Store, listening func() bool) *Roster {
	return &Roster{db: db, listening: listening, heard: map[string]*member{}, named: map[string]bool{}}
}

// Note changes a counter's report, unless that takes it past the limits.
func (r *Roster) Note(name string, change func(*store.Counter)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := cmp.Or(r.heard[name], new(member))
	c := m.Counter
	c.Name, c.Seen = name, time.Now().UnixMilli()
	change(&c)
	if !isSound(c) || r.heard[name] == nil && len(r.heard) >= mostCounters {
		return
	}
	if c.State.Call != "" && m.State.Call == "" {
		m.called = time.Now()
	}
	m.Counter, r.heard[name] = c, m
	if c.State.State != "" {
		r.noteOwner(name, c.State)
	}
	if c.State.State != "" && c.Stats.Run != "" { // Until both have come, it cannot be judged.
		r.noteCauses(m, ownCauses(c), c.Seen)
	}
}

func isSound(c store.Counter) bool {
	report, err := json.Marshal(c)
	absurd := slices.ContainsFunc(slices.Collect(maps.Values(c.Stats.Outcomes)), func(n int) bool { return n < 0 || n > mostCount })
	return err == nil && len(report) <= mostReport && !absurd && store.Fits(c.Name) && len(c.Stats.Run) <= 64
}

func (r *Roster) noteCauses(m *member, causes []string, at int64) {
	joined := strings.Join(causes, " ")
	if m.causes != nil && *m.causes == joined || len(r.events) >= mostCounters {
		return
	}
	m.causes = &joined
	event := store.Event{Counter: m.Name, Made: at, Causes: joined}
	if joined != "" && joined != causeDown {
		event.Detail = detailOf(m.Counter)
	}
	r.events = append(r.events, event)
}

// Remember notes the last state that the broker keeps of a counter. An empty one frees its name.
func (r *Roster) Remember(name string, state link.State) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.noteOwner(name, state)
}

// noteOwner keeps the name of a box, and not that of a camera, which the database has for as long as it exists.
func (r *Roster) noteOwner(name string, state link.State) {
	if state.State == "" || state.Remote {
		delete(r.named, name)
	} else if len(r.named) < 2*mostCounters {
		r.named[name] = true
	}
}

// Find returns what a counter has lately said, if anything.
func (r *Roster) Find(name string) store.Counter {
	r.mu.Lock()
	defer r.mu.Unlock()
	return cmp.Or(r.heard[name], new(member)).Counter
}

// IsBox reports whether a counter that is no hub's camera is using a name now.
func (r *Roster) IsBox(name string) bool {
	c := r.Find(name)
	return isUp(c) && c.State.State != "" && !c.State.Remote
}

// Knows reports whether a name is a box's, even one that is switched off.
func (r *Roster) Knows(ctx context.Context, name string) (bool, error) {
	reports, err := r.reports(ctx)
	if report, found := reports[name]; found {
		return !report.State.Remote, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.named[name], err
}

// Delete forgets a counter, and frees its name.
func (r *Roster) Delete(ctx context.Context, name string) error {
	r.mu.Lock()
	known := r.heard[name] != nil || r.named[name]
	delete(r.heard, name)
	delete(r.named, name)
	r.mu.Unlock()
	err := r.db.DeleteCounter(ctx, name)
	if known && errors.Is(err, store.ErrMissing) {
		return nil
	}
	return err
}

func isUp(c store.Counter) bool { return time.Since(time.UnixMilli(c.Seen)) < link.Silence }

// reports returns each counter's latest, by name.
func (r *Roster) reports(ctx context.Context) (map[string]store.Counter, error) {
	reports, err := r.db.Counters(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, m := range r.heard {
		reports[name] = m.Counter
	}
	return reports, err
}

// gist changes when a report is worth saving again, and at least each minute.
func gist(c store.Counter) string {
	return fmt.Sprint(c.Seen/time.Minute.Milliseconds(), c.State.Reason, c.State.Phrasebook, c.Stats.Run, c.Stats.Outcomes, c.Release)
}

// Save writes the reports that have changed and the events, and lets go of the counters that have fallen silent.
func (r *Roster) Save(ctx context.Context) error {
	changed, events := r.unsaved()
	// They go in one order, or two hubs would deadlock, and a few at a time, so that no take waits long.
	const batchSize = 100
	slices.SortFunc(changed, func(a, b store.Counter) int { return cmp.Compare(a.Name, b.Name) })
	for batch := range slices.Chunk(changed, batchSize) {
		if err := r.db.SaveCounters(ctx, batch); err != nil {
			return err
		}
		r.markSaved(batch)
	}
	slices.SortStableFunc(events, func(a, b store.Event) int { return cmp.Compare(a.Counter, b.Counter) })
	for batch := range slices.Chunk(events, batchSize) {
		if err := r.db.AddEvents(ctx, batch); err != nil {
			return err
		}
	}
	return r.count(ctx)
}

func (r *Roster) unsaved() (changed []store.Counter, events []store.Event) {
	listening := r.listening()
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, m := range r.heard {
		switch {
		case gist(m.Counter) != m.saved:
			changed = append(changed, m.Counter)
		case listening && time.Since(time.UnixMilli(m.Seen)) > absence:
			r.noteCauses(m, []string{causeDown}, m.Seen+link.Silence.Milliseconds())
			delete(r.heard, name)
		}
	}
	events, r.events = r.events, nil
	return changed, events
}

func (r *Roster) markSaved(reports []store.Counter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range reports {
		if m := r.heard[c.Name]; m != nil {
			m.saved = gist(c)
		}
	}
}

// count keeps the last week's counts at hand, since a large fleet's take too long for a page to wait. It spends
// no more than a fiftieth of the time on that.
func (r *Roster) count(ctx context.Context) error {
	const week, rest = 7, 50
	began := time.Now()
	if began.Before(r.recount) {
		return nil
	}
	counts, err := r.db.Counts(ctx, week)
	r.recount = time.Now().Add(rest * time.Since(began))
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.counts = counts
	}
	return err
}
