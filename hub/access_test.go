package hub

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"bayan/hub/api"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/pipeline/recognise"
)

func describedRoutes() (routes []string) {
	var path string
	pattern := regexp.MustCompile(`(?m)^  (/.*):$|^    (get|post|patch|delete):$`)
	for _, line := range pattern.FindAllStringSubmatch(contents("api/page/openapi.yaml"), -1) {
		if line[1] != "" {
			path = line[1]
		} else {
			routes = append(routes, strings.ToUpper(line[2])+" "+path)
		}
	}
	slices.Sort(routes)
	return routes
}

func TestEveryRouteIsDescribedAndGuarded(t *testing.T) {
	x := newTrial(t, func(s *Settings) { s.Authority = []byte("a certificate") })
	routes := slices.Sorted(maps.Keys(api.New(api.Settings{}).Routes()))
	if described := describedRoutes(); !slices.Equal(described, routes) {
		t.Errorf("described: %v\nserved: %v", described, routes)
	}

	reader := x.token("POST /api/tokens", `{"name":"r","scope":"recognise"}`)
	manager := x.token("POST /api/tokens", `{"name":"m","scope":"manage"}`)
	camera, stranger := x.addPhone("a"), rig.API{URL: x.URL}
	x.expect(manager, "GET /api/hub", "", 200, x.Releases.FleetKey)
	x.expect(manager, "GET /openapi.yaml", "", 200, "openapi")
	x.expect(manager, "GET /api/tokens", "", 403, "may not")
	x.expect(manager, "GET /api/backup", "", 403, "may not")
	x.expect(x.API, "DELETE /api/tokens/m", "", 204, "")
	for _, route := range append(routes, "GET /", "GET /openapi.yaml", "GET /camera", "GET /screen/events") {
		request := regexp.MustCompile(`\{.*\}`).ReplaceAllString(route, "a")
		if route != "GET /health" && route != "GET /authority.crt" {
			x.expect(stranger, request, "", 401, "")
			x.expect(manager, request, "", 401, "")
		}
		if strings.Contains(route, "/api/") && !slices.Contains([]string{"POST /api/recognise", "GET /api/camera", "POST /api/cameras/{id}/frames"}, route) {
			x.expect(reader, request, "", 403, "")
			x.expect(camera, request, "", 401, "")
		}
	}
	x.expect(stranger, "GET /authority.crt", "", 200, "a certificate")
	x.expect(stranger, "GET /health", "", 200, `"ok":true`)
	x.expect(rig.Login(x.URL, "a wrong password"), "GET /api/hub", "", 401, "")
	x.expect(x.API, "POST /api/tokens", `{"name":"r","scope":"recognise"}`, 409, "taken")
	x.expect(x.API, "POST /api/tokens", `{"name":"s","scope":"login"}`, 400, "scope")
	x.expect(x.API, "POST /api/tokens", `{"name":"`+strings.Repeat("a", 16<<10)+`"}`, 413, "limit")
}

// direct returns the status of a request that needs no network, and is not repeated if it is refused.
func (x *trial) direct(caller rig.API, method, path string, body io.Reader, length int64) int {
	r, w := httptest.NewRequestWithContext(x.t.Context(), method, path, body), httptest.NewRecorder()
	r.Header.Set("Authorization", caller.Authorization)
	r.ContentLength = length
	x.handler.ServeHTTP(w, r)
	return w.Code
}

func TestACallerIsHeldToItsRate(t *testing.T) {
	const burst = 200
	x, served := newTrial(t, nil), 0
	other := x.token("POST /api/tokens", `{"name":"other","scope":"manage"}`)
	rig.Await(t, "a refusal", func() bool {
		for range burst {
			if x.direct(x.API, http.MethodGet, "/api/hub", nil, 0) == http.StatusTooManyRequests {
				return true
			}
			served++
		}
		return false
	})
	if served < burst-1 || x.direct(other, http.MethodGet, "/api/hub", nil, 0) != http.StatusOK { // One made the token.
		t.Errorf("%d were served, or another caller was refused", served)
	}
}

func TestUploadsAreRecognisedWithinTheirLimits(t *testing.T) {
	x, e := newTrial(t, nil), rig.Demos()[0]
	film := rig.Film(t, figure.Perform(e.Guide))
	for _, file := range []string{contents(film), array(t, figure.Perform(e.Guide))} {
		if got := rig.Call[[]recognise.Result](x.API, "POST /api/recognise?fps=15", file); len(got) != 1 || got[0].Text != e.Text {
			t.Errorf("%+v", got)
		}
	}
	x.expect(x.API, "POST /api/recognise", contents(rig.FFmpeg(t, "photo.jpg", "-ss", "1.2", "-i", film, "-frames:v", "1")), 200, "candidates")
	x.expect(x.API, "POST /api/recognise", "#EXTM3U\n#EXTINF:1,\n"+film, 415, "MP4")
	x.expect(x.API, "POST /api/recognise", "", 415, "MP4")
	x.expect(x.API, "POST /api/recognise", contents(film)[:2000], 422, "cut off")
	x.expect(x.API, "POST /api/recognise?fps=1", array(t, make(body.Motion, 200)), 422, "over 2 minutes")
	x.expect(x.API, "POST /api/recognise?mirrored=perhaps", "", 400, "mirrored")

	send := func(file io.Reader, size int64) int {
		return x.direct(x.API, http.MethodPost, "/api/recognise", file, size)
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	for range 2 {
		file, rest := io.Pipe()
		defer rest.Close()
		reading.Go(func() { send(file, 100) })
		rig.Must(rest.Write([]byte{0})) // It returns once the hub is reading.
	}
	if large, third := send(nil, 64<<20+1), send(nil, 1); large != 413 || third != 429 {
		t.Errorf("a large file got %d, and one too many %d", large, third)
	}
}

func TestTheLogSaysWhoDidWhatAndHoldsNoSigner(t *testing.T) {
	x := newTrial(t, nil)
	named := rig.API{URL: x.URL, Authorization: basic("سارة")}
	rig.Call[any](named, "POST /api/cameras", `{"id":"desk"}`)
	program := x.token("POST /api/tokens", `{"name":"cron","scope":"manage"}`)
	x.poolTake("Khadija", "نعم", rig.Demos()[0].Guide)
	x.expect(program, "DELETE /api/signers/Khadija", "", 204, "")
	x.expect(program, "DELETE /api/cameras/nonesuch", "", 404, "")
	x.expect(named, "GET /api/backup", "", 200, "SQLite format 3")

	var lines []string
	for _, deed := range rig.Call[[]store.Deed](x.API, "GET /api/log", "") {
		lines = append(lines, deed.Who+"/"+deed.Action+"/"+deed.Subject)
	}
	slices.Sort(lines)
	want(t, lines, "[127.0.0.1/add-token/cron token cron/forget/ سارة/add-camera/desk سارة/backup/]")
	x.expect(x.API, "GET /api/log?before=1", "", 200, "[]")
}
