package main

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// desk is a broker, the built bayan-display, and a browser on the visitor's screen.
type desk struct {
	t             testing.TB
	broker        *rig.Broker
	spy           *rig.Spy
	page          *rig.Page
	address, wavs string
	console       string // its address
	flags         []string
	stopDisplay   func()
	process       *os.Process // of the counter that was started last
}

func newDesk(t testing.TB, config string) *desk {
	s := &desk{t: t, broker: rig.Mosquitto(t), address: rig.FreeAddress(t), wavs: t.TempDir(), console: "off"}
	s.spy = s.broker.Spy()
	s.flags = []string{"--config", rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte("state='state'\n"+config)), "--broker", s.broker.URL, "--counter", "desk"}
	s.startDisplay()
	s.page = rig.Browse(t, "http://"+s.address)
	return s
}

func (s *desk) startDisplay() {
	display := exec.CommandContext(context.WithoutCancel(s.t.Context()), "../../bin/bayan-display", append(s.flags, "--listen", s.address, "--wav", s.wavs)...)
	rig.Check(display.Start())
	s.stopDisplay = sync.OnceFunc(func() {
		rig.Check(display.Process.Signal(syscall.SIGTERM))
		if err := display.Wait(); err != nil {
			s.t.Errorf("bayan-display ended with %v", err)
		}
	})
	s.t.Cleanup(s.stopDisplay)
	rig.AwaitListener(s.t, "the display", s.address)
}

func (s *desk) staff() *rig.Page {
	page := rig.Browse(s.t, "http://"+s.address+"/staff")
	page.Await("الزائر التالي")
	return page
}

// start runs the built bayan until the test ends, or until stop, which returns its output.
func (s *desk) start(args ...string) (stop func() string) {
	started := make(chan *os.Process)
	stop = s.launch(args, func(ctx context.Context, args ...string) result {
		program := exec.CommandContext(ctx, "../../bin/bayan", args...)
		program.Cancel = func() error { return program.Process.Signal(syscall.SIGTERM) }
		var output strings.Builder
		program.Stdout, program.Stderr = &output, &output
		rig.Check(program.Start())
		started <- program.Process
		_ = program.Wait()
		if program.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL { // A test has cut the power.
			return result{}
		}
		return result{status: program.ProcessState.ExitCode(), log: output.String()}
	})
	s.process = <-started
	return stop
}

// startHere runs it in this process, where the test's pins are. No other test may be running.
func (s *desk) startHere(args ...string) (stop func() string) { return s.launch(args, bayanIn) }

func (s *desk) launch(args []string, run func(context.Context, ...string) result) (stop func() string) {
	ctx, cancel := context.WithCancel(s.t.Context())
	done := make(chan result)
	go func() { done <- run(ctx, slices.Concat([]string{"run", "--console", s.console}, s.flags, args)...) }()
	stop = sync.OnceValue(func() string {
		cancel()
		r := <-done
		if r.status != 0 {
			s.t.Errorf("%+v", r)
		}
		return r.out + r.log
	})
	s.t.Cleanup(func() { stop() })
	return stop
}

func (s *desk) sentences() (all []link.Sentence) {
	for _, payload := range s.spy.Heard("bayan/desk/sentence") {
		all = append(all, link.Sentence{})
		rig.Check(json.Unmarshal([]byte(payload), &all[len(all)-1]))
	}
	return all
}

// aloud returns the texts that the speaker has spoken, in order. One that staff had repeated is "?".
func (s *desk) aloud() (texts []string) {
	for _, wav := range rig.Must(filepath.Glob(s.wavs + "/*.wav")) {
		text := "?"
		for _, m := range s.sentences() {
			if strings.HasSuffix(wav, m.ID+".wav") {
				text = m.Text
			}
		}
		texts = append(texts, text)
	}
	return texts
}

// hear waits for the speaker to have spoken just these.
func (s *desk) hear(texts ...string) {
	s.t.Helper()
	defer func() {
		if s.t.Failed() {
			s.t.Logf("it spoke %q, of %s", s.aloud(), s.spy.Heard("bayan/desk/sentence"))
		}
	}()
	rig.Await(s.t, "the speaker to say "+strings.Join(texts, ", "), func() bool { return slices.Equal(s.aloud(), texts) })
}

// sign has somebody sign an entry until a text shows. On a busy machine frames are dropped, and
// they are asked to sign again, as a visitor would be.
func (s *desk) sign(stage *rig.Stage, at int, e phrasebook.Entry, text string) {
	s.t.Helper()
	for range 5 {
		before := len(s.sentences())
		stage.Sign(at, e.Guide)
		rig.Await(s.t, "an answer", func() bool { return len(s.sentences()) > before })
		if m := s.sentences()[before]; m.Entry == e.ID || e.Doubtful && m.Outcome == "unsure" && m.Candidates[0].Entry == e.ID {
			break
		}
	}
	s.page.Await(text)
}

func starterEntry(is func(phrasebook.Entry) bool) phrasebook.Entry {
	entries := rig.Must(phrasebook.Starter()).Entries
	return entries[slices.IndexFunc(entries, is)]
}

// spell has the visitor sign a letter, and touch it if it is only offered.
func (s *desk) spell(stage *rig.Stage, letter string) {
	s.t.Helper()
	e := starterEntry(func(e phrasebook.Entry) bool { return e.Text == letter })
	for range 5 {
		before := len(s.sentences())
		stage.Sign(0, e.Guide)
		rig.Await(s.t, "an answer", func() bool { return len(s.sentences()) > before })
		m := s.sentences()[before]
		if m.Entry == e.ID {
			return
		}
		if m.Outcome == sentence.Unsure && m.Candidates[0].Entry == e.ID {
			s.page.Await("أيها تقصد")
			s.page.Touch(letter)
			return
		}
	}
	s.t.Fatalf("%s was neither read nor offered", letter)
}

var long = flag.Bool("long", false, "run the longer visits too")

// isLong skips a test that takes too much of the clock for `make test`.
func isLong(t *testing.T) {
	if !*long {
		t.Skip("it plays in real time: use make test-long")
	}
}
