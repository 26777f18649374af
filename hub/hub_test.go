package hub

import (
	"crypto/ed25519"
	"database/sql"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"bayan/device/counter"
	"bayan/device/link"
	"bayan/hub/api"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/internal/web"
	"bayan/models/body"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
)

const password = "a long password"

// TestMain runs more tests at once than a small machine has cores, since most of them wait for a counter's heartbeat.
func TestMain(m *testing.M) {
	rig.Check(flag.Set("test.parallel", fmt.Sprint(max(runtime.GOMAXPROCS(0), 4))))
	m.Run()
}

// trial is a hub with a real broker and database, and its operator.
type trial struct {
	*Hub
	rig.API
	t       testing.TB
	broker  *rig.Broker
	handler http.Handler
}

func openStore(t testing.TB, path string) *store.Store {
	db := rig.Must(store.Open(t.Context(), path))
	t.Cleanup(db.Close)
	return db
}

// newTrial runs the test in parallel with the others.
func newTrial(t *testing.T, change func(*Settings)) *trial {
	t.Parallel()
	return startTrial(t, change)
}

func startTrial(t testing.TB, change func(*Settings)) *trial {
	broker, folder := rig.Mosquitto(t), t.TempDir()
	s := Settings{
		Store: openStore(t, filepath.Join(folder, "hub.db")), Folder: folder, Broker: link.Settings{Broker: broker.URL, Prefix: "bayan"},
		Login: &web.Login{Password: password}, Key: ed25519.NewKeyFromSeed(make([]byte, 32)),
		Capacity: 2, Segment: segment.Defaults, Alive: func() {},
	}
	s.NewCounter = func() *counter.Counter {
		return &counter.Counter{Broker: s.Broker, Segment: s.Segment, Console: counter.Unattended(track.Everywhere)}
	}
	if change != nil {
		change(&s)
	}
	return serve(t, broker, s)
}

// serveTrial starts a further hub, with a state folder of its own.
func serveTrial(t testing.TB, broker *rig.Broker, s Settings) *trial {
	s.Folder = t.TempDir()
	return serve(t, broker, s)
}

func serve(t testing.TB, broker *rig.Broker, s Settings) *trial {
	h := rig.Must(Start(t.Context(), s))
	handler := h.Handler()
	server := httptest.NewServer(web.Settings{}.Guard(handler))
	t.Cleanup(server.Close)
	t.Cleanup(h.Close)
	rig.Await(t, "the broker", h.link.Connected)
	return &trial{h, rig.Login(server.URL, password), t, broker, handler}
}

// basic is the authorization of an operator who gives their name.
func basic(name string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+password))
}

// expect checks a caller's answer.
func (x *trial) expect(caller rig.API, request, body string, status int, text string) {
	x.t.Helper()
	if got, answer := caller.Do(request, body); got != status || !strings.Contains(answer, text) {
		x.t.Errorf("%s: want %d %q, got %d %.400q", request, status, text, got, answer)
	}
}

func want(t testing.TB, got any, text string) {
	t.Helper()
	if fmt.Sprint(got) != text {
		t.Errorf("want %s, got %v", text, got)
	}
}

func (x *trial) token(request, body string) rig.API {
	return x.As(rig.Call[struct{ Token string }](x.API, request, body).Token)
}

// counter returns one as it is listed, or an empty one.
func (x *trial) counter(name string) api.Counter {
	for _, c := range rig.Call[[]api.Counter](x.API, "GET /api/counters", "") {
		if c.Name == name {
			return c
		}
	}
	return api.Counter{}
}

// box is the link of a counter that is no camera. It may be closed before the test ends.
type box struct {
	*link.Counter
	Close func()
}

// box returns one that the hub has heard.
func (x *trial) box(name string) box {
	c := link.DialCounter(x.Broker, name, link.State{State: sentence.Ready}, func(string, string) {})
	b := box{c, sync.OnceFunc(c.Close)}
	x.t.Cleanup(b.Close)
	rig.Await(x.t, "the hub to hear "+name, func() bool { return x.Roster.IsBox(name) })
	return b
}

// publish repeats a counter's message until it has had its effect.
func (x *trial) publish(spy *rig.Spy, topic, fields string, done func() bool) {
	x.t.Helper()
	rig.Await(x.t, "the hub to hear "+topic, func() bool {
		spy.Publish("bayan/"+topic, `{"v":1,`+fields+`}`)
		return done()
	})
}

// holdDatabase begins another program's write, which holds up the hub's until it is released.
func (x *trial) holdDatabase() (release func()) {
	other := rig.Must(sql.Open("sqlite", "file:"+filepath.Join(x.Folder, "hub.db")+"?_txlock=immediate&_pragma=busy_timeout(20000)"))
	write := rig.Must(other.BeginTx(x.t.Context(), nil))
	return func() { rig.Check(errors.Join(write.Rollback(), other.Close())) }
}

func contents(path string) string { return string(rig.Must(os.ReadFile(path))) }

func array(t testing.TB, m body.Motion) string {
	return contents(rig.Array(filepath.Join(t.TempDir(), "take.npy"), rig.Bodies(m, 15)))
}
