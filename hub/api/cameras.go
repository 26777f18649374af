package api

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"rsc.io/qr"

	"bayan/hub/cameras"
	"bayan/hub/store"
	"bayan/internal/config"
	"bayan/internal/problem"
	"bayan/internal/web"
)

// invitationLife is how long a pairing code lasts.
const invitationLife = 10 * time.Minute

// shown leaves out all of a stream's address that may hold a password.
func shown(camera store.Camera) store.Camera {
	if u, err := url.Parse(camera.URL); err == nil && camera.URL != "" {
		camera.URL = u.Scheme + "://" + u.Host
	}
	return camera
}

func (a *API) listCameras(c *call) (any, error) {
	list, err := a.Store.Cameras(c.Context())
	for i, camera := range list {
		list[i] = shown(camera)
	}
	return list, err
}

func checkCamera(camera store.Camera) error {
	u, err := url.Parse(camera.URL)
	switch {
	case !config.IsPlain(camera.ID) || !config.IsPlain(camera.Group):
		return errName
	case camera.URL != "" && (err != nil || u.Host == "" || cameras.Schemes[u.Scheme] == ""):
		return problem.New("the url must be an rtsp, rtsps, http or https address")
	case !slices.Contains([]int{0, 90, 180, 270}, camera.Rotate):
		return badRequest(errors.New("rotate must be 0, 90, 180 or 270"))
	}
	return nil
}

func (a *API) addCamera(c *call) (any, error) {
	var given struct {
		ID, Group, URL string
		Rotate         int
		Mirrored       bool
	}
	if err := c.decode(&given); err != nil {
		return nil, err
	}
	camera := store.Camera{ID: given.ID, Group: cmp.Or(given.Group, config.DefaultGroup), URL: given.URL, Rotate: given.Rotate, Mirrored: given.Mirrored}
	if err := checkCamera(camera); err != nil {
		return nil, err
	}
	if a.Cameras.Serving() >= a.Cameras.Capacity {
		return nil, cameras.ErrFull
	}
	if err := a.checkNameIsFree(c, camera.ID); err != nil {
		return nil, err
	}
	if err := a.Store.AddCamera(c.Context(), camera); err != nil {
		return nil, err
	}
	if camera.URL != "" {
		_ = a.Cameras.Start(c.Context(), camera) // Another hub may have been first.
	}
	return a.invitation(c, camera.ID)
}

// checkNameIsFree refuses a box's name, since the camera's screen would show that counter's visitors' words.
func (a *API) checkNameIsFree(c *call, name string) error {
	if _, err := a.Store.Camera(c.Context(), name); err == nil {
		return store.ErrTaken
	}
	taken, err := a.Roster.Knows(c.Context(), name)
	if taken {
		return web.WithStatus(http.StatusConflict, problem.New("a counter has that name, even if it is switched off"))
	}
	return err
}

// editCamera changes the fields that are given. An address that is not given stays, with its password.
func (a *API) editCamera(c *call) (any, error) {
	c.subject = c.PathValue("id")
	camera, err := a.Store.Camera(c.Context(), c.subject)
	if err != nil {
		return nil, err
	}
	given := struct {
		Group, URL *string
		Rotate     *int
		Mirrored   *bool
	}{&camera.Group, &camera.URL, &camera.Rotate, &camera.Mirrored}
	if err := c.decode(&given); err != nil {
		return nil, err
	}
	if err := checkCamera(camera); err != nil {
		return nil, err
	}
	return nil, a.Store.EditCamera(c.Context(), camera)
}

// Pairing is a link that pairs one device with a camera. Each QR is a data: address of a PNG.
type Pairing struct {
	URL string `json:"url"`
	QR  string `json:"qr"`
	// TrustQR leads to the page that offers the hub's authority, if it has one.
	TrustQR string `json:"trust_qr,omitempty"`
}

func (a *API) invite(c *call) (any, error) { return a.invitation(c, c.PathValue("id")) }

func (a *API) invitation(c *call, id string) (any, error) {
	c.subject = id
	code, err := a.Store.Invite(c.Context(), id, invitationLife)
	if err != nil {
		return nil, err
	}
	origin := "https://" + c.Host
	if c.TLS == nil {
		origin = "http://" + c.Host
	}
	pairing := Pairing{URL: origin + "/pair?code=" + code}
	pairing.QR, err = qrOf(pairing.URL)
	if err == nil && a.Authority != nil {
		pairing.TrustQR, err = qrOf(origin + "/device/trust.html")
	}
	return pairing, err
}

func qrOf(link string) (string, error) {
	picture, err := qr.Encode(link, qr.M)
	if err != nil {
		return "", err
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.PNG()), nil
}

func (a *API) revoke(c *call) (any, error) {
	c.subject = c.PathValue("id")
	return nil, a.Store.Revoke(c.Context(), c.subject)
}

func (a *API) resume(c *call) (any, error) {
	c.subject = c.PathValue("id")
	return nil, a.Store.Resume(c.Context(), c.subject)
}

// deleteCamera also has the broker forget it, unless a box has taken its name.
func (a *API) deleteCamera(c *call) (any, error) {
	c.subject = c.PathValue("id")
	if err := a.Store.DeleteCamera(c.Context(), c.subject); err != nil {
		return nil, err
	}
	if isBox, err := a.Roster.Knows(c.Context(), c.subject); err == nil && !isBox {
		a.Link.Forget(c.subject)
	}
	return nil, nil
}
