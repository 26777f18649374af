package api

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"slices"

	"bayan/device/fleet"
	"bayan/hub/releases"
	"bayan/hub/store"
	"bayan/internal/arabic"
	"bayan/internal/config"
	"bayan/internal/problem"
	"bayan/internal/web"
)

// group returns the one in a call's path or query.
func (c *call) group() (string, error) {
	name := cmp.Or(c.PathValue("group"), c.query("group"), config.DefaultGroup)
	if !config.IsPlain(name) {
		return "", errName
	}
	return name, nil
}

func (a *API) listSigners(c *call) (any, error) { return a.Store.Signers(c.Context()) }

func (a *API) describeSigner(c *call) (any, error) {
	versions, err := a.Releases.Holding(c.Context(), c.PathValue("name"))
	return map[string][]string{"versions": versions}, err
}

// forget gives the journal no subject, since that would keep the name.
func (a *API) forget(c *call) (any, error) {
	return nil, a.Store.Forget(c.Context(), c.PathValue("name"))
}

func (a *API) train(c *call) (_ any, err error) {
	c.subject, err = c.group()
	if err != nil {
		return nil, err
	}
	return nil, a.Releases.StartTraining(c.subject)
}

func (a *API) cancelTraining(*call) (any, error) {
	a.Releases.CancelTraining()
	return nil, nil
}

func (a *API) listVersions(c *call) (any, error) { return a.Store.Versions(c.Context()) }

func (a *API) addVersion(c *call) (any, error) {
	c.subject = cmp.Or(arabic.Clean(c.query("name")), "uploaded")
	if !store.Fits(c.subject) {
		return nil, problem.New("the name must be of at most 64 characters")
	}
	done, err := a.admitFile(c)
	if err != nil {
		return nil, err
	}
	defer done()
	file, err := io.ReadAll(http.MaxBytesReader(nil, c.Body, fleet.MaxRelease))
	if err != nil {
		return nil, badRequest(err)
	}
	return a.Releases.Add(c.Context(), c.subject, file, c.query("consent") == "true")
}

func (a *API) download(w http.ResponseWriter, c *call) error {
	version, err := a.Store.Version(c.Context(), c.PathValue("hash"))
	if err != nil {
		return err
	}
	file, err := a.Store.File(c.Context(), version.Hash)
	if err != nil {
		return err
	}
	c.subject = version.Name
	a.note(c, "download")
	web.Attach(w, "application/zip", "phrasebook.bayan")
	_, _ = w.Write(file) // The caller may have gone.
	return nil
}

func (a *API) deleteVersion(c *call) (any, error) {
	version, err := a.Store.Version(c.Context(), c.PathValue("hash"))
	if err != nil {
		return nil, err
	}
	c.subject = version.Name
	return nil, a.Releases.Delete(c.Context(), version.Hash)
}

func (a *API) compare(c *call) (any, error) {
	group, err := c.group()
	if err != nil {
		return nil, err
	}
	return a.Releases.Compare(c.Context(), group, c.PathValue("hash"))
}

func (a *API) listGroups(c *call) (any, error) {
	err := a.Releases.Refresh(c.Context())
	histories, latest := a.Releases.Histories(), []store.Rollout{}
	for _, group := range slices.Sorted(maps.Keys(histories)) {
		latest = append(latest, histories[group].Last())
	}
	return latest, err
}

// describeGroup gives its rollouts, newest first, and the name of the version that a rollback would bring.
func (a *API) describeGroup(c *call) (any, error) {
	group, err := c.group()
	if err != nil {
		return nil, err
	}
	history := append(releases.History{}, a.Releases.Histories()[group]...)
	slices.Reverse(history)
	back, err := a.Releases.RollbackName(c.Context(), group)
	return map[string]any{"history": history, "back": back}, err
}

// Ordered is a rollout, and how many counters its group has now.
type Ordered struct {
	store.Rollout
	Counters int `json:"counters"`
}

func (a *API) members(c *call, group string) (names []string, err error) {
	counters, err := a.Roster.List(c.Context())
	for _, counter := range counters {
		if counter.Group() == group {
			names = append(names, counter.Name)
		}
	}
	return names, err
}

func (a *API) rollOut(c *call) (any, error) {
	var given struct {
		Phrasebook string
		Accept     bool
		Only       []string
	}
	group, err := c.group()
	if err := cmp.Or(err, c.decode(&given)); err != nil {
		return nil, err
	}
	members, err := a.members(c, group)
	if err != nil {
		return nil, err
	}
	stranger := func(name string) bool { return !slices.Contains(members, name) }
	if given.Only != nil && (len(given.Only) == 0 || slices.ContainsFunc(given.Only, stranger)) {
		return nil, problem.New("a trial needs one or more of the group's own counters")
	}
	rollout, err := a.Releases.RollOut(c.Context(), releases.Plan{
		Group: group, Phrasebook: given.Phrasebook, Who: c.who, Only: given.Only, Members: len(members), Accept: given.Accept,
	})
	c.subject = group + ": " + rollout.Name
	return Ordered{rollout, len(members)}, err
}

func (a *API) rollBack(c *call) (any, error) {
	group, err := c.group()
	if err != nil {
		return nil, err
	}
	rollout, err := a.Releases.RollBack(c.Context(), group, c.who)
	c.subject = group + ": " + rollout.Name
	return rollout, err
}
