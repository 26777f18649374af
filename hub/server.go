package hub

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"bayan/device/fleet"
	"bayan/hub/store"
	"bayan/internal/monitor"
	"bayan/internal/web"
)

//go:embed page
var page embed.FS

// routes is the API, which page/openapi.yaml describes.
func (h *Hub) routes(login func(http.ResponseWriter, *http.Request) bool, monitor handler) map[string]handler {
	api := func(scope string, serve func(*http.Request) (any, error)) handler {
		return h.operators(login, scope, func(w http.ResponseWriter, r *http.Request) error {
			value, err := serve(r)
			if err != nil {
				return err
			}
			return reply(w, value)
		})
	}
	return map[string]handler{
		"GET /health":  monitor,
		"GET /metrics": h.operators(login, scopeManage, monitor),
		"GET /pair":    h.pair,

		"GET /api/hub":        api(scopeManage, h.describe),
		"POST /api/recognise": api(scopeRecognise, h.recognise),

		"GET /api/cameras":               api(scopeManage, h.listCameras),
		"POST /api/cameras":              api(scopeManage, h.addCamera),
		"DELETE /api/cameras/{id}":       api(scopeManage, h.deleteCamera),
		"POST /api/cameras/{id}/pairing": api(scopeManage, h.invite),
		"DELETE /api/cameras/{id}/token": api(scopeManage, h.revoke),
		"POST /api/cameras/{id}/frames":  h.cameras(h.receiveFrame),
		"GET /api/camera":                h.cameras(describeCamera),

		"GET /api/counters":                  api(scopeManage, h.listCounters),
		"DELETE /api/counters/{name}":        api(scopeManage, h.deleteCounter),
		"GET /api/counters/{name}/sentences": api(scopeManage, h.listSentences),

		"POST /api/takes":            api(scopeManage, h.addTake),
		"GET /api/signers":           api(scopeManage, h.listSigners),
		"DELETE /api/signers/{name}": api(scopeManage, h.forget),
		"POST /api/training":         api(scopeManage, h.train),

		"GET /api/phrasebooks":                   api(scopeManage, h.listVersions),
		"POST /api/phrasebooks":                  api(scopeManage, h.addVersion),
		"GET /api/phrasebooks/{hash}":            h.operators(login, scopeManage, h.download),
		"DELETE /api/phrasebooks/{hash}":         api(scopeManage, h.deleteVersion),
		"GET /api/phrasebooks/{hash}/comparison": api(scopeManage, h.comparison),
		"GET /api/groups":                        api(scopeManage, h.listGroups),
		"POST /api/groups/{group}/rollout":       api(scopeManage, h.rollOut),
		"POST /api/groups/{group}/rollback":      api(scopeManage, h.rollBack),

		"GET /api/tokens":           api(scopeLogin, h.listTokens),
		"POST /api/tokens":          api(scopeLogin, h.addToken),
		"DELETE /api/tokens/{name}": api(scopeLogin, h.deleteToken),
	}
}

// Handler serves the API, the fleet page at / and a camera's at /camera. It checks passwords and
// tokens itself, behind a web.Guard that has no password.
func (h *Hub) Handler() http.Handler {
	mux, signIn := http.NewServeMux(), &web.Login{Password: h.Pages.Password, MonitorPassword: h.Pages.MonitorPassword}
	signIn.Routes(mux)
	login := func(w http.ResponseWriter, r *http.Request) bool {
		_, admitted := signIn.Admit(w, r)
		return admitted
	}
	for pattern, serve := range h.routes(login, infallible(monitor.Handler(h.Version, h.report, http.NotFoundHandler()))) {
		mux.Handle(pattern, serve)
	}
	files := infallible(web.Pages(page))
	forOperators := h.operators(login, scopeRecognise, files)
	forCameras := h.cameras(func(w http.ResponseWriter, r *http.Request, _ store.Camera) error { return files(w, r) })
	mux.Handle("GET /{$}", forOperators)
	mux.Handle("GET /camera", h.cameras(showCamera))
	mux.Handle("/screen/", h.cameras(h.showScreen))
	mux.Handle("/", handler(func(w http.ResponseWriter, r *http.Request) error { // the styles and scripts that both pages use
		if err := forCameras(w, r); !errors.Is(err, errRevoked) {
			return err
		}
		return forOperators(w, r)
	}))
	return mux
}

func (h *Hub) describe(*http.Request) (any, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return map[string]any{
		"id": h.id, "version": h.Version, "broker": h.link.Connected(), "cameras": len(h.stations), "capacity": h.Cameras,
		"key": h.FleetKey, "signs": h.FleetKey == fleet.PublicKey(h.Key), "training": h.training,
	}, nil
}

// refusal is an error that the caller is told.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func bad(reason string) error { return refusal{http.StatusBadRequest, reason} }

// handler answers a request, unless it returns an error.
type handler func(http.ResponseWriter, *http.Request) error

func infallible(next http.Handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		next.ServeHTTP(w, r)
		return nil
	}
}

func (serve handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := serve(w, r)
	told, refused := errors.AsType[refusal](err)
	switch large, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case err == nil:
		return
	case tooLarge:
		told = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("it is over the limit of %d bytes", large.Limit)}
	case refused:
	case errors.Is(err, store.ErrMissing):
		told = refusal{http.StatusNotFound, store.ErrMissing.Error()}
	case errors.Is(err, store.ErrTaken), errors.Is(err, store.ErrFull):
		told = refusal{http.StatusConflict, err.Error()}
	default:
		if told = (refusal{http.StatusInternalServerError, "the hub failed, and its log says why"}); r.Context().Err() == nil {
			slog.Error("a request failed", "request", r.Pattern, "cause", err)
		}
	}
	if told.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	http.Error(w, told.reason, told.status)
}

const maxJSON = 16 << 10

func decode(r *http.Request, into any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxJSON))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%w: %w", bad("the request is not the JSON that it should be: "+err.Error()), err)
	}
	return nil
}

func reply(w http.ResponseWriter, value any) error {
	if value == nil {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // to a caller that may have gone
	return nil
}
