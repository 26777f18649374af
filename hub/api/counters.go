package api

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"bayan/hub/cameras"
	"bayan/hub/releases"
	"bayan/hub/roster"
	"bayan/hub/store"
	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
)

// Counter is a box or a camera, as the API gives it.
type Counter struct {
	roster.Counter
	Group  string        `json:"group"` // It is empty for a box that has no key, and so takes no releases.
	Camera *store.Camera `json:"camera,omitempty"`
	// Runs is the name of the version that its phrasebook is made from. It is empty for one of its own.
	Runs string `json:"runs"`
	// Behind is set until it has carried out its latest order.
	Behind bool `json:"behind"`
}

func (a *API) counters(c *call) ([]Counter, error) {
	list, err := a.Roster.List(c.Context())
	if err != nil {
		return nil, err
	}
	versions, err := a.Store.Versions(c.Context())
	names := map[string]string{releases.StarterHash(): releases.StarterName}
	for _, version := range versions {
		names[version.Hash] = version.Name
	}
	counters := make([]Counter, len(list))
	for i, known := range list {
		counters[i] = a.counterOf(known, names)
	}
	return counters, err
}

func (a *API) counterOf(known roster.Counter, names map[string]string) Counter {
	order := a.Releases.OrderFor(known.Group(), known.Name)
	counter := Counter{Counter: known, Group: known.Group()}
	release := &counter.Release
	if known.Camera != nil { // It takes its phrasebook from the database, and reports no release.
		counter.Camera, release.Group = new(shown(*known.Camera)), known.Camera.Group
		if known.State.Phrasebook == order.Phrasebook {
			release.Serial, release.Phrasebook = order.Serial, order.Phrasebook
		}
	}
	base := release.Phrasebook
	if release.Withdrawn || release.Base != "" {
		base = release.Base
	}
	counter.Runs = cmp.Or(names[cmp.Or(base, known.State.Phrasebook)], base[:min(len(base), 8)])
	counter.Behind = release.Serial < order.Serial
	return counter
}

func (a *API) listCounters(c *call) (any, error) {
	counters, err := a.counters(c)
	if err != nil {
		return nil, err
	}
	if c.query("days") != "" {
		if err := a.recount(c, counters); err != nil {
			return nil, err
		}
	}
	differs := func(parameter, value string) bool { return c.query(parameter) != "" && c.query(parameter) != value }
	return slices.DeleteFunc(counters, func(counter Counter) bool {
		found := arabic.Matches(c.query("search"), counter.Name, counter.Site, counter.Note, counter.Group, counter.Stats.Version, counter.Runs)
		return !found || differs("group", counter.Group) || differs("status", string(counter.Status))
	}), nil
}

// recount gives counters the counts of some other number of days than the roster keeps at hand.
func (a *API) recount(c *call, counters []Counter) error {
	days, err := strconv.ParseUint(c.query("days"), 10, 16)
	if err != nil || days == 0 {
		return badRequest(errors.New("days must be a whole number from 1"))
	}
	counts, err := a.Store.Counts(c.Context(), int(days))
	byName := map[string]store.Count{}
	for _, count := range counts {
		byName[count.Counter] = count
	}
	for i := range counters {
		counters[i].Counts = byName[counters[i].Name]
	}
	return err
}

func (a *API) counter(c *call) (Counter, error) {
	c.subject = c.PathValue("name")
	counters, err := a.counters(c)
	at := slices.IndexFunc(counters, func(counter Counter) bool { return counter.Name == c.subject })
	if at < 0 {
		return Counter{}, cmp.Or(err, store.ErrMissing)
	}
	return counters[at], nil
}

func (a *API) describeCounter(c *call) (any, error) {
	counter, err := a.counter(c)
	if err != nil {
		return nil, err
	}
	events, err := a.Store.Events(c.Context(), counter.Name)
	return struct {
		Counter
		Events []store.Event `json:"events"`
	}{counter, events}, err
}

func (a *API) editCounter(c *call) (any, error) {
	counter, err := a.counter(c)
	if err != nil {
		return nil, err
	}
	place := counter.Place
	if err := c.decode(&place); err != nil {
		return nil, err
	}
	place = store.Place{Site: arabic.Clean(place.Site), Note: arabic.Clean(place.Note)}
	if place.Site != "" && !store.Fits(place.Site) || utf8.RuneCountInString(place.Note) > phrasebook.MaxText {
		return nil, problem.New("a site may have 64 characters, and a note %d", phrasebook.MaxText)
	}
	return nil, a.Store.SetPlace(c.Context(), counter.Name, place)
}

// deleteCounter also has the broker forget it, which frees its name.
func (a *API) deleteCounter(c *call) (any, error) {
	c.subject = c.PathValue("name")
	err := a.Roster.Delete(c.Context(), c.subject)
	if err == nil {
		a.Link.Forget(c.subject)
	}
	return nil, err
}

// testCounter names what keeps a counter from working. It tries a stream afresh, which tells more than its report.
func (a *API) testCounter(c *call) (any, error) {
	counter, err := a.counter(c)
	if err != nil {
		return nil, err
	}
	causes := counter.Causes
	if counter.Status == roster.Unknown {
		causes = []string{"no-broker"}
	}
	if camera := counter.Counter.Camera; camera != nil && camera.URL != "" && !camera.Revoked {
		if cause := cameras.Probe(c.Context(), camera.URL); cause != "" {
			causes = []string{cause}
		}
	}
	return map[string][]string{"causes": causes}, nil
}

// before returns the time up to which a list is asked for.
func (c *call) before() (int64, error) {
	if c.query("before") == "" {
		return math.MaxInt64, nil
	}
	before, err := strconv.ParseInt(c.query("before"), 10, 64)
	if err != nil {
		return 0, badRequest(errors.New("before must be a time in milliseconds"))
	}
	return before, nil
}

func (a *API) listSentences(c *call) (any, error) {
	before, err := c.before()
	if err != nil {
		return nil, err
	}
	return a.Store.Sentences(c.Context(), c.PathValue("name"), before)
}
