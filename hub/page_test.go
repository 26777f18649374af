package hub

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/hub/api"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/internal/web"
	"bayan/pipeline/sentence"
)

var long = flag.Bool("long", false, "use every page in a browser")

// isLong skips a test that takes too much of the clock for `make test`.
func isLong(t *testing.T) {
	if !*long {
		t.Skip("it waits on a browser: use make test-long")
	}
}

func askName(s *Settings) { s.Login.AsksName = true }

// signIn opens the hub's page at an address, as an operator named Huda who reads English.
func signIn(t testing.TB, url string) *rig.Page {
	page := rig.Browse(t, url)
	page.Resize(1200, 720)
	page.Fill("اسمك، ليظهر في السجل", "Huda")
	page.SignIn(password)
	page.Await("نظرة عامة")
	page.Touch("English")
	return page
}

func choose(page *rig.Page, id, value string) {
	page.Holds(fmt.Sprintf(`Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event("input"))`, id, value))
}

// report has a box say that it works, until the test ends.
func (b box) report(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(time.Second) {
		b.SendStats(link.Stats{Run: "r", Version: "v1.2", Effort: "full", CameraFPS: 30})
	}
}

func TestThePageSaysWhatIsWrongAndNothingThatItDoesNotKnow(t *testing.T) {
	x := newTrial(t, askName)
	server := httptest.NewServer(web.Settings{}.Guard(x.handler))
	t.Cleanup(server.Close)
	page := signIn(t, server.URL)
	page.Await("This hub has no counter yet")
	page.Shots("hub-empty")

	rig.Check(x.Store.SaveCounters(t.Context(), []store.Counter{{Name: "gate-9", Seen: time.Now().Add(-time.Hour).UnixMilli()}}))
	go x.box("شباك-١").report(t.Context())
	x.box("Desk-2").SetState(link.State{State: sentence.Fault, Reason: "<b>it is not plugged in", Call: "asked"})
	x.expect(x.API, "PATCH /api/counters/Desk-2", `{"site":"المطار"}`, http.StatusNoContent, "")
	spy, entry := x.broker.Spy("none"), rig.Demos()[0]
	for day := range time.Now().Day() {
		tally := fmt.Sprintf(`{"visits":%d,"heard":%d,"by_sign":6,"entries":{%q:{"spoken":9,"chosen":2}}}`, 10+day%4, 7+day%3, entry.ID)
		spy.Publish("bayan/Desk-2/figures", fmt.Sprintf(`{"v":1,"source":"s","date":"%s-%02d","tally":%s}`, time.Now().Format("2006-01"), day+1, tally))
	}
	for _, text := range []string{"need attention: 2 of 3", "Its camera is not plugged in", "Last heard", "Nobody has answered yet", "By site", entry.Text} {
		page.Await(text)
	}
	page.Shots("hub")

	page.Touch("Desk-2")
	page.Await("<b>it is not plugged in")
	page.Await("It takes no releases")
	page.Touch("Edit")
	page.Fill("Note", "by the lifts\r")
	page.Await("by the lifts")
	page.Shots("hub-counter")

	page.Touch("Counters")
	page.Await("gate-9")
	page.Shots("hub-counters")
	page.Fill("Search", "dESK")
	page.AwaitGone("gate-9")
	page.Await("Desk-2")
	page.Fill("Search", "")
	choose(page, "filter-status", "working")
	page.Await("شباك-١")
	page.AwaitGone("Desk-2")

	choose(page, "filter-status", "")
	rig.Check(page.Open(server.URL + "/?again#counters"))
	page.Await("1 of 3 working") // The language has lasted.
	server.Close()
	page.Await("The hub does not answer")
	rig.Await(t, "no counter to be shown as working", func() bool { return !page.Holds(`document.querySelector("#counters .badge.good")`) })
	page.Shots("hub-silent")
}

