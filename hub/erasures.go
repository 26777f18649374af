package hub

import (
	"context"
	"path/filepath"
	"time"

	"bayan/hub/store"
	"bayan/internal/files"
)

// RecordPath is where a hub keeps its copy of the record of erasures, which must outlive the database.
func RecordPath(folder string) string { return filepath.Join(folder, "hub-erasures.json") }

// followErasures renews the copy after any hub's erasure, and each minute to show that it is up to date.
func (h *Hub) followErasures(ctx context.Context) error {
	last, err := h.Store.LastErasure(ctx)
	h.recording.Lock()
	fresh := time.Since(h.recorded) < time.Minute && time.UnixMilli(last).Before(h.recorded.Add(-clockSkew))
	h.recording.Unlock()
	if err != nil || fresh {
		return err
	}
	return h.recordErasures(ctx)
}

// clockSkew is how far hubs' clocks may differ.
const clockSkew = 5 * time.Second

// recordErasures adds the database's erasures to the copy. It drops none, even for a database that has lost them.
func (h *Hub) recordErasures(ctx context.Context) error {
	h.recording.Lock()
	defer h.recording.Unlock()
	record, err := h.Store.Record(ctx)
	if err != nil {
		return err
	}
	var old store.Record
	if files.ReadJSON(RecordPath(h.Folder), &old) == nil && old.Key == record.Key {
		record.Merge(old)
	}
	if err := files.WriteJSON(RecordPath(h.Folder), record); err != nil {
		return err
	}
	h.recorded = time.UnixMilli(record.Until)
	return nil
}
