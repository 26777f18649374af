package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strconv"

	"bayan/hub/store"
	"bayan/internal/web"
)

const (
	maxFrame = 1 << 20
	cookie   = "bayan-camera"
)

// explain answers a browser that is refused with a page, in both languages, and anything else with the error.
func explain(w http.ResponseWriter, r *http.Request, name string, refusal error) error {
	if r.Header.Get("Sec-Fetch-Dest") != "document" {
		return refusal
	}
	file, _ := page.ReadFile("page/device/" + name + ".html") // It is embedded.
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusUnauthorized)
	_, _ = w.Write(file) // The browser may have gone.
	return nil
}

// pair gives a browser its token as a cookie, and anything else as JSON.
func (a *API) pair(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodHead { // A program that checks links must not use the code up.
		return nil
	}
	token, err := a.Store.Pair(r.Context(), r.URL.Query().Get("code"))
	if errors.Is(err, store.ErrMissing) {
		used := errors.New("this code has been used, or has run out: ask for a new one")
		return explain(w, r, "used", web.WithStatus(http.StatusUnauthorized, used))
	}
	if err != nil {
		return err
	}
	a.Cameras.Changed()
	if r.Header.Get("Accept") == "application/json" {
		web.Reply(w, map[string]string{"token": token})
		return nil
	}
	remember(w, r, token)
	http.Redirect(w, r, "/camera", http.StatusSeeOther)
	return nil
}

// remember sets the cookie for as long as a browser keeps one.
func remember(w http.ResponseWriter, r *http.Request, token string) {
	const days = 400
	http.SetCookie(w, &http.Cookie{
		Name: cookie, Value: token, Path: "/", MaxAge: days * 24 * 60 * 60,
		HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

func (a *API) showCamera(w http.ResponseWriter, r *http.Request) error {
	err := a.devices(func(w http.ResponseWriter, r *http.Request, _ store.Camera) error {
		http.ServeFileFS(w, r, page, "page/device/camera.html")
		return nil
	})(w, r)
	if errors.Is(err, errRevoked) {
		return explain(w, r, "revoked", err)
	}
	return err
}

func (a *API) authority(w http.ResponseWriter, _ *http.Request) error {
	if a.Authority == nil {
		return store.ErrMissing
	}
	w.Header().Set("Content-Type", "application/x-x509-ca-cert")
	_, _ = w.Write(a.Authority) // The browser may have gone.
	return nil
}

func describeCamera(w http.ResponseWriter, r *http.Request, camera store.Camera) error {
	if given, err := r.Cookie(cookie); err == nil {
		remember(w, r, given.Value)
	}
	web.Reply(w, shown(camera))
	return nil
}

func (a *API) receiveFrame(w http.ResponseWriter, r *http.Request, camera store.Camera) error {
	if r.PathValue("id") != camera.ID {
		return web.WithStatus(http.StatusForbidden, errors.New("that token is another camera's"))
	}
	stamp, err := strconv.ParseInt(cmp.Or(r.URL.Query().Get("at"), "0"), 10, 64)
	if err != nil {
		return badRequest(errors.New("at must be a whole number of milliseconds"))
	}
	frame, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxFrame))
	if err != nil {
		return badRequest(err)
	}
	refusal, failure := a.Cameras.Send(r.Context(), camera, frame, stamp)
	if err := cmp.Or(failure, badRequest(refusal)); err != nil {
		return err
	}
	web.Reply(w, nil)
	return nil
}
