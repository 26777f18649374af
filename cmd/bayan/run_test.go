package main

import (
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
)

// site is a broker, the built bayan-display, a browser on its page, and three LEDs.
type site struct {
	spy           *rig.Spy
	page          *rig.Page
	green, yellow *rig.LED
	wavs          string
	flags         []string
}

func newSite(t *testing.T) *site {
	broker, address := rig.Mosquitto(t), rig.FreeAddress(t)
	s := &site{spy: broker.Spy(), green: rig.NewLED(t, "G"), yellow: rig.NewLED(t, "Y"), wavs: t.TempDir()}
	rig.NewLED(t, "R")
	config := rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte("[leds]\ngreen='G'\nyellow='Y'\nred='R'"))
	s.flags = []string{"--config", config, "--broker", broker.URL, "--counter", "desk"}

	display := exec.CommandContext(t.Context(), "../../bin/bayan-display", append(s.flags, "--listen", address, "--wav", s.wavs)...)
	display.Cancel = func() error { return display.Process.Signal(syscall.SIGTERM) }
	rig.Check(display.Start())
	t.Cleanup(func() {
		if _ = display.Wait(); !display.ProcessState.Success() {
			t.Errorf("bayan-display ended with %v", display.ProcessState)
		}
	})
	rig.Await(t, "the display", func() bool { return len(s.spy.Heard("bayan/desk/display")) > 0 })
	s.page = rig.Browse(t, "http://"+address)
	return s
}

// first waits for the first sentence to be shown and spoken, and returns it.
func (s *site) first(t *testing.T) (m link.Sentence) {
	rig.Await(t, "an answer", func() bool { return len(s.spy.Heard("bayan/desk/spoken")) > 0 })
	rig.Check(json.Unmarshal([]byte(s.spy.Heard("bayan/desk/sentence")[0]), &m))
	s.page.Await(m.Text)
	s.page.Await("Spoken aloud")
	if wavs := rig.Must(filepath.Glob(s.wavs + "/*" + m.ID + ".wav")); len(wavs) != 1 || s.yellow.Flashes.Load() == 0 {
		t.Errorf("spoke %v, and lit the signing LED %d times", wavs, s.yellow.Flashes.Load())
	}
	return m
}

// start runs bayan until stop, which returns its output.
func (s *site) start(t *testing.T, args ...string) (stop func() string) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan result)
	go func() { done <- bayanIn(ctx, slices.Concat([]string{"run"}, s.flags, args)...) }()
	return func() string {
		cancel()
		r := <-done
		if r.status != 0 {
			t.Errorf("%+v", r)
		}
		return r.out + r.log
	}
}

func TestFromPixelsToSpeech(t *testing.T) {
	s, want := newSite(t), rig.Demos()[0]
	stop := s.start(t, "--source", "demo")
	if m := s.first(t); m.Entry != want.ID || m.Speech != want.Speech || !m.Demo {
		t.Errorf("published %+v", m)
	}
	if output := stop(); strings.Contains(output, want.Text) || !strings.Contains(output, "XNNPACK") {
		t.Errorf("the log must name the runtime, and no sentence: %s", output)
	}
	states := strings.Join(s.spy.Heard("bayan/desk/state"), "")
	if !strings.Contains(states, `"ready"`) || !strings.Contains(states, `"signing"`) || s.green.Flashes.Load() == 0 || bool(s.green.Read()) {
		t.Errorf("states were %s, and the green LED was lit %d times", states, s.green.Flashes.Load())
	}
}

func TestFromARealClipToSpeech(t *testing.T) {
	clip := rig.Data(t, "karsl50/01/0293/1.mp4")
	s := newSite(t)
	r := bayan(t, slices.Concat([]string{"run", "--source", clip, "--mirrored", "--print"}, s.flags)...)
	if m := s.first(t); m.Entry != "0293" || m.Demo || r.status != 0 || r.out != "شكراً  thanks\n" {
		t.Errorf("published %+v, and ended with %+v", m, r)
	}
}

func TestAMissingCameraIsAFaultNotADemonstration(t *testing.T) {
	s := newSite(t)
	stop := s.start(t, "--source", "/dev/video-nonesuch")
	s.page.Await("The camera is not working")
	if output := stop(); !strings.Contains(output, "not plugged in") || len(s.spy.Heard("bayan/desk/body")) > 0 {
		t.Error(output)
	}
}
