package display

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"bayan/device/microphone"
	"bayan/device/speaker"
	"bayan/internal/rig"
)

// transcriber stands in for a transcription server, which needs a model. `make test-speech` tries a real one.
type transcriber struct {
	*httptest.Server
	asked atomic.Int32
}

func newTranscriber(t *testing.T, text string) *transcriber {
	server := new(transcriber)
	server.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		server.asked.Add(1)
		rig.Check(json.NewEncoder(w).Encode(map[string]string{"text": text}))
	}))
	t.Cleanup(server.Close)
	return server
}

func (s *transcriber) settings(device string, captions bool) microphone.Settings {
	return microphone.Settings{URL: s.URL, Deadline: 30, Microphone: device, Captions: captions}
}

// syllables returns some seconds of a sound that rises and falls as speech does, and then a pause.
func syllables() []byte {
	sound := make(microphone.Sound, 4*microphone.Rate)
	for i := range sound {
		at := float64(i) / microphone.Rate
		loudness := 20.0
		if at < 2.5 && math.Mod(at, 0.4) < 0.25 {
			loudness = 8000
		}
		sound[i] = int16(loudness * math.Sin(2*math.Pi*300*at))
	}
	return rig.Must(binary.Append(nil, binary.LittleEndian, sound))
}

func TestMain(m *testing.M) {
	rig.Check(os.Setenv("ALSA_CONFIG_PATH", "/usr/share/alsa/alsa.conf:"+rig.Must(filepath.Abs("testdata/alsa.conf"))))
	os.Exit(m.Run())
}

// talking stands for a microphone of its own for each unit, which hears syllables.
const talking = "talking"

// microphoneOf returns an ALSA device that hears some samples over and over, in real time.
func microphoneOf(t testing.TB, samples []byte) string {
	const periods = 20 // in a second, as arecord reads them
	const piece = 2 * microphone.Rate / periods
	path := filepath.Join(t.TempDir(), "microphone")
	rig.Check(syscall.Mkfifo(path, 0o600))
	go func() {
		ticker := time.NewTicker(time.Second / periods)
		defer ticker.Stop()
		for t.Context().Err() == nil {
			<-ticker.C
			pipe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0) // It opens only while something records.
			for at := 0; err == nil && t.Context().Err() == nil; at = (at + piece) % len(samples) {
				_, err = pipe.Write(samples[at : at+piece])
				<-ticker.C
			}
			_ = pipe.Close()
		}
	}()
	return "pipe:'" + path + "'"
}

func TestStaffTalkIntoTheBrowserAndCheckTheText(t *testing.T) {
	t.Parallel()
	server := newTranscriber(t, "الرسوم 150 ريال.")
	u := newUnit(t, Settings{Transcribe: server.settings("", false)}, "one")
	sound := rig.Write(filepath.Join(t.TempDir(), "talk.wav"), speaker.Wave(microphone.Rate, syllables()))
	s := scene{unit: u, T: t, staff: rig.Browse(t, u.url+"/staff", "use-file-for-fake-audio-capture", sound)}
	talk := func() {
		s.staff.Hold("اضغط وتكلّم", func() {
			s.staff.Await("أسمعك")
			time.Sleep(3 * time.Second)
		})
	}
	talk()
	s.staff.Await("أو أرسل الرد الجاهز")
	s.staff.Shot("heard-staff")
	if s.draft() != "الرسوم 150 ريال." || u.turns() != "" {
		t.Errorf("the draft is %q, and %q was sent unchecked", s.draft(), u.turns())
	}
	s.staff.Touch("الرسوم 150 ريال")
	s.staff.Await("إغلاق")
	s.staff.Touch("أرسل")
	s.hears(0, "الرسوم 150 ريال")
	rig.Await(t, "the draft to go", func() bool { return s.draft() == "" })

	server.Close()
	talk()
	s.staff.Await("تحويل الكلام إلى نص لا يعمل")
	if s.staff.Shows("127.0.0.1") {
		t.Error("staff see an address")
	}
}

func TestTheButtonOnAPinRecordsThroughALSA(t *testing.T) {
	t.Parallel()
	for sound, want := range map[string]string{string(syllables()): "اجلس هنا", string(make([]byte, 16_000)): ""} {
		server, button := newTranscriber(t, "اجلس هنا"), make(chan bool)
		u := newUnit(t, Settings{Transcribe: server.settings(microphoneOf(t, []byte(sound)), false), TalkButton: button}, "one")
		s := scene{unit: u, T: t, staff: rig.Browse(t, u.url+"/staff")}
		s.staff.Await("اضغط وتكلّم")
		button <- true
		s.staff.Await("أسمعك")
		time.Sleep(1500 * time.Millisecond)
		button <- false
		rig.Await(t, "the text, or word of silence", func() bool { return s.draft() != "" || s.staff.Shows("لم يُسمع كلام") })
		if s.draft() != want || want == "" && server.asked.Load() > 0 {
			t.Errorf("the draft is %q, after %d requests", s.draft(), server.asked.Load())
		}
	}
}

func TestThereIsNoMicrophoneUntilAServerIsSet(t *testing.T) {
	t.Parallel()
	staff := rig.Browse(t, newUnit(t, Settings{}, "one").url+"/staff")
	staff.Await("زائر حاضر")
	if staff.Shows("اضغط وتكلّم") || rig.Eval[bool](staff, `fetch("staff/talk/begin", {method: "POST"}).then((r) => r.ok)`) {
		t.Error("staff can record")
	}
}

func TestACallReachesAWebhookThatFailsAtFirst(t *testing.T) {
	t.Parallel()
	events, tries := make(chan string, 10), new(atomic.Int32)
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var message struct{ Event, Counter string }
		rig.Check(json.NewDecoder(r.Body).Decode(&message))
		if tries.Add(1) < 3 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		events <- message.Counter + " " + message.Event
	}))
	t.Cleanup(hook.Close)
	u := newUnit(t, Settings{Interpreter: Interpreter{Webhook: hook.URL}}, "one")
	staff := rig.Browse(t, u.url+"/staff")
	rig.Browse(t, u.url).Touch("اطلب مترجماً")
	staff.Await("لم يصل الطلب")
	staff.Await("وصل الطلب إلى")
	for _, step := range [][2]string{{"asked", "المترجم في الطريق"}, {"coming", "تم"}, {"closed", "الزائر التالي"}} {
		if got := <-events; got != "one "+step[0] {
			t.Errorf("the webhook got %q", got)
		}
		staff.Touch(step[1])
	}
}

// Headless Chromium has no voices, so the page is given a speech synthesiser that notes what it is asked.
func TestAPhoneSpeaksWithAVoiceOfItsOwnOnly(t *testing.T) {
	t.Parallel()
	const synthesiser = `(window.said = [], window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } },
		speechSynthesis.getVoices = () => [{lang: "ar-SA", localService: %t}],
		speechSynthesis.speak = (utterance) => { said.push(utterance.text); utterance.onend?.(); })`
	u := newUnit(t, Settings{}, "phone")
	page := rig.Browse(t, u.url)
	page.Await("جاهز")
	page.Holds(fmt.Sprintf(synthesiser, true))
	u.ends[0].sign("فقدت حقيبتي")
	page.Await("قيلت بصوت مسموع")
	if said := rig.Eval[string](page, "said.join()"); said != "فقدت حقيبتي" {
		t.Errorf("it said %q", said)
	}
	page.Holds(fmt.Sprintf(synthesiser, false))
	u.ends[0].sign("عندي سؤال")
	page.Await("لم تُنطق")
	if page.Holds("said.length") {
		t.Error("the sentence went to a voice on a server")
	}
}
