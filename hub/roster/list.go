package roster

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"bayan/hub/store"
)

// Status sums up how a counter is.
type Status string

// A counter is Working only once it has measured its camera and found nothing wrong. Every one is Unknown while
// the hub cannot hear them.
const (
	Working   Status = "working"
	Attention Status = "attention"
	Down      Status = "down"
	Starting  Status = "starting"
	Unknown   Status = "unknown"
)

// Counter is all that is known of a box or a camera.
type Counter struct {
	store.Counter
	store.Place
	Up     bool        `json:"up"`
	Counts store.Count `json:"counts"`

	Status Status   `json:"status"`
	Causes []string `json:"causes"`
	Detail string   `json:"detail,omitempty"`
	// Called is since when a visitor has waited for an interpreter, if one is waiting.
	Called int64 `json:"called,omitempty"`
	// Camera is set for one that hubs serve.
	Camera *store.Camera `json:"-"`
}

// Group returns the one whose releases it takes, if any. A box that has no key takes none.
func (c *Counter) Group() string {
	if c.Camera != nil {
		return c.Camera.Group
	}
	return c.Release.Group
}

// SiteName returns what its figures are counted under.
func (c *Counter) SiteName() string { return cmp.Or(c.Site, c.Group()) }

// List returns every box that has been heard and every camera, by name.
func (r *Roster) List(ctx context.Context) ([]Counter, error) {
	reports, err := r.reports(ctx)
	if err != nil {
		return nil, err
	}
	places, err := r.db.Places(ctx)
	if err != nil {
		return nil, err
	}
	cameras, err := r.db.Cameras(ctx)
	if err != nil {
		return nil, err
	}
	all := map[string]*Counter{}
	for name, report := range reports {
		if !report.State.Remote { // What a removed camera last said is left out.
			all[name] = &Counter{Counter: report}
		}
	}
	for _, camera := range cameras {
		all[camera.ID] = &Counter{Counter: reports[camera.ID], Camera: &camera}
	}
	r.addRecent(all)
	list, listening := []Counter{}, r.listening()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		c := all[name]
		c.Name, c.Place = name, places[name]
		c.judge(listening)
		list = append(list, *c)
	}
	return list, nil
}

func (r *Roster) addRecent(all map[string]*Counter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, count := range r.counts {
		if c := all[count.Counter]; c != nil {
			c.Counts = count
		}
	}
	for name, m := range r.heard {
		if c := all[name]; c != nil && m.State.Call != "" && isUp(m.Counter) {
			c.Called = m.called.UnixMilli()
		}
	}
}

func (c *Counter) judge(listening bool) {
	c.Up, c.Causes = isUp(c.Counter), []string{}
	switch {
	case c.Camera != nil && c.Camera.Revoked:
		c.Status, c.Causes = Down, []string{causeRevoked}
	case !listening:
		c.Status = Unknown
	case !c.Up && c.Camera != nil && c.Camera.URL == "" && c.Camera.Token == "":
		c.Status, c.Causes = Down, []string{causeUnpaired}
	case !c.Up:
		c.Status, c.Causes = Down, []string{causeDown}
	case ownCauses(c.Counter) != nil:
		c.Status, c.Causes, c.Detail = Attention, ownCauses(c.Counter), detailOf(c.Counter)
	case c.Stats.Run == "":
		c.Status = Starting
	default:
		c.Status = Working
	}
}
