package usage

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"bayan/internal/files"
)

// keptDays is how many days with any use a ledger keeps.
const keptDays = 800

// Ledger is one counter's days. It keeps each in a file, so that a day's counting rewrites no other.
type Ledger struct {
	folder, source string

	mu      sync.Mutex
	days    map[string]Day
	unsaved map[string]bool
}

// OpenLedger reads the days in a folder. With no folder, the ledger is kept only in memory.
func OpenLedger(folder string) *Ledger {
	l := &Ledger{folder: folder, source: rand.Text(), days: map[string]Day{}, unsaved: map[string]bool{}}
	if folder == "" {
		return l
	}
	names, _ := fs.Glob(os.DirFS(folder), "[0-9]*.json") // The pattern is valid.
	for _, name := range names {
		var day Day
		if err := files.ReadJSON(filepath.Join(folder, name), &day); err != nil {
			slog.Warn("a day's figures are left out", "cause", err)
			continue
		}
		l.days[strings.TrimSuffix(name, ".json")] = day
	}
	return l
}

// Add counts something on the day of a time. It does not wait for the disk.
func (l *Ledger) Add(now time.Time, more Tally) {
	l.mu.Lock()
	defer l.mu.Unlock()
	date := now.Format(time.DateOnly)
	day, known := l.days[date]
	if !known {
		day = Day{Source: l.source, Date: date}
	}
	day.Tally.Entries = maps.Clone(day.Tally.Entries) // Those that Days has returned stay as they were.
	day.Tally.Add(more)
	l.days[date], l.unsaved[date] = day, true
}

// Days returns them all, oldest first.
func (l *Ledger) Days() (days []Day) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, date := range slices.Sorted(maps.Keys(l.days)) {
		days = append(days, l.days[date])
	}
	return days
}

// Save writes the days that have changed, and deletes those that are too old.
func (l *Ledger) Save() (failures error) {
	l.mu.Lock()
	unsaved := l.unsaved
	l.unsaved = map[string]bool{}
	l.mu.Unlock()
	if l.folder == "" || len(unsaved) == 0 {
		return nil
	}
	days := l.Days()
	for i, day := range days {
		path := filepath.Join(l.folder, day.Date+".json")
		switch {
		case unsaved[day.Date]:
			failures = errors.Join(failures, files.WriteJSON(path, day))
		case i < len(days)-keptDays:
			failures = errors.Join(failures, os.RemoveAll(path))
		}
	}
	if failures != nil { // They are tried again the next time.
		l.mu.Lock()
		defer l.mu.Unlock()
		maps.Copy(l.unsaved, unsaved)
	}
	return failures
}
