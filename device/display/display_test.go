package display

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"bayan/internal/rig"
)

const markup = `-n <img src=x onerror="window.ran=1"> $(id); 'شكراً'`

func TestTextsStayTextAndCountersStayApart(t *testing.T) {
	t.Parallel()
	u := newUnit(t, Settings{Replies: []string{markup}}, "one", "شباك & 2")
	visitor, staff := rig.Browse(t, u.url+"/?counter="+url.QueryEscape("شباك & 2")), rig.Browse(t, u.url+"/staff")
	u.ends[0].sign("نعم")
	staff.Await("نعم")
	u.ends[1].sign(markup)
	visitor.Await("قيلت بصوت مسموع")
	staff.Touch("شباك & 2 ●")
	staff.Touch(markup)
	visitor.Await("قرأتها")
	visitor.Touch("الإشارات")
	visitor.Await("لغة الإشارة: " + markup)
	for _, page := range []*rig.Page{visitor, staff} {
		if !page.Shows(markup) || page.Holds(`window.ran || document.querySelector("img[src=x]") || turns.innerText.includes("نعم")`) {
			t.Error("a text became markup, or is on another counter's screen")
		}
	}
}

func TestAnEntryIsSpokenByItsRecordingAndAnyTextIsSpokenWhole(t *testing.T) {
	t.Parallel()
	u := newUnit(t, Settings{}, "one")
	u.ends[0].sign("نعم")
	u.ends[0].sign(markup)
	rig.Await(t, "both", func() bool { return len(u.sounds()) == 2 })
	if sounds := u.sounds(); !bytes.Equal(sounds[0], recording) || len(sounds[1]) < 100_000 {
		t.Error("the sounds are not the entry's own recording, and then all of the text")
	}
}

func TestAPageFromAnotherOriginCanNeitherReadNorPost(t *testing.T) {
	t.Parallel()
	u := newUnit(t, Settings{}, "one")
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>another site") }))
	t.Cleanup(other.Close)
	const try = `(async (site) => {
		const read = (path) => fetch(site + path).then((r) => r.ok, () => false);
		const load = (e, src) => new Promise((done) => Object.assign(e, {onload: () => done(true), onerror: () => done(false), src}));
		await fetch(site + "/staff/touch/next", {method: "POST", mode: "no-cors", body: "{}"});
		return [await read("/catalog"), await read("/events"), await read("/staff-events"), await load(new Image(), site + "/internal/web/page/icons.svg")].join();
	})(%q)`
	if got := rig.Eval[string](rig.Browse(t, other.URL), fmt.Sprintf(try, u.url)); got != "false,false,false,false" || u.erased() != 0 {
		t.Errorf("it read %s, and posted %d", got, u.erased())
	}
	if got := rig.Eval[string](rig.Browse(t, u.url), fmt.Sprintf(try, u.url)); got != "true,true,true,true" || u.erased() != 1 {
		t.Errorf("the display's own page read %s, and posted %d", got, u.erased())
	}
}

func TestBothAreToldOfABrokenSpeaker(t *testing.T) {
	t.Parallel()
	voice := intoFiles(t)
	voice.Folder, voice.Device = "", "nonesuch"
	u := newUnit(t, Settings{Speaker: voice}, "one")
	staff := rig.Browse(t, u.url+"/staff")
	staff.Await("السماعة لا تعمل")
	if staff.Shows("nonesuch") {
		t.Error("staff see the name of a device")
	}
	u.ends[0].sign("شكراً")
	rig.Browse(t, u.url).Await("لم تُنطق")
}

func TestTheGalleryIsKeptForACounterThatIsDownAtTheStart(t *testing.T) {
	t.Parallel()
	first := newUnit(t, Settings{Folder: t.TempDir()}, "one")
	first.broker.Kill()
	server := httptest.NewServer(nil)
	t.Cleanup(server.Close)
	again := Start(first.Settings)
	t.Cleanup(again.Close)
	server.Config.Handler = again.Handler()
	visitor := rig.Browse(t, server.URL)
	visitor.Await("اكتب من فضلك")
	visitor.Touch("الإشارات")
	visitor.Touch("أريد تجديد الهوية")
	visitor.Await("قيلت بصوت مسموع")
}

// BenchmarkFromBroker times a sentence from its publication to the frame that paints it, and to
// the first of its cached speech that ALSA is given.
func BenchmarkFromBroker(b *testing.B) {
	voice, heard := intoFiles(b), filepath.Join(b.TempDir(), "heard.raw")
	voice.Folder, voice.Device = "", "file:'"+heard+"',raw"
	u := newUnit(b, Settings{Speaker: voice}, "one")
	page := rig.Browse(b, u.url)
	page.Await("جاهز")
	page.Holds(`new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => { window.painted ??= Date.now(); }))).observe(turns, {childList: true})`)
	var toScreen, toSpeech []time.Duration
	for b.Loop() {
		for range 40 {
			time.Sleep(100 * time.Millisecond)
			_ = os.Remove(heard)
			page.Holds("window.painted = undefined")
			began := time.Now()
			u.ends[0].sign(markup)
			for info, err := os.Stat(heard); err != nil || info.Size() == 0; info, err = os.Stat(heard) {
				time.Sleep(time.Millisecond)
			}
			toSpeech = append(toSpeech, time.Since(began))
			rig.Await(b, "the paint", func() bool { return page.Holds("window.painted") })
			toScreen = append(toScreen, time.UnixMilli(rig.Eval[int64](page, "window.painted")).Sub(began))
		}
	}
	rig.ReportLatency(b, "screen", toScreen)
	rig.ReportLatency(b, "speech", toSpeech)
}
