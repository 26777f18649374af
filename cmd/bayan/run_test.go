package main

import (
	"slices"
	"strings"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/pipeline/sentence"
)

func TestFromPixelsToSpeech(t *testing.T) {
	green, yellow := rig.NewLED(t, "G"), rig.NewLED(t, "Y")
	s, want := newDesk(t, "[leds]\ngreen='G'\nyellow='Y'"), rig.Demos()[0]
	stop := s.startHere("--source", "demo")
	s.page.Await("قيلت بصوت مسموع")
	if m := s.sentences()[0]; m.Entry != want.ID || m.Speech != want.Speech || !m.Demo || s.aloud()[0] != want.Text {
		t.Errorf("published %+v", m)
	}
	if output := stop(); strings.Contains(output, want.Text) || !strings.Contains(output, "XNNPACK") {
		t.Errorf("the log must name the runtime, and no sentence: %s", output)
	}
	states := strings.Join(s.spy.Heard("bayan/desk/state"), "")
	if !strings.Contains(states, `"ready"`) || !strings.Contains(states, `"signing"`) || green.Flashes.Load() == 0 || yellow.Flashes.Load() == 0 || bool(green.Read()) {
		t.Errorf("states were %s, and the green LED was lit %d times", states, green.Flashes.Load())
	}
}

func TestLongTheDemonstrationHasALineAndEachOutcome(t *testing.T) {
	isLong(t)
	t.Parallel()
	s := newDesk(t, "")
	s.start("--source", "demo")
	rig.Await(t, "a line to be spoken", func() bool {
		return slices.ContainsFunc(s.sentences(), func(m link.Sentence) bool { return m.Outcome == sentence.Sure && !m.Held && len(m.Words) > 1 })
	})
	for _, outcome := range []sentence.Outcome{sentence.Unsure, sentence.Unknown} {
		rig.Await(t, "the demonstration of "+string(outcome), func() bool {
			return slices.ContainsFunc(s.sentences(), func(m link.Sentence) bool { return m.Outcome == outcome })
		})
	}
	before := len(s.aloud())
	rig.Await(t, "it to go on speaking", func() bool { return len(s.aloud()) > before })
}

func TestFromARealClipToSpeech(t *testing.T) {
	rig.Data(t, "karsl50")
	s := newDesk(t, "")
	var want []string
	for _, c := range [][3]string{{"0418", "الحمد لله", "Thank God"}, {"0497", "طبيب", "doctor"}} { // a sentence, and a word
		r := bayan(t, slices.Concat([]string{"run", "--source", rig.Data(t, "karsl50/01/"+c[0]+"/1.mp4"), "--mirrored", "--print", "--console", "off"}, s.flags)...)
		if r.status != 0 || r.out != c[1]+"  "+c[2]+"\n" {
			t.Errorf("ended with %+v", r)
		}
		want = append(want, c[1])
		s.hear(want...)
		s.page.Await(c[1])
	}
}

func TestALineInARealClipIsSpoken(t *testing.T) {
	// Each clip loses the end at which its hands rest, so that the signer goes from one sign to the next.
	const join = "[0]reverse,trim=start=0.25,setpts=PTS-STARTPTS,reverse[a];[1]trim=start=0.15,setpts=PTS-STARTPTS[b];[a][b]concat"
	clip := rig.FFmpeg(t, "line.mp4", "-i", rig.Data(t, "karsl50/01/0418/1.mp4"), "-i", rig.Data(t, "karsl50/01/0497/1.mp4"), "-filter_complex", join)
	s := newDesk(t, "")
	if r := bayan(t, slices.Concat([]string{"run", "--source", clip, "--mirrored", "--console", "off"}, s.flags)...); r.status != 0 {
		t.Errorf("ended with %+v", r)
	}
	s.hear("الحمد لله طبيب")
}

func TestAMissingCameraIsAFaultButNoDeadEnd(t *testing.T) {
	t.Parallel()
	s := newDesk(t, "")
	stop := s.start("--source", "/dev/video-nonesuch")
	s.page.Touch("English")
	s.page.Await("The camera is not working")
	s.page.Await("Please type")
	s.staff().Await("الكاميرا غير موصولة")
	s.page.Touch("Signs")
	s.page.Touch("شكراً")
	s.hear("شكراً")
	if output := stop(); !strings.Contains(output, "not plugged in") || len(s.spy.Heard("bayan/desk/body")) > 0 {
		t.Error(output)
	}
}

func TestLongAClassroom(t *testing.T) {
	isLong(t)
	led, pause, call := rig.NewLED(t, "L"), rig.NewLED(t, "P"), rig.NewLED(t, "I")
	s, stage := newDesk(t, "preset='classroom'\n[leds]\nyellow='L'\n[buttons]\npause='P'\ninterpreter='I'"), rig.NewStage(t, 3)
	first, second := rig.Demos()[0], rig.Demos()[1]
	s.page.Resize(1280, 720)
	stage.Set(0, body.Resting)
	stage.Set(2, body.Resting)
	s.startHere("--source", stage.URL)
	s.page.Await("قف أمام الكاميرا")
	stage.Sign(0, second.Guide) // outside the zone, with nobody in it
	stage.Set(1, body.Resting)
	s.page.Await("جاهز")
	stage.Sign(2, second.Guide) // and with somebody
	s.sign(stage, 1, first, first.Text)
	s.hear(first.Text)

	press := func(pin *rig.LED, shown string) {
		rig.Check(pin.Out(false))
		s.page.Await(shown)
		rig.Check(pin.Out(true))
	}
	press(pause, "متوقف مؤقتاً")
	flashes, bodies := led.Flashes.Load(), len(s.spy.Heard("bayan/desk/body"))
	stage.Sign(1, second.Guide)
	if led.Flashes.Load() == flashes || len(s.spy.Heard("bayan/desk/body")) > bodies+1 {
		t.Error("a paused counter must blink, and must not watch")
	}
	s.page.Touch("استئناف")
	stage.Set(1)
	s.page.Await("قف أمام الكاميرا")
	press(call, "طلبنا مترجماً")
	stage.Set(1, body.Resting) // another pupil
	s.page.Await("جاهز")
	s.sign(stage, 1, second, second.Text)
	s.hear(first.Text, interpreter, second.Text)
	s.page.Await(first.Text)
	s.page.Shot("classroom")
	s.page.Touch("امسح الشاشة")
	s.page.AwaitGone(first.Text)
}
