package link

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

// TestMain checks that no goroutine outlives its client, once paho's last waits have run out.
func TestMain(m *testing.M) {
	m.Run()
	for end := time.Now().Add(20 * time.Second); goleak.Find() != nil; {
		if time.Now().After(end) {
			log.Fatal(goleak.Find())
		}
	}
}

// diary records what was spoken, shown and reported as failed.
type diary struct {
	mu      sync.Mutex
	entries []string
	// Synthesis waits for gate, if there is one, and playing fails with mute.
	gate chan struct{}
	mute error
}

func (d *diary) note(entry string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = append(d.entries, entry)
}

func (d *diary) count(prefix string) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(d.entries), func(e string) bool { return !strings.HasPrefix(e, prefix) }))
}

func (d *diary) ShowState(State)              {}
func (d *diary) Admits(string) bool           { return true }
func (d *diary) ShowVisit(conversation.Draft) {}
func (d *diary) ShowEcho(conversation.Echoed) {}
func (d *diary) ShowBody(Body)                {}
func (d *diary) ShowSpoken(Spoken)            {}
func (d *diary) ShowSentence(s Sentence)      { d.note("shown " + s.Text) }

func (d *diary) Synthesise(_ context.Context, s *Sentence) ([]byte, error) {
	if d.gate != nil {
		<-d.gate
	}
	return []byte(s.Text), nil
}

func (d *diary) Play(_ context.Context, _ string, wav []byte, start func() error) error {
	if err := start(); err != nil {
		return err
	}
	if d.mute == nil {
		d.note("spoken " + string(wav))
	}
	return d.mute
}

func settings(b *rig.Broker) Settings { return Settings{Broker: b.URL, Prefix: "bayan"} }

func counter(t *testing.T, b *rig.Broker, d *diary) *Counter {
	c := DialCounter(settings(b), "c", State{State: sentence.Empty}, func(_, reason string) { d.note("failed " + reason) })
	t.Cleanup(c.Close)
	return c
}

// pair returns a counter that has heard its display.
func pair(t *testing.T, d *diary) (*rig.Broker, *Counter, *Display) {
	t.Parallel()
	b := rig.Mosquitto(t)
	display := NewDisplay(settings(b), "c", d, d)
	display.Start()
	t.Cleanup(display.Close)
	c := counter(t, b, d)
	rig.Await(t, "the display's beat", c.Heard)
	return b, c, display
}

func sure(text string) Sentence {
	return Sentence{ID: rand.Text(), Outcome: sentence.Sure, Text: text}
}

func TestASentenceIsSpokenOnceHoweverOftenItComes(t *testing.T) {
	d := new(diary)
	b, c, _ := pair(t, d)
	spy := b.Spy()
	c.Say(sure("شكراً"))
	rig.Await(t, "the answer", func() bool { return c.Settled() && len(spy.Heard("bayan/c/spoken")) > 0 })
	for range 3 {
		spy.Publish("bayan/c/sentence", spy.Heard("bayan/c/sentence")[0])
	}
	rig.Await(t, "the answer again", func() bool { return len(spy.Heard("bayan/c/spoken")) >= 4 })
	answers := slices.Compact(spy.Heard("bayan/c/spoken"))
	if d.count("spoken شكراً") != 1 || d.count("shown") != 1 || d.count("failed") != 0 || len(answers) != 1 || !strings.Contains(answers[0], `"ok":true`) {
		t.Errorf("%v, answered with %v", d.entries, answers)
	}

	late := b.Spy()
	rig.Await(t, "what is retained", func() bool { return len(late.Heard("bayan/c/state")) > 1 })
	if !slices.Equal(late.Heard("bayan/c/available"), []string{"online"}) || len(late.Heard("bayan/c/sentence")) > 0 {
		t.Error("the broker must retain that the counter is online, and no sentence")
	}
	c.Close()
	rig.Await(t, "offline", func() bool { return slices.Contains(late.Heard("bayan/c/available"), "offline") })
}

