package hub

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bayan/device/counter"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/internal/web"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/training/learn"
)

const password = "a long password"

// trial is a hub with a real broker and database, and its operator.
type trial struct {
	*Hub
	rig.API
	t      *testing.T
	broker *rig.Broker
}

func newTrial(t *testing.T, change func(*Settings)) *trial {
	t.Parallel()
	broker, db := rig.Mosquitto(t), rig.Must(store.Open(t.Context(), filepath.Join(t.TempDir(), "hub.db")))
	t.Cleanup(db.Close)
	s := Settings{
		Store: db, Broker: link.Settings{Broker: broker.URL, Prefix: "bayan"}, Pages: web.Settings{Password: password},
		Key: ed25519.NewKeyFromSeed(make([]byte, 32)), Cameras: 2, Segment: segment.Defaults, Alive: func() {},
		Train: func(ctx context.Context, group string) error {
			_, err := Train(ctx, db, group, learn.Options{Seed: 1, Steps: 30})
			return err
		},
	}
	s.Kiosk = func() *counter.Counter {
		return &counter.Counter{Broker: s.Broker, Segment: s.Segment, Console: counter.Unattended(track.Everywhere)}
	}
	if change != nil {
		change(&s)
	}
	return serveTrial(t, broker, s)
}

func serveTrial(t *testing.T, broker *rig.Broker, s Settings) *trial {
	s.Folder = t.TempDir()
	h := rig.Must(Start(t.Context(), s))
	server := httptest.NewServer(web.Settings{}.Guard(h.Handler()))
	t.Cleanup(server.Close)
	t.Cleanup(h.Close)
	return &trial{h, rig.Login(server.URL, password), t, broker}
}

// expect checks a caller's answer.
func (x *trial) expect(caller rig.API, request, body string, status int, text string) {
	x.t.Helper()
	if got, answer := caller.Do(request, body); got != status || !strings.Contains(answer, text) {
		x.t.Errorf("%s: want %d %q, got %d %.200q", request, status, text, got, answer)
	}
}

func (x *trial) token(request, body string) rig.API {
	return x.As(rig.Call[struct{ Token string }](x.API, request, body).Token)
}

// publish repeats a counter's message until it has had its effect.
func (x *trial) publish(spy *rig.Spy, topic, fields string, done func() bool) {
	x.t.Helper()
	rig.Await(x.t, "the hub to hear "+topic, func() bool {
		spy.Publish("bayan/"+topic, `{"v":1,`+fields+`}`)
		return done()
	})
}

func contents(path string) string { return string(rig.Must(os.ReadFile(path))) }

func array(t *testing.T, m body.Motion) string {
	return contents(rig.Array(filepath.Join(t.TempDir(), "take.npy"), rig.Bodies(m, 15)))
}

func TestEveryRouteIsDescribedAndGuarded(t *testing.T) {
	x := newTrial(t, nil)
	var described []string
	var path string
	for _, line := range regexp.MustCompile(`(?m)^  (/.*):$|^    (get|post|delete):$`).FindAllStringSubmatch(contents("page/openapi.yaml"), -1) {
		if line[1] != "" {
			path = line[1]
		} else {
			described = append(described, strings.ToUpper(line[2])+" "+path)
		}
	}
	routes := slices.Sorted(maps.Keys(x.routes(nil, nil)))
	if slices.Sort(described); !slices.Equal(described, routes) {
		t.Errorf("described: %v\nserved: %v", described, routes)
	}

	reader, manager := x.token("POST /api/tokens", `{"name":"r","scope":"recognise"}`), x.token("POST /api/tokens", `{"name":"m","scope":"manage"}`)
	camera := x.pair(rig.Call[Pairing](x.API, "POST /api/cameras", `{"id":"a"}`))
	x.expect(manager, "GET /api/hub", "", 200, x.FleetKey)
	x.expect(manager, "GET /openapi.yaml", "", 200, "openapi")
	x.expect(manager, "GET /api/tokens", "", 403, "may not")
	x.expect(x.API, "DELETE /api/tokens/m", "", 204, "")
	for _, route := range append(routes, "GET /", "GET /fleet.js", "GET /camera", "GET /screen/events") {
		request := regexp.MustCompile(`\{.*\}`).ReplaceAllString(route, "a")
		if route != "GET /health" {
			x.expect(rig.API{URL: x.URL}, request, "", 401, "")
			x.expect(manager, request, "", 401, "")
		}
		if strings.Contains(route, "/api/") && !slices.Contains([]string{"POST /api/recognise", "GET /api/camera", "POST /api/cameras/{id}/frames"}, route) {
			x.expect(reader, request, "", 403, "")
			x.expect(camera, request, "", 401, "")
		}
	}
	x.expect(rig.Login(x.URL, "a wrong password"), "GET /api/hub", "", 401, "")
	x.expect(x.API, "POST /api/tokens", `{"name":"r","scope":"recognise"}`, 409, "taken")
	x.expect(x.API, "POST /api/tokens", `{"name":"s","scope":"login"}`, 400, "scope")
	x.expect(x.API, "POST /api/tokens", `{"name":"`+strings.Repeat("a", maxJSON)+`"}`, 413, "limit")
	rig.Await(t, "health", func() bool {
		status, _ := rig.API{URL: x.URL}.Do("GET /health", "")
		return status == http.StatusOK
	})
}

