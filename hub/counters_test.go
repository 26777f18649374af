package hub

import (
	"fmt"
	"net/url"
	"slices"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

func (x *trial) names(request string) string {
	return fmt.Sprint(rig.Call[[]struct{ Name string }](x.API, request, ""))
}

func TestACounterIsJudgedByItsReportsAndKeepsItsHistory(t *testing.T) {
	x := newTrial(t, nil)
	rig.Check(x.Store.SaveCounters(t.Context(), []store.Counter{{Name: "gate", Seen: time.Now().Add(-time.Hour).UnixMilli()}}))
	desk := x.box("Desk")
	await := func(status string, causes ...string) {
		t.Helper()
		rig.Await(t, fmt.Sprint(status, causes), func() bool {
			c := x.counter("Desk")
			return string(c.Status) == status && slices.Equal(c.Causes, causes)
		})
	}
	await("starting")
	desk.SendStats(link.Stats{Run: "r", Effort: "full", CameraFPS: 30})
	await("working")
	desk.SetState(link.State{State: sentence.Fault, Reason: "it is not plugged in", Call: "asked"})
	await("attention", "unplugged")
	if x.counter("Desk").Called == 0 {
		t.Error("nobody is shown as waiting for an interpreter")
	}
	x.expect(x.API, "POST /api/counters/Desk/test", "", 200, `["unplugged"]`)
	rig.Await(t, "the history", func() bool {
		events := rig.Call[struct{ Events []store.Event }](x.API, "GET /api/counters/Desk", "").Events
		return len(events) > 0 && events[0].Causes == "unplugged" && events[0].Detail == "it is not plugged in"
	})

	x.expect(x.API, "PATCH /api/counters/gate", `{"site":"المطار"}`, 204, "")
	want(t, x.names("GET /api/counters?search=dESK"), "[{Desk}]")
	want(t, x.names("GET /api/counters?search="+url.QueryEscape("مطار")), "[{gate}]")
	want(t, x.names("GET /api/counters?status=down"), "[{gate}]")
	x.expect(x.API, "GET /api/counters/nonesuch", "", 404, "none")

	x.broker.Kill()
	await("unknown")
	x.expect(x.API, "POST /api/counters/Desk/test", "", 200, `["no-broker"]`)
}

func TestACounterWithNoKeyIsInNoGroup(t *testing.T) {
	x := newTrial(t, nil)
	x.box("keyless")
	x.publish(x.broker.Spy("none"), "keyed/release", `"group":"default"`, func() bool { return x.counter("keyed").Group == "default" })
	want(t, x.names("GET /api/counters?group=default"), "[{keyed}]")
	version := x.upload("second", unguided("a"))
	x.expect(x.API, "POST /api/groups/default/rollout", plan(version, `"only":["keyless"]`), 400, "the group's own")
	x.expect(x.API, "POST /api/groups/default/rollout", plan(version, `"accept":true`), 200, `"counters":1`)
	if keyless, keyed := x.counter("keyless"), x.counter("keyed"); keyless.Group != "" || keyless.Behind || !keyed.Behind {
		t.Errorf("without a key: %+v\nwith one: %+v", keyless, keyed)
	}
}

func TestFiguresAreGivenBySiteCounterAndEntry(t *testing.T) {
	x, entry := newTrial(t, nil), rig.Demos()[0]
	spy := x.broker.Spy("none")
	for _, name := range []string{"a", "b", "c"} {
		x.publish(spy, name+"/release", `"group":"north"`, func() bool { return x.counter(name).Group == "north" })
	}
	x.expect(x.API, "PATCH /api/counters/c", `{"site":"=airport"}`, 204, "")
	figures := func(query string) usage.Report { return rig.Call[usage.Report](x.API, "GET /api/figures?"+query, "") }
	tell := func(counter, date string, visits, total int) { // Each day is told many times.
		day := fmt.Sprintf(`"source":"s","date":%q,"tally":{"visits":%d,"entries":{%q:{"spoken":%[2]d}}}`, date, visits, entry.ID)
		spy.Publish("bayan/"+counter+"/figures", `{"v":1,`+day+`}`)
		x.publish(spy, counter+"/figures", day, func() bool { return figures("period=2026").Total.Visits == total })
	}
	tell("a", "2026-03-01", 1, 1)
	tell("a", "2026-03-01", 3, 3)
	spy.Publish("bayan/a/figures", `{"v":1,"source":"s","date":"2026-03-02","tally":{"visits":-5}}`)
	tell("b", "2026-03-31", 4, 7)
	tell("c", "2026-04-01", 10, 17)

	visits := func(rows []usage.Row) (text string) {
		for _, row := range rows {
			if row.Visits > 0 {
				text += fmt.Sprintf("%s:%d ", row.Name, row.Visits)
			}
		}
		return text
	}
	year := figures("period=2026")
	want(t, visits(year.Steps)+visits(year.Sites)+visits(year.Counters), "2026-03:7 2026-04:10 =airport:10 north:7 c:10 b:4 a:3 ")
	north := figures("period=2026-03&site=north")
	want(t, visits(north.Steps)+visits(north.Counters), "2026-03-01:3 2026-03-31:4 b:4 a:3 ")
	want(t, figures("period=2026&counter=b").Entries[0].Spoken, "4")
	rig.Await(t, "the entries' texts", func() bool { return x.Releases.Texts() != nil })
	x.expect(x.API, "GET /api/figures.csv?period=2026&table=entries", "", 200, entry.ID+","+entry.Text+",17,0,0\n")
	x.expect(x.API, "GET /api/figures.csv?period=2026&table=sites", "", 200, "\n'=airport,10,")
	x.expect(x.API, "GET /api/figures.csv?period=2026-03&counter=a", "", 200, "\n2026-03-01,3,")
	x.expect(x.API, "GET /api/figures?period=March", "", 400, "a month")
}

func TestSentencesAreStoredOnlyIfAskedFor(t *testing.T) {
	silent := newTrial(t, nil)
	spy := silent.broker.Spy("none")
	const thanks = `"id":"1","outcome":"sure","text":"شكراً"`
	silent.publish(spy, "c/state", `"state":"ready"`, func() bool { return silent.Roster.IsBox("c") })
	spy.Publish("bayan/c/sentence", `{"v":1,"id":"0","outcome":"sure","text":"سر"}`)
	silent.publish(spy, "c/state", `"state":"empty"`, func() bool { return silent.Roster.Find("c").State.State == sentence.Empty })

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