func TestOnlyAFreshSureSentenceIsSpoken(t *testing.T) {
	d := new(diary)
	b, _, display := pair(t, d)
	spy := b.Spy()
	cases := []string{
		`"outcome":"sure","boot":"another","tick":0`,
		`"outcome":"sure","boot":"BOOT","tick":-11`,
		`"outcome":"sure","boot":"BOOT","tick":1000`,
		`"outcome":"unsure","boot":"BOOT","tick":0`,
		`"outcome":"unknown","boot":"BOOT","tick":0`,
	}
	spy.Publish("bayan/c/sentence", "not JSON")
	spy.Publish("bayan/c/sentence", `{"v":2,"id":"x","text":"x","outcome":"sure","tick":0,"boot":"`+display.boot+`"}`)
	for i, fields := range cases {
		spy.Publish("bayan/c/sentence", fmt.Sprintf(`{"v":1,"id":"%d","text":"x",%s}`, i, strings.Replace(fields, "BOOT", display.boot, 1)))
	}
	rig.Await(t, "the refusals", func() bool { return len(spy.Heard("bayan/c/spoken")) == len(cases) })
	if answers := strings.Join(spy.Heard("bayan/c/spoken"), ""); strings.Count(answers, `"ok":false,"reason"`) != len(cases) || d.count("spoken") > 0 || d.count("shown") != len(cases) || d.count("shown x") != 2 {
		t.Errorf("%v, answered with %s", d.entries, answers)
	}
}

func TestLatenessIsJudgedJustBeforeSpeaking(t *testing.T) {
	d := &diary{gate: make(chan struct{})}
	b, c, _ := pair(t, d)
	spy := b.Spy()
	c.Say(sure("a"))
	rig.Await(t, "the sender to give up", c.Settled)
	close(d.gate)
	rig.Await(t, "the refusal", func() bool { return len(spy.Heard("bayan/c/spoken")) > 0 && d.count("failed") > 0 })
	sent := spy.Heard("bayan/c/sentence")
	if d.count("spoken") != 0 || d.count("failed") != 1 || len(sent) < 5 || len(slices.Compact(sent)) != 1 {
		t.Errorf("%v, after %v", d.entries, sent)
	}
}

func TestWhatWaitsIsNotSpokenOnceItIsTakenBackOrItsVisitorHasLeft(t *testing.T) {
	d := &diary{gate: make(chan struct{})}
	_, c, _ := pair(t, d)
	say := func(text, visit, retracts string) string {
		s := sure(text)
		s.Visit, s.Retracts = visit, retracts
		c.SetVisit(conversation.Draft{ID: visit})
		c.Say(s)
		rig.Await(t, "it to show", func() bool { return d.count("shown "+text) == 1 })
		return s.ID
	}
	say("old", "first", "")
	say("older", "first", "")
	say("notice", "second", say("wrong", "second", ""))
	close(d.gate)
	rig.Await(t, "the notice", func() bool { return d.count("spoken notice") == 1 && c.Settled() })
	if d.count("spoken") != 1 || d.count("failed") != 2 || d.count("failed its visitor has left") != 2 {
		t.Error(d.entries)
	}
}

// second is a screen that notes what it is told of speech.
type second struct{ diary }

func (s *second) ShowSpoken(m Spoken) { s.note(fmt.Sprint("told ", m.OK)) }

func TestASecondScreenSpeaksOnlyWhenTheFirstHasGone(t *testing.T) {
	d, screen := &diary{gate: make(chan struct{})}, new(second)
	b, c, first := pair(t, d)
	spy, phone := b.Spy(), NewStandby(settings(b), "c", screen, screen, func() bool { return true })
	phone.Start()
	t.Cleanup(phone.Close)
	rig.Await(t, "the second screen to show a sentence", func() bool {
		c.Say(Sentence{ID: rand.Text(), Sentence: sentence.Blank(sentence.Unknown, "")})
		return screen.count("shown") > 0
	})
	c.Say(sure("a"))
	rig.Await(t, "both to show it", func() bool { return screen.count("shown a") == 1 && d.count("shown a") == 1 })
	close(d.gate)
	rig.Await(t, "the first one's answer", func() bool { return screen.count("told true") == 1 })
	if slices.ContainsFunc(spy.Heard("bayan/c/display"), func(beat string) bool { return !strings.Contains(beat, first.boot) }) {
		t.Error("the counter heard of the second screen")
	}
	first.Close()
	rig.Await(t, "the second screen to take over", func() bool {
		return slices.ContainsFunc(spy.Heard("bayan/c/display"), func(beat string) bool { return strings.Contains(beat, phone.boot) })
	})
	if screen.count("spoken") != 0 || d.count("spoken") != 1 {
		t.Error(screen.entries, d.entries)
	}
	rig.Await(t, "it to speak", func() bool {
		c.Say(sure("b"))
		return screen.count("spoken b") > 0
	})
}

