package api

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"bayan/hub/store"
	"bayan/internal/config"
	"bayan/internal/problem"
	"bayan/internal/web"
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
	maxJSON = 16 << 10
)

var errRevoked = web.WithStatus(http.StatusUnauthorized, errors.New("the token is missing or unknown, or has been revoked"))

// call is a request from an operator or a program that has been admitted.
type call struct {
	*http.Request
	who string
	// subject is what the journal says that it was about. It must not be a secret or a signer's name.
	subject string
}

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

func (c *call) decode(into any) error { return web.Decode(c.Request, maxJSON, into) }

// operation answers a call with a value.
type operation func(*call) (any, error)

// operation notes a call in the journal if it has an action's name, and has succeeded.
func (a *API) operation(scope, action string, serve operation) web.Handler {
	return a.operators(scope, func(w http.ResponseWriter, c *call) error {
		value, err := serve(c)
		if err != nil {
			return err
		}
		if action != "" {
			a.Cameras.Changed()
			a.note(c, action)
		}
		web.Reply(w, value)
		return nil
	})
}

func (a *API) note(c *call, action string) {
	ctx := context.WithoutCancel(c.Context()) // It has been done, even if the caller has gone.
	err := a.Store.AddDeed(ctx, store.Deed{Who: c.who, Action: action, Subject: c.subject})
	if c.Method == http.MethodDelete {
		err = errors.Join(err, a.Erased(ctx))
	}
	if err != nil {
		slog.Error("cannot note what was done", "action", action, "cause", err)
	}
}

func serving(next web.Handler) func(http.ResponseWriter, *call) error {
	return func(w http.ResponseWriter, c *call) error { return next(w, c.Request) }
}

func bearer(r *http.Request) (string, bool) {
	return strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// operators admits the login, and a token with a scope.
func (a *API) operators(scope string, next func(http.ResponseWriter, *call) error) web.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, caller := &call{Request: r}, scopeLogin
		if token, given := bearer(r); given {
			name, err := a.tokenName(r.Context(), token, scope)
			if err != nil {
				return err
			}
			caller = "token " + name
			c.who = caller
		} else {
			user, admitted := a.Login.Admit(w, r)
			if !admitted {
				return nil
			}
			c.who = whoIs(user, r)
		}
		if err := a.pace(caller, w, r); err != nil {
			return err
		}
		return next(w, c)
	}
}

// whoIs returns the name that an operator gave, or else their address. They all share one password.
func whoIs(user string, r *http.Request) string {
	if store.Fits(user) {
		return user
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	return address
}

func (a *API) tokenName(ctx context.Context, token, scope string) (string, error) {
	caller, err := a.Store.CallerOf(ctx, token)
	switch {
	case errors.Is(err, store.ErrMissing):
		return "", errRevoked
	case err != nil:
		return "", err
	case scope == scopeLogin || scope != caller.Scope && caller.Scope != scopeManage:
		return "", web.WithStatus(http.StatusForbidden, errors.New("that token may not do this"))
	}
	return caller.Name, nil
}

// devices admits a camera's token, from a program or as a browser's cookie.
func (a *API) devices(next func(http.ResponseWriter, *http.Request, store.Camera) error) web.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, given := bearer(r)
		if !given {
			kept, err := r.Cookie(cookie)
			if err != nil {
				return errRevoked
			}
			token = kept.Value
		}
		camera, err := a.Cameras.WithToken(r.Context(), token)
		if errors.Is(err, store.ErrMissing) {
			return errRevoked
		}
		if err == nil {
			err = a.pace("camera "+camera.ID, w, r)
		}
		if err != nil {
			return err
		}
		return next(w, r, camera)
	}
}

// pace refuses a caller who asks too often, and bounds the time that their request may take to come.
func (a *API) pace(caller string, w http.ResponseWriter, r *http.Request) error {
	limiter, _ := a.limiters.LoadOrStore(caller, rate.NewLimiter(perSecond, burst))
	if !limiter.(*rate.Limiter).Allow() {
		return web.WithStatus(http.StatusTooManyRequests, problem.New("too many requests: the limit is %d a second", perSecond))
	}
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(sending)) // A failure shows in the read.
	}
	return nil
}

var errName = problem.New("a name must be 1 to 64 letters, digits, - and _")

func (a *API) listTokens(c *call) (any, error) { return a.Store.Callers(c.Context()) }

func (a *API) addToken(c *call) (any, error) {
	var caller store.Caller
	if err := c.decode(&caller); err != nil {
		return nil, err
	}
	if !config.IsPlain(caller.Name) {
		return nil, errName
	}
	if caller.Scope != scopeRecognise && caller.Scope != scopeManage {
		return nil, badRequest(errors.New("the scope must be recognise or manage"))
	}
	c.subject = caller.Name
	token, err := a.Store.AddCaller(c.Context(), caller)
	return map[string]string{"token": token}, err
}

func (a *API) deleteToken(c *call) (any, error) {
	c.subject = c.PathValue("name")
	return nil, a.Store.DeleteCaller(c.Context(), c.subject)
}
