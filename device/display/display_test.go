package display

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/device/web"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

const markup = `-n <img src=x onerror="window.ran=1"> $(id); 'شكراً'`

var recording = append([]byte("RIFF....WAVE"), make([]byte, 100)...)

// unit is a display, with the link's end of each of its counters.
type unit struct {
	*Display
	url      string
	ends     []*link.Counter
	requests atomic.Int64 // of touches
}

func newUnit(t testing.TB, voice *speaker.Speaker, names ...string) *unit {
	broker := link.Settings{Broker: rig.Mosquitto(t).URL, Prefix: "bayan"}
	var counters []Counter
	for _, name := range names {
		counters = append(counters, Counter{name, broker})
	}
	u := &unit{Display: Start(counters, []string{markup}, voice)}
	t.Cleanup(u.Close)
	server := httptest.NewServer(web.Settings{}.Guard(u.Handler()))
	t.Cleanup(server.Close)
	u.url = server.URL
	catalog := &link.Catalog{Hash: "h", Language: markup, Entries: []link.Entry{
		{ID: "a&b", Kind: "sentence", Text: markup, English: markup}, {ID: "own", Kind: "sentence", Text: "نعم", Recording: true},
	}}
	for _, name := range names {
		end := link.DialCounter(broker, name, link.State{State: sentence.Ready, Phrasebook: "h"}, func(string, string) {})
		t.Cleanup(end.Close)
		go func() {
			for {
				select {
				case r := <-end.Requests():
					if r.Kind != link.AskCatalog && r.Kind != link.AskEntry {
						u.requests.Add(1)
					}
					end.Respond(r, link.Response{Catalog: catalog, Recording: recording, Text: r.Text}, nil)
				case <-t.Context().Done():
					return
				}
			}
		}()
		rig.Await(t, "the display", end.Heard)
		u.ends = append(u.ends, end)
	}
	rig.Await(t, "the phrasebook's speech", func() bool { return voice.Cached(speaker.Text{Words: "h/own"}) != nil })
	return u
}

func intoFiles(t testing.TB) *speaker.Speaker {
	return &speaker.Speaker{Settings: speaker.Settings{Language: "ar", Voice: "ar", Rate: 140}, Folder: t.TempDir()}
}

func sure(entry, text string) link.Sentence {
	return link.Sentence{ID: rand.Text(), Sentence: sentence.Sentence{Outcome: sentence.Sure, Entry: entry, Text: text, English: text}}
}

func TestTextsStayTextAndCountersStayApart(t *testing.T) {
	u := newUnit(t, intoFiles(t), "one", "شباك & 2")
	visitor, staff := rig.Browse(t, u.url+"/?counter=%D8%B4%D8%A8%D8%A7%D9%83+%26+2"), rig.Browse(t, u.url+"/staff")
	u.ends[0].Say(sure("own", "نعم"))
	staff.Await("نعم")
	u.ends[1].Say(sure("a&b", markup))
	visitor.Await("قيلت بصوت مسموع")
	staff.Touch("شباك & 2 ●")
	staff.Touch(markup)
	rig.Await(t, "the reply", func() bool { return visitor.Holds(`document.querySelector("li.staff")`) })
	u.ends[1].SetVisit(link.Visit{ID: "v", Words: []string{markup}, Refined: markup, Letters: []string{markup}, Spelling: markup})
	staff.Await("يتهجى")
	visitor.Touch("الإشارات")
	visitor.Await("لغة الإشارة: " + markup)
	for _, page := range []*rig.Page{visitor, staff} {
		if !page.Shows(markup) || page.Holds(`window.ran || document.querySelector("img") || turns.innerText.includes("نعم")`) {
			t.Error("a text became markup, or is on another counter's screen")
		}
	}
	wavs := rig.Must(filepath.Glob(u.speaker.Folder + "/*"))
	if len(wavs) != 2 || !bytes.Equal(rig.Must(os.ReadFile(wavs[0])), recording) || len(rig.Must(os.ReadFile(wavs[1]))) < 100_000 {
		t.Errorf("%v are not the entry's own recording, and then all of the text", wavs)
	}
}

func TestAPageFromAnotherOriginCanNeitherReadNorPost(t *testing.T) {
	u := newUnit(t, intoFiles(t), "one")
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>another site") }))
	t.Cleanup(other.Close)
	const try = `(async (site) => {
		const read = (path) => fetch(site + path).then((r) => r.ok, () => false);
		const load = (e, src) => new Promise((done) => Object.assign(e, {onload: () => done(true), onerror: () => done(false), src}));
		await fetch(site + "/touch/next", {method: "POST", mode: "no-cors", body: "{}"});
		return [await read("/catalog"), await read("/events"), await read("/staff-events"), await load(new Image(), site + "/web/page/icons.svg")].join();
	})(%q)`
	if got := rig.Eval[string](rig.Browse(t, other.URL), fmt.Sprintf(try, u.url)); got != "false,false,false,false" || u.requests.Load() != 0 {
		t.Errorf("it read %s, and posted %d", got, u.requests.Load())
	}
	if got := rig.Eval[string](rig.Browse(t, u.url), fmt.Sprintf(try, u.url)); got != "true,true,true,true" || u.requests.Load() != 1 {
		t.Errorf("the display's own page read %s, and posted %d", got, u.requests.Load())
	}
}

func TestBothAreToldOfABrokenSpeaker(t *testing.T) {
	voice := intoFiles(t)
	voice.Folder, voice.Device = "", "nonesuch"
	u := newUnit(t, voice, "one")
	rig.Browse(t, u.url+"/staff").Await("السماعة لا تعمل")
	u.ends[0].Say(sure("", "لا"))
	rig.Browse(t, u.url).Await("لم تُنطق")
}

func TestNothingIsLeftForTheNextVisitor(t *testing.T) {
	for name, then := range map[string]func(*counter){
		"the visitor leaves": func(c *counter) { c.ShowState(link.State{State: sentence.Empty}) },
		"another steps up":   func(c *counter) { c.ShowVisit(link.Visit{ID: "next"}) },
		"the counter dies":   func(*counter) { time.Sleep(abandoned + time.Second) },
	} {
		synctest.Test(t, func(t *testing.T) {
			c := &counter{changes: new(web.Changes)}
			c.ShowSentence(sure("", "شكراً"))
			before := c.view()
			if then(c); len(before.Turns) != 1 || len(c.view().Turns) != 0 {
				t.Errorf("%s: %+v became %+v", name, before.Turns, c.view().Turns)
			}
		})
	}
}

// BenchmarkFromBroker times a sentence from its publication to the frame that paints it, and to
// the first of its cached speech that ALSA is given.
func BenchmarkFromBroker(b *testing.B) {
	voice, heard := intoFiles(b), filepath.Join(b.TempDir(), "heard.raw")
	voice.Folder, voice.Device = "", "file:'"+heard+"',raw"
	u := newUnit(b, voice, "one")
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
			u.ends[0].Say(sure("a&b", markup))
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