func TestLongACameraIsAddedTestedMendedAndRemovedOnThePage(t *testing.T) {
	isLong(t)
	host := guardedStream(t)
	x := newTrial(t, askName)
	x.box("taken")
	page := signIn(t, x.URL+"/#counters")
	page.Touch("Add a camera")
	page.Fill("Stream address", "http://user:wrong@"+host+"/live")
	page.Fill("Name", "taken\r")
	page.Await("a counter has that name")
	page.Shots("hub-add")
	page.Fill("Name", "door\r")
	page.Await("/pair?code=")
	page.Touch("Close")
	page.Await("No video comes")
	page.Touch("door")
	page.Touch("Test the connection")
	page.Await("refuses the user name or password")
	page.Shots("hub-camera")

	page.Touch("Edit")
	page.Fill("Stream address", "http://user:right@"+host+"/live\r")
	page.Await("has been saved")
	page.Touch("Test the connection")
	page.AwaitGone("refuses the user name or password")
	page.Touch("Revoke")
	page.Await("The hub stops reading the stream")
	page.Touch("Revoke")
	page.Await("Resume the stream")
	page.Touch("Remove")
	page.Await("The camera stops at once")
	page.DoubleTap("Remove")
	page.Await("1 of 1")

	page.Touch("Administration")
	page.Fill("The program's name", "reports\r")
	page.Await("It is not shown again")
	program := x.As(rig.Eval[string](page, `document.getElementById("token").innerText`))
	x.expect(program, "POST /api/recognise", "", http.StatusUnsupportedMediaType, "")
	page.Touch("Close")
	page.Shots("hub-admin")
	page.Touch("Revoke")
	page.Await("Every request with this token")
	page.Touch("Revoke")
	page.Await("There is no token yet")
	x.expect(program, "POST /api/recognise", "", http.StatusUnauthorized, "")

	page.Touch("Log")
	for _, text := range []string{"Huda", "Added a camera", "Removed a camera", "Revoked a token"} {
		page.Await(text)
	}
	page.Shots("hub-log")
}

func TestLongAVersionIsComparedTriedRolledOutAndRolledBackOnThePage(t *testing.T) {
	isLong(t)
	x := newTrial(t, askName)
	x.member("one")
	x.member("two")
	x.poolTake("Salma", newText, newSign())
	page := signIn(t, x.URL+"/#releases")
	page.Await("Counters in it: 2")
	upload := func(name string, file []byte) {
		page.Choose("upload", rig.Write(filepath.Join(t.TempDir(), name+".bayan"), file))
		page.Touch("They all agreed: upload")
	}
	upload("second", rig.Encoded(unguided("s")))
	page.Touch("Compare")
	page.Await("its accuracy is not known")
	page.Shots("hub-releases")

	page.Touch("Try it at a few counters")
	page.Touch("one")
	page.Touch("Start the trial")
	page.Await("“second” is on trial")
	page.Await("It has reached 1 of 1")
	want(t, x.counter("two").Runs == "second", "false")
	page.Shots("hub-trial")
	page.Touch("Roll it out to the rest")
	page.Await("to “second”. There are 2.")
	page.Touch("Sign and roll out")
	page.Await("It has reached 2 of 2")
	page.Touch("Roll back to “The starter”")
	page.Await("from “second” to “The starter”")
	page.Touch("Roll back")
	x.awaitRuns("two", "starter")
	upload("torn", []byte("no zip"))
	page.Await("not a phrasebook")
	page.Touch("Cancel")

	page.Touch("Signers")
	page.Await("Salma")
	page.Touch("Delete their takes")
	page.Await("leave the hub for good")
	page.Shots("hub-signers")
	page.Touch("Delete their takes")
	page.Await("Nobody has shared any takes")
}

func TestLongADeviceIsToldWhatIsWrongInBothLanguages(t *testing.T) {
	isLong(t)
	x := newTrial(t, nil)
	server := httptest.NewTLSServer(web.Settings{Certificate: "of the test"}.Guard(x.handler))
	t.Cleanup(server.Close)
	pairing := rig.Call[api.Pairing](x.API, "POST /api/cameras", `{"id":"desk","url":"rtsp://`+rig.FreeAddress(t)+`"}`)
	link := strings.Replace(pairing.URL, x.URL, server.URL, 1)
	phone := rig.Browse(t, server.URL+"/camera", "ignore-certificate-errors", "true")
	phone.Resize(390, 844)
	phone.Await("هذا الجهاز غير مأذون له")
	phone.Await("This device has no access")

	rig.Check(phone.Open(link))
	rig.Await(t, "the visitor's screen", func() bool { return phone.Holds(`frames[0]?.document.getElementById("stage")`) })
	rig.Check(phone.Open(link))
	phone.Await("هذا الرمز لم يعد صالحاً")
	phone.Shot("device-used")
	rig.Check(phone.Open(server.URL + "/device/trust.html"))
	phone.Await("Download the certificate")
	phone.Shot("device-trust")

	rig.Check(phone.Open(server.URL + "/camera"))
	rig.Check(server.Listener.Close())
	server.CloseClientConnections()
	phone.Await("no longer trusts its certificate")
	phone.Shot("device-certificate")
}
