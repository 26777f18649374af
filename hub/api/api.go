// Package api serves a hub's API, which page/openapi.yaml describes, its operators' page and its cameras' page.
package api

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"sync"

	"bayan/device/link"
	"bayan/hub/cameras"
	"bayan/hub/releases"
	"bayan/hub/roster"
	"bayan/hub/store"
	"bayan/internal/web"
	"bayan/pipeline/segment"
)

//go:embed page
var page embed.FS

// Settings are the parts of a hub.
type Settings struct {
	Hub, Version string
	Store        *store.Store
	Link         *link.Hub
	Login        *web.Login
	Authority    []byte // the certificate that phones may install, if any
	Roster       *roster.Roster
	Releases     *releases.Releases
	Cameras      *cameras.Cameras
	Segment      segment.Settings
	Folder       string // for a backup on its way out
	Monitor      http.Handler
	// Erased is called after a request that may have revoked or deleted something.
	Erased func(context.Context) error
}

// API serves one hub.
type API struct {
	Settings
	files    chan struct{} // It has a place for each one that is being read.
	limiters sync.Map      // by caller
}

// New returns one.
func New(s Settings) *API { return &API{Settings: s, files: make(chan struct{}, mostFiles)} }

// Routes returns the operations, by their patterns. Those that change anything have a name for the journal.
func (a *API) Routes() map[string]web.Handler {
	read := func(serve operation) web.Handler { return a.operation(scopeManage, "", serve) }
	change := func(action string, serve operation) web.Handler { return a.operation(scopeManage, action, serve) }
	return map[string]web.Handler{
		"GET /health":        web.Plain(a.Monitor),
		"GET /metrics":       a.operators(scopeManage, serving(web.Plain(a.Monitor))),
		"GET /pair":          a.pair,
		"GET /authority.crt": a.authority,

		"GET /api/hub":         read(a.describe),
		"POST /api/recognise":  a.operation(scopeRecognise, "", a.recognise),
		"GET /api/figures":     read(func(c *call) (any, error) { return a.figures(c) }),
		"GET /api/figures.csv": a.operators(scopeManage, a.figuresCSV),
		"GET /api/log":         read(a.listDeeds),
		"GET /api/backup":      a.operators(scopeLogin, a.backup),

		"GET /api/cameras":               read(a.listCameras),
		"POST /api/cameras":              change("add-camera", a.addCamera),
		"PATCH /api/cameras/{id}":        change("edit-camera", a.editCamera),
		"DELETE /api/cameras/{id}":       change("delete-camera", a.deleteCamera),
		"POST /api/cameras/{id}/pairing": change("invite", a.invite),
		"DELETE /api/cameras/{id}/token": change("revoke", a.revoke),
		"POST /api/cameras/{id}/resume":  change("resume", a.resume),
		"POST /api/cameras/{id}/frames":  a.devices(a.receiveFrame),
		"GET /api/camera":                a.devices(describeCamera),

		"GET /api/counters":                  read(a.listCounters),
		"GET /api/counters/{name}":           read(a.describeCounter),
		"PATCH /api/counters/{name}":         change("edit-counter", a.editCounter),
		"DELETE /api/counters/{name}":        change("delete-counter", a.deleteCounter),
		"POST /api/counters/{name}/test":     read(a.testCounter),
		"GET /api/counters/{name}/sentences": read(a.listSentences),

		"POST /api/takes":            a.operation(scopeManage, "", a.addTake),
		"GET /api/signers":           read(a.listSigners),
		"GET /api/signers/{name}":    read(a.describeSigner),
		"DELETE /api/signers/{name}": change("forget", a.forget),
		"POST /api/training":         change("train", a.train),
		"DELETE /api/training":       change("cancel-training", a.cancelTraining),

		"GET /api/phrasebooks":                   read(a.listVersions),
		"POST /api/phrasebooks":                  change("upload", a.addVersion),
		"GET /api/phrasebooks/{hash}":            a.operators(scopeManage, a.download),
		"DELETE /api/phrasebooks/{hash}":         change("delete-version", a.deleteVersion),
		"GET /api/phrasebooks/{hash}/comparison": read(a.compare),
		"GET /api/groups":                        read(a.listGroups),
		"GET /api/groups/{group}":                read(a.describeGroup),
		"POST /api/groups/{group}/rollout":       change("rollout", a.rollOut),
		"POST /api/groups/{group}/rollback":      change("rollback", a.rollBack),

		"GET /api/tokens":           a.operation(scopeLogin, "", a.listTokens),
		"POST /api/tokens":          a.operation(scopeLogin, "add-token", a.addToken),
		"DELETE /api/tokens/{name}": a.operation(scopeLogin, "delete-token", a.deleteToken),
	}
}

// Handler serves the API, the operators' page at / and a camera's at /camera. It checks passwords and
// tokens itself, behind a web.Guard that has no password.
func (a *API) Handler() http.Handler {
	mux := http.NewServeMux()
	a.Login.Routes(mux)
	for pattern, serve := range a.Routes() {
		mux.Handle(pattern, withStatuses(serve))
	}
	files := web.Pages(page)
	mux.Handle("GET /device/", files) // It holds no secret, and a device that has been refused needs it too.
	mux.Handle("GET /camera", withStatuses(a.showCamera))
	mux.Handle("/screen/", withStatuses(a.devices(a.Cameras.ServeScreen)))
	mux.Handle("/", withStatuses(a.operators(scopeRecognise, serving(web.Plain(files)))))
	return mux
}

// withStatuses gives the errors of the hub's parts the statuses that the API describes.
func withStatuses(serve web.Handler) web.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := serve(w, r)
		_, unusable := errors.AsType[releases.Unusable](err)
		_, conflict := errors.AsType[releases.Conflict](err)
		switch {
		case unusable:
			return web.WithStatus(http.StatusUnprocessableEntity, err)
		case conflict, errors.Is(err, store.ErrTaken), errors.Is(err, store.ErrFull), errors.Is(err, cameras.ErrElsewhere):
			return web.WithStatus(http.StatusConflict, err)
		case errors.Is(err, store.ErrMissing):
			return web.WithStatus(http.StatusNotFound, store.ErrMissing)
		case errors.Is(err, cameras.ErrFull):
			return web.WithStatus(http.StatusServiceUnavailable, err)
		}
		return err
	}
}

func badRequest(err error) error { return web.WithStatus(http.StatusBadRequest, err) }

func (a *API) describe(*call) (any, error) {
	return map[string]any{
		"id": a.Hub, "version": a.Version, "broker": a.Link.Connected(),
		"cameras": a.Cameras.Serving(), "capacity": a.Cameras.Capacity, "authority": a.Authority != nil,
		"key": a.Releases.FleetKey, "signs": a.Releases.Signs(), "training": a.Releases.Training(),
	}, nil
}
