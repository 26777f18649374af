package hub

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluenviron/gortsplib/v5"
	"github.com/bluenviron/gortsplib/v5/pkg/base"
	"github.com/bluenviron/gortsplib/v5/pkg/liberrors"

	"bayan/hub/api"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

func (x *trial) pair(p api.Pairing) rig.API {
	return x.token("GET "+strings.TrimPrefix(p.URL, x.URL), "")
}

func (x *trial) addPhone(id string) rig.API {
	return x.pair(rig.Call[api.Pairing](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":%q}`, id)))
}

// frame is of no one, and unlike any other.
func frame(width, height int) string {
	picture, file := image.NewGray(image.Rect(0, 0, width, height)), new(bytes.Buffer)
	for i := range 256 {
		picture.Pix[i] = byte(rand.IntN(256))
	}
	rig.Check(jpeg.Encode(file, picture, nil))
	return file.String()
}

func TestAPhoneIsPairedStallsAndIsRevoked(t *testing.T) {
	x := newTrial(t, nil)
	pairing := rig.Call[api.Pairing](x.API, "POST /api/cameras", `{"id":"شباك-١"}`)
	phone, other := x.pair(pairing), x.addPhone("b")
	const send = "POST /api/cameras/شباك-١/frames"
	x.expect(x.API, "GET "+strings.TrimPrefix(pairing.URL, x.URL), "", 401, "has been used")
	x.expect(other, send, frame(64, 64), 403, "another camera's")
	x.expect(other, "GET /screen/catalog?counter=شباك-١", "", 404, "no such counter")
	x.expect(other, "GET /screen/staff-events", "", 404, "")
	x.expect(phone, "POST /screen/touch/reply", `{"text":"pay me"}`, 403, "may not")
	x.expect(phone, send, "a picture", 400, "JPEG")
	x.expect(phone, send, frame(2000, 1100), 400, "1920x1080")

	is := func(state sentence.State) bool { return x.Roster.Find("شباك-١").State.State == state }
	film := func() {
		rig.Await(t, "an empty counter", func() bool {
			x.expect(phone, send, frame(64, 64), 204, "")
			return is(sentence.Empty)
		})
	}
	film()
	rig.Await(t, "the stall to be noticed", func() bool { return is(sentence.Fault) || x.Cameras.Serving() == 0 })
	film()

	events := phone.Open("GET /screen/events", nil)
	defer events.Body.Close()
	x.expect(x.API, "DELETE /api/cameras/شباك-١/token", "", 204, "")
	x.expect(phone, send, frame(64, 64), 401, "revoked")
	x.expect(phone, "GET /screen/", "", 401, "revoked")
	if seen, _ := io.ReadAll(events.Body); !bytes.Contains(seen, []byte(`"turns"`)) { // it must end
		t.Errorf("the screen was sent %q", seen)
	}
	rig.Await(t, "the camera to stop", func() bool { return x.Cameras.Serving() == 0 })

	x.expect(x.pair(rig.Call[api.Pairing](x.API, "POST /api/cameras/شباك-١/pairing", "")), "GET /api/camera", "", 200, "شباك-١")
	x.expect(phone, "GET /api/camera", "", 401, "revoked")
}

func TestAFullHubRefusesAndAnotherTakesOver(t *testing.T) {
	x := newTrial(t, func(s *Settings) { s.Capacity = 1 })
	for body, want := range map[string]string{
		`{"id":"a/#"}`: "letters", `{"id":"a","group":"a b"}`: "letters", `{"id":"a","url":"/dev/video0"}`: "rtsp",
		`{"id":"a","url":"file://localhost/a.mp4"}`: "rtsp", `{"id":"a","rotate":45}`: "rotate", `{"name":"a"}`: "unknown field",
	} {
		x.expect(x.API, "POST /api/cameras", body, 400, want)
	}
	phone := x.addPhone("phone")
	x.expect(x.API, "POST /api/cameras", `{"id":"phone"}`, 409, "taken")
	address := rig.FreeAddress(t)
	rig.Call[any](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":"door","url":"rtsp://user:secret@%s/secret"}`, address))
	x.expect(x.API, "POST /api/cameras", `{"id":"more"}`, 503, "this hub is full")
	x.expect(phone, "POST /api/cameras/phone/frames", frame(64, 64), 503, "this hub is full")
	rig.Await(t, "the stream's fault", func() bool { return strings.Contains(x.Roster.Find("door").State.Reason, address) })
	for _, request := range []string{"GET /api/cameras", "GET /api/counters"} {
		if _, answer := x.Do(request, ""); strings.Contains(answer, "secret") || !strings.Contains(answer, address) {
			t.Error(answer)
		}
	}

	second := serveTrial(t, x.broker, x.Settings)
	x.Close()
	rig.Await(t, "the second hub to serve the stream", func() bool {
		return slices.ContainsFunc(rig.Call[[]store.Camera](second.API, "GET /api/cameras", ""), func(c store.Camera) bool { return c.Hub == second.id })
	})
	second.expect(second.API, "DELETE /api/cameras/door", "", 204, "")
	second.expect(second.API, "DELETE /api/cameras/door", "", 404, "none")
	rig.Await(t, "the camera to stop", func() bool { return second.Cameras.Serving() == 0 })
}

// guardedStream returns the host of a network camera that needs the password "right" for its one path, /live.
func guardedStream(t *testing.T) string {
	stage := httputil.NewSingleHostReverseProxy(rig.Must(url.Parse(rig.NewStage(t, 1).URL)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != "right":
			w.Header().Set("WWW-Authenticate", `Basic realm="camera"`)
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path != "/live":
			http.NotFound(w, r)
		default:
			stage.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections)
	return server.Listener.Addr().String()
}

// lockedCamera is an RTSP camera that needs the password "right", and has no stream.
type lockedCamera struct{}

func (lockedCamera) OnDescribe(ctx *gortsplib.ServerHandlerOnDescribeCtx) (*base.Response, *gortsplib.ServerStream, error) {
	if !ctx.Conn.VerifyCredentials(ctx.Request, "user", "right") {
		return &base.Response{StatusCode: base.StatusUnauthorized}, nil, liberrors.ErrServerAuth{}
	}
	return &base.Response{StatusCode: base.StatusNotFound}, nil, nil
}

func TestTheTestOfAnRTSPCameraTellsAWrongPasswordFromAWrongPath(t *testing.T) {
	x := newTrial(t, nil)
	server := &gortsplib.Server{Handler: lockedCamera{}, RTSPAddress: rig.FreeAddress(t)}
	rig.Check(server.Start())
	defer server.Close()
	for password, cause := range map[string]string{"wrong": "password", "right": "no-such-stream"} {
		rig.Call[any](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":%q,"url":"rtsp://user:%[1]s@%s/live"}`, password, server.RTSPAddress))
		x.expect(x.API, "POST /api/counters/"+password+"/test", "", 200, fmt.Sprintf("[%q]", cause))
	}
}

func TestAStreamWithAWrongPasswordIsNotWorkingAndTheTestSaysWhy(t *testing.T) {
	host := guardedStream(t)
	x := newTrial(t, nil)
	rig.Call[any](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":"door","url":"http://user:wrong@%s/live"}`, host))
	rig.Await(t, "the camera to need attention", func() bool {
		status := x.counter("door").Status
		if status == "working" {
			t.Fatal("it is shown as working")
		}
		return status == "attention"
	})
	x.expect(x.API, "POST /api/counters/door/test", "", 200, `["password"]`)

	edit := func(address string) {
		x.expect(x.API, "PATCH /api/cameras/door", fmt.Sprintf(`{"url":%q}`, address), 204, "")
	}
	edit("http://user:right@" + host + "/other")
	x.expect(x.API, "POST /api/counters/door/test", "", 200, `["no-such-stream"]`)
	edit("rtsp://" + rig.FreeAddress(t))
	x.expect(x.API, "POST /api/counters/door/test", "", 200, `["port-closed"]`)
	edit("http://user:right@" + host + "/live")
	x.expect(x.API, "PATCH /api/cameras/door", `{"mirrored":true}`, 204, "") // The password stays.
	rig.Await(t, "pictures", func() bool { return x.counter("door").State.State == sentence.Empty })
}

func TestAnInvitationDoesNotRestartARevokedStream(t *testing.T) {
	x := newTrial(t, nil)
	served := func(count int) {
		t.Helper()
		rig.Await(t, fmt.Sprint(count, " cameras to be served"), func() bool { return x.Cameras.Serving() == count })
	}
	rig.Call[any](x.API, "POST /api/cameras", fmt.Sprintf(`{"id":"door","url":"rtsp://%s"}`, rig.FreeAddress(t)))
	served(1)
	x.expect(x.API, "DELETE /api/cameras/door/token", "", 204, "")
	served(0)

	pairing := rig.Call[api.Pairing](x.API, "POST /api/cameras/door/pairing", "")
	rig.Check(x.Cameras.Reconcile(t.Context()))
	want(t, x.Cameras.Serving(), "0")
	want(t, x.counter("door").Causes, "[revoked]")
	x.pair(pairing)
	served(1)
	x.expect(x.API, "DELETE /api/cameras/door/token", "", 204, "")
	served(0)
	x.expect(x.API, "POST /api/cameras/door/resume", "", 204, "")
	served(1)
}

func TestACameraCannotTakeTheNameOfACounterThatIsSwitchedOff(t *testing.T) {
	first := newTrial(t, nil)
	const add, name = "POST /api/cameras", `{"id":"desk"}`
	box := first.box("desk")
	box.Close()
	first.expect(first.API, add, name, 409, "switched off")

	// This hub's database has never heard of it, and only the broker remembers.
	settings := first.Settings
	settings.Store = openStore(t, filepath.Join(t.TempDir(), "hub.db"))
	x := serveTrial(t, first.broker, settings)
	rig.Await(t, "the broker's memory", func() bool { return rig.Must(x.Roster.Knows(t.Context(), "desk")) })
	x.expect(x.API, add, name, 409, "switched off")
	x.expect(x.API, "DELETE /api/counters/desk", "", 204, "")
	x.expect(x.API, add, name, 200, "/pair")
}

func TestACameraIsRevokedWhenACounterTakesItsName(t *testing.T) {
	x := newTrial(t, nil)
	phone := x.addPhone("desk")
	x.box("desk")
	rig.Await(t, "the phone to be refused", func() bool {
		status, _ := phone.Do("GET /api/camera", "")
		return status == http.StatusUnauthorized
	})
	x.expect(x.API, "DELETE /api/cameras/desk", "", 204, "")
	x.expect(x.API, "POST /api/cameras", `{"id":"desk"}`, 409, "a counter has that name")
}

func TestARemovedCameraLeavesTheListTheRolloutsAndTheBroker(t *testing.T) {
	x := newTrial(t, nil)
	x.expect(x.addPhone("desk"), "POST /api/cameras/desk/frames", frame(64, 64), 204, "")
	rig.Await(t, "the camera to be heard", func() bool { return x.counter("desk").Up })
	x.expect(x.API, "PATCH /api/counters/desk", `{"note":"by the door"}`, 204, "")
	spy := x.broker.Spy("bayan/desk/available")
	x.expect(x.API, "DELETE /api/cameras/desk", "", 204, "")
	rig.Await(t, "the broker to forget it once it has stopped", func() bool {
		heard := spy.Heard("bayan/desk/available")
		return slices.Contains(heard, "offline") && heard[len(heard)-1] == ""
	})
	x.expect(x.API, "GET /api/counters", "", 200, "[]")
	version := x.upload("second", unguided("a"))
	x.expect(x.API, "POST /api/groups/default/rollout", plan(version, `"accept":true`), 200, `"counters":0`)

	x.addPhone("desk")
	want(t, x.counter("desk").Note, "")
}

func TestASlowClaimStallsNoOtherPhone(t *testing.T) {
	x := newTrial(t, nil)
	served, waiting := x.addPhone("served"), x.addPhone("waiting")
	x.expect(served, "POST /api/cameras/served/frames", frame(64, 64), 204, "")

	release := x.holdDatabase()
	answered := make(chan int)
	go func() {
		status, _ := waiting.Do("POST /api/cameras/waiting/frames", frame(64, 64))
		answered <- status
	}()
	rig.Await(t, "the claim to begin", func() bool { return x.Cameras.Serving() == 2 })
	x.expect(served, "POST /api/cameras/served/frames", frame(64, 64), 204, "")
	release()
	want(t, <-answered, "204") // It would have run out of time if the other phone had waited for it.
}

// The database was written by a hub of version 1, which gave out these two tokens.
func TestAReleasedDatabaseKeepsItsTokensCamerasAndCounters(t *testing.T) {
	const program, phone = "ALYVZBGZXZC3F75YOBHZO55J6V", "DMZ4H4ZKHMVIWKYCMDBE6EHL3W"
	db := openStore(t, rig.Write(filepath.Join(t.TempDir(), "hub.db"), []byte(contents("testdata/version1-devices.db"))))
	x := newTrial(t, func(s *Settings) { s.Store = db })
	x.expect(x.As(phone), "GET /api/camera", "", 200, `"id":"phone","group":"north","url":"","rotate":90,"mirrored":true`)
	x.expect(x.As(program), "GET /api/counters?days=60000&search=gate", "", 200, `"counts":{"sure":30,"unsure":0,"unknown":10}`)
	want(t, x.counter("gate").Group, "north")
	want(t, x.counter("gone").Causes, "[revoked]")
}