func TestOneNodeOfAClusterIsEnough(t *testing.T) {
	t.Parallel()
	s := settings(rig.Mosquitto(t))
	s.Broker = "tcp://" + rig.FreeAddress(t) + ", " + s.Broker + ",tcp://" + rig.FreeAddress(t)
	rig.Await(t, "a connection", func() bool { return s.Probe() == nil })
}

func TestABrokenSpeakerIsReported(t *testing.T) {
	d := &diary{mute: errors.New("no sound card")}
	_, c, _ := pair(t, d)
	c.Say(sure("a"))
	rig.Await(t, "the failure", func() bool { return d.count("failed the display says: no sound card") == 1 })
}

func TestASentenceOutlivesABrokerRestart(t *testing.T) {
	d := new(diary)
	b, c, _ := pair(t, d)
	b.Kill()
	c.Say(sure("a"))
	b.Start()
	rig.Await(t, "the answer", c.Settled)
	if d.count("spoken") != 1 || d.count("failed") != 0 {
		t.Error(d.entries)
	}
}

func TestASilentBrokerStallsNothing(t *testing.T) {
	d := new(diary)
	b, c, _ := pair(t, d)
	b.Freeze()
	for range 2000 { // more than the sockets hold
		c.SendBody(Body{Caption: strings.Repeat("x", 30_000)})
	}
	c.Say(sure("a"))
	rig.Await(t, "the failure", func() bool { return d.count("failed no answer") == 1 })
	if c.Heard() || d.count("spoken") != 0 {
		t.Error("the counter believes in a display that it cannot hear")
	}
}

func TestABrokerThatStartsLateIsFound(t *testing.T) {
	t.Parallel()
	b := rig.Mosquitto(t)
	b.Kill()
	if settings(b).Probe() == nil {
		t.Error("probed a broker that is not there")
	}
	counter(t, b, new(diary))
	time.Sleep(time.Second)
	b.Start()
	spy := b.Spy()
	rig.Await(t, "the state", func() bool { return len(spy.Heard("bayan/c/state")) > 0 })
	spy.Publish("bayan/c/available", "offline") // the will of an earlier run
	rig.Await(t, "online again", func() bool {
		return strings.HasSuffix(strings.Join(spy.Heard("bayan/c/available"), " "), "offline online")
	})
}

func TestAnUntimelyCertificateNamesTheClock(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotBefore: time.Now().AddDate(50, 0, 0), NotAfter: time.Now().AddDate(60, 0, 0)}
	certificate := rig.Must(x509.ParseCertificate(rig.Must(x509.CreateCertificate(rand.Reader, template, template, public, private))))
	server := httptest.NewUnstartedServer(nil)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate.Raw}, PrivateKey: private}}}
	server.StartTLS()
	defer server.Close()
	if err := (Settings{Broker: "ssl://" + server.Listener.Addr().String()}).Probe(); err == nil || !strings.Contains(err.Error(), "clock") {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(rig.Must(encode(sure("شكراً"))))
	f.Add(rig.Must(encode(Response{Guide: body.Motion{{}}, Catalog: &conversation.Catalog{Entries: []conversation.Entry{{ID: "a"}}}})))
	f.Fuzz(func(t *testing.T, payload []byte) {
		if r, err := decode[Response](payload); err == nil && len(r.Guide) > maxItems {
			t.Error("a guide is over the limit")
		}
		_, _ = decode[Request](payload)
		_, _ = decode[conversation.Draft](payload)
		_, _ = decode[Body](payload)
		if s, err := decode[Sentence](payload); err == nil {
			if again, err := decode[Sentence](rig.Must(encode(s))); err == nil && (again.ID != s.ID || again.Text != s.Text) {
				t.Errorf("%v became %v", s, again)
			}
		}
	})
}
