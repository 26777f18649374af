package hub

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"bayan/hub/store"
	"bayan/internal/config"
)

// The scopes of a token, each of which may do all that the one before may. Only the login makes tokens.
const (
	scopeRecognise = "recognise"
	scopeManage    = "manage"
	scopeLogin     = "login"
)

const (
	// Each token, and the login, may make perSecond requests, and burst at once.
	perSecond, burst = 50, 200
	// sending is how long a request's body may take to come.
	sending = 2 * time.Minute
)

var errRevoked = refusal{http.StatusUnauthorized, "the token is missing or unknown, or has been revoked"}

func bearer(r *http.Request) (string, bool) {
	return strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// operators admits the login, and a token with a scope.
func (h *Hub) operators(login func(http.ResponseWriter, *http.Request) bool, scope string, next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, given := bearer(r)
		if !given {
			if !login(w, r) {
				return nil
			}
			return h.paced("login", next, w, r)
		}
		caller, err := h.Store.CallerOf(r.Context(), token)
		switch {
		case errors.Is(err, store.ErrMissing):
			return errRevoked
		case err != nil:
			return err
		case scope == scopeLogin || scope != caller.Scope && caller.Scope != scopeManage:
			return refusal{http.StatusForbidden, "that token may not do this"}
		}
		return h.paced("token "+caller.Name, next, w, r)
	}
}

// cameras admits a camera's token, from a program or as a browser's cookie.
func (h *Hub) cameras(next func(http.ResponseWriter, *http.Request, store.Camera) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, given := bearer(r)
		if kept, err := r.Cookie(cookie); err == nil && !given {
			token = kept.Value
		} else if !given {
			return errRevoked
		}
		c, err := h.Store.CameraOf(r.Context(), token)
		if errors.Is(err, store.ErrMissing) {
			return errRevoked
		} else if err != nil {
			return err
		}
		return h.paced("camera "+c.ID, func(w http.ResponseWriter, r *http.Request) error { return next(w, r, c) }, w, r)
	}
}

func (h *Hub) paced(caller string, next handler, w http.ResponseWriter, r *http.Request) error {
	limiter, _ := h.limiters.LoadOrStore(caller, rate.NewLimiter(perSecond, burst))
	if !limiter.(*rate.Limiter).Allow() {
		return refusal{http.StatusTooManyRequests, "too many requests: the limit is 50 a second"}
	}
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(sending)) // a failure shows in the read
	}
	return next(w, r)
}

func (h *Hub) listTokens(r *http.Request) (any, error) { return h.Store.Callers(r.Context()) }

func (h *Hub) addToken(r *http.Request) (any, error) {
	var caller store.Caller
	if err := decode(r, &caller); err != nil {
		return nil, err
	}
	if !config.IsPlain(caller.Name) || caller.Scope != scopeRecognise && caller.Scope != scopeManage {
		return nil, bad("the name must be " + config.Plain + ", and the scope recognise or manage")
	}
	token, err := h.Store.AddCaller(r.Context(), caller)
	return map[string]string{"token": token}, err
}

func (h *Hub) deleteToken(r *http.Request) (any, error) {
	return nil, h.Store.DeleteCaller(r.Context(), r.PathValue("name"))
}
