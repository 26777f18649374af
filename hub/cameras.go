package hub

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"rsc.io/qr"

	"bayan/hub/store"
	"bayan/internal/config"
)

const (
	// invitation is how long a pairing code lasts.
	invitation = 10 * time.Minute
	maxFrame   = 1 << 20
	cookie     = "bayan-camera"
)

// shown leaves out all of a stream's address that may hold a password.
func shown(c store.Camera) store.Camera {
	if u, err := url.Parse(c.URL); err == nil && c.URL != "" {
		c.URL = u.Scheme + "://" + u.Host
	}
	return c
}

func (h *Hub) listCameras(r *http.Request) (any, error) {
	cameras, err := h.Store.Cameras(r.Context())
	for i, c := range cameras {
		cameras[i] = shown(c)
	}
	return cameras, err
}

func (h *Hub) addCamera(r *http.Request) (any, error) {
	var given struct {
		ID, Group, URL string
		Rotate         int
		Mirrored       bool
	}
	if err := decode(r, &given); err != nil {
		return nil, err
	}
	c := store.Camera{ID: given.ID, Group: cmp.Or(given.Group, config.DefaultGroup), URL: given.URL, Rotate: given.Rotate, Mirrored: given.Mirrored}
	switch u, err := url.Parse(c.URL); {
	case !config.IsPlain(c.ID) || !config.IsPlain(c.Group):
		return nil, bad("the id and the group must each be " + config.Plain)
	case c.URL != "" && (err != nil || u.Host == "" || !slices.Contains([]string{"rtsp", "rtsps", "http", "https"}, u.Scheme)):
		return nil, bad("the url must be an rtsp, rtsps, http or https address")
	case !slices.Contains([]int{0, 90, 180, 270}, c.Rotate):
		return nil, bad("rotate must be 0, 90, 180 or 270")
	case h.serving() >= h.Cameras:
		return nil, h.full()
	case isUp(h.roll.find(c.ID)): // it would speak for that counter's visitor
		return nil, refusal{http.StatusConflict, "a counter that is up has that name"}
	}
	if err := h.Store.AddCamera(r.Context(), c); err != nil {
		return nil, err
	}
	if c.URL != "" {
		_, _ = h.serve(r.Context(), c) // or another hub was first
	}
	return h.invitation(r, c.ID)
}

// Pairing is a link that pairs one device with a camera.
type Pairing struct {
	URL string `json:"url"`
	QR  string `json:"qr"` // the same, as a data: address of a PNG
}

func (h *Hub) invite(r *http.Request) (any, error) { return h.invitation(r, r.PathValue("id")) }

func (h *Hub) invitation(r *http.Request, id string) (any, error) {
	code, err := h.Store.Invite(r.Context(), id, invitation)
	if err != nil {
		return nil, err
	}
	link := url.URL{Scheme: "https", Host: r.Host, Path: "/pair", RawQuery: "code=" + code}
	if r.TLS == nil {
		link.Scheme = "http"
	}
	picture, err := qr.Encode(link.String(), qr.M)
	if err != nil {
		return nil, err
	}
	return Pairing{link.String(), "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.PNG())}, nil
}

// pair gives a browser its token as a cookie, and anything else as JSON.
func (h *Hub) pair(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodHead { // as from a program that checks links
		return nil
	}
	token, err := h.Store.Pair(r.Context(), r.URL.Query().Get("code"))
	if errors.Is(err, store.ErrMissing) {
		return refusal{http.StatusUnauthorized, "استُعمل هذا الرمز أو انتهت مدته. اطلب رمزاً جديداً.\nThis code has been used, or has run out. Ask for a new one."}
	} else if err != nil {
		return err
	}
	if r.Header.Get("Accept") == "application/json" {
		return reply(w, map[string]string{"token": token})
	}
	remember(w, r, token)
	http.Redirect(w, r, "/camera", http.StatusSeeOther)
	return nil
}

// remember sets the cookie for as long as a browser keeps one.
func remember(w http.ResponseWriter, r *http.Request, token string) {
	const days = 400
	http.SetCookie(w, &http.Cookie{Name: cookie, Value: token, Path: "/", MaxAge: days * 24 * 60 * 60, HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode})
}

func showCamera(w http.ResponseWriter, r *http.Request, _ store.Camera) error {
	http.ServeFileFS(w, r, page, "page/camera.html")
	return nil
}

func describeCamera(w http.ResponseWriter, r *http.Request, c store.Camera) error {
	if given, err := r.Cookie(cookie); err == nil {
		remember(w, r, given.Value)
	}
	return reply(w, shown(c))
}

func (h *Hub) revoke(r *http.Request) (any, error) {
	return nil, h.Store.Revoke(r.Context(), r.PathValue("id"))
}

func (h *Hub) deleteCamera(r *http.Request) (any, error) {
	return nil, h.Store.DeleteCamera(r.Context(), r.PathValue("id"))
}

func (h *Hub) receiveFrame(w http.ResponseWriter, r *http.Request, c store.Camera) error {
	if r.PathValue("id") != c.ID {
		return refusal{http.StatusForbidden, "that token is another camera's"}
	}
	stamp, err := strconv.ParseInt(cmp.Or(r.URL.Query().Get("at"), "0"), 10, 64)
	if err != nil {
		return bad("at must be a whole number of milliseconds")
	}
	file, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxFrame))
	if err != nil {
		return fmt.Errorf("%w: %w", bad("the frame was cut off"), err)
	}
	s, err := h.serve(r.Context(), c)
	if c.URL != "" || err == nil && s.feed == nil {
		return bad("this camera's frames come from its own address")
	} else if err != nil {
		return err
	}
	if err := s.feed.Send(file, stamp); err != nil {
		return bad(err.Error())
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