func TestACallerIsHeldToItsRate(t *testing.T) {
	h, served := new(Hub), 0
	count := infallible(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served++ }))
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	rig.Await(t, "a refusal", func() bool {
		for range burst {
			if h.paced("a", count, nil, r) != nil {
				return true
			}
		}
		return false
	})
	if served < burst || h.paced("b", count, nil, r) != nil {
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

	answer := func(size int64) int {
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/recognise", nil), httptest.NewRecorder()
		r.Header.Set("Authorization", x.Authorization)
		r.ContentLength = size
		x.Handler().ServeHTTP(w, r)
		return w.Code
	}
	for range mostFiles {
		x.files <- struct{}{}
	}
	if large, third := answer(maxFile+1), answer(1); large != 413 || third != 429 {
		t.Errorf("a large file got %d, and one too many %d", large, third)
	}
}

func TestSentencesAreStoredOnlyIfAskedFor(t *testing.T) {
	silent := newTrial(t, nil)
	spy := silent.broker.Spy("none")
	const thanks = `"id":"1","outcome":"sure","text":"شكراً"`
	silent.publish(spy, "c/state", `"state":"ready"`, func() bool { return isUp(silent.roll.find("c")) })
	spy.Publish("bayan/c/sentence", `{"v":1,"id":"0","outcome":"sure","text":"سر"}`)
	silent.publish(spy, "c/state", `"state":"empty"`, func() bool { return silent.roll.find("c").State.State == sentence.Empty })

	settings := silent.Settings
	settings.Sentences = time.Hour
	x := serveTrial(t, silent.broker, settings)
	texts := func() string {
		return fmt.Sprint(rig.Call[[]struct{ Text string }](x.API, "GET /api/counters/c/sentences", ""))
	}
	x.publish(spy, "c/sentence", thanks, func() bool { return texts() == "[{شكراً}]" })
	for _, fields := range []string{`"id":"2","outcome":"sure","text":"a","held":true`, `"id":"3","outcome":"unsure","text":"b"`} {
		spy.Publish("bayan/c/sentence", `{"v":1,`+fields+`}`)
	}
	x.publish(spy, "c/sentence", `"id":"4","outcome":"sure","retracts":"1"`, func() bool { return texts() == "[]" })
}

func TestTheFleetPage(t *testing.T) {
	x := newTrial(t, nil)
	spy := x.broker.Spy("none")
	rig.Check(x.Store.SaveCounters(t.Context(), []store.Counter{{Name: "gate-9", Seen: time.Now().Add(-time.Hour).UnixMilli()}}))
	var beating sync.WaitGroup
	t.Cleanup(beating.Wait)
	beating.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(200 * time.Millisecond) {
			for topic, fields := range map[string]string{
				"شباك-١/state":   `"state":"ready","phrasebook":"0123456789"`,
				"شباك-١/stats":   `"version":"v1.2","run":"r","effort":"full","camera_fps":30,"tracked_fps":9.9,"outcomes":{"sure":30,"unknown":10}`,
				"شباك-١/release": `"group":"airport"`,
				"desk-2/state":   `"state":"fault","reason":"<b>it is not plugged in"`,
				"desk-2/stats":   `"run":"r","outcomes":{"sure":9223372036854775807}`,
			} {
				spy.Publish("bayan/"+topic, `{"v":1,`+fields+`}`)
			}
		}
	})
	page := rig.Browse(t, x.URL)
	page.SignIn(password)
	page.Resize(1280, 720)
	for _, text := range []string{"يعمل: 2 من 3", "25.0%", "v1.2", "9.9", "airport", "<b>it is not plugged in", "آخر اتصال"} {
		page.Await(text)
	}
	page.Shot("fleet")
	page.Touch("English")
	page.Touch("Cameras")
	page.Touch("Name")
	page.Type("tablet-1\r")
	page.Await("/pair?code=")
	page.Shot("pairing")
	page.Touch("Close")
	page.Await("A phone or laptop")
	page.Shot("cameras")

	rig.Call[any](x.API, "POST /api/phrasebooks?name=second", string(rig.Encoded(rig.Reworded("جديد"))))
	page.Touch("Phrasebooks")
	page.Touch("Compare")
	page.Await("Entries that would go (1)")
	page.Shot("comparison")
	page.Touch("Sign and roll out")
	page.Await("0 of 0")
	page.Shot("phrasebooks")
}
