package soak

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/internal/monitor"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
)

var (
	segments = flag.Int("segments", 10_000, "how many to sign")
	length   = flag.Duration("video", time.Hour, "how much to play")
)

// ledger is when each sure sentence was made, and what became of it.
type ledger struct {
	mu     sync.Mutex
	made   map[string]time.Time
	spoken map[string][]time.Time
	failed map[string]int

	counter map[string]string      // at which each sentence was made
	cleared map[string][]time.Time // when staff called the next visitor, at each counter
}

func newLedger() *ledger {
	return &ledger{
		made: map[string]time.Time{}, spoken: map[string][]time.Time{}, failed: map[string]int{},
		counter: map[string]string{}, cleared: map[string][]time.Time{},
	}
}

func (l *ledger) note(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// listen takes what the displays have spoken out of their folders, until the context ends.
func (l *ledger) listen(ctx context.Context, displays ...*display) {
	for over := false; !over; time.Sleep(200 * time.Millisecond) {
		over = ctx.Err() != nil
		for _, d := range displays {
			for _, path := range rig.Must(filepath.Glob(d.wavs + "/[0-9]*.wav")) {
				_, id, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".wav"), "-")
				l.note(func() { l.spoken[id] = append(l.spoken[id], rig.Must(os.Stat(path)).ModTime()) })
				rig.Check(os.Remove(path))
			}
		}
	}
}

// settling is how long a sound that was being written at a touch may take to reach its file.
const settling = 100 * time.Millisecond

// nextVisitor is a fault in which staff keep calling the next visitor, whatever else is failing.
func (l *ledger) nextVisitor(d *display, counters ...string) fault {
	return func() func() {
		ctx, end := context.WithCancel(context.Background())
		var touches sync.WaitGroup
		touches.Go(func() {
			for n := 0; ctx.Err() == nil; n++ {
				name := counters[n%len(counters)]
				began := time.Now()
				if d.touch(ctx, "next?counter="+name) && time.Since(began) < settling {
					l.note(func() { l.cleared[name] = append(l.cleared[name], began) })
				}
				time.Sleep(time.Second / 2)
			}
		})
		return func() {
			end()
			touches.Wait()
		}
	}
}

func (l *ledger) audit(t *testing.T, sure int) {
	var both int
	var latest time.Duration
	for id, times := range l.spoken {
		if made, known := l.made[id]; known {
			latest = max(latest, times[0].Sub(made))
			if slices.ContainsFunc(l.cleared[l.counter[id]], func(at time.Time) bool { return made.Before(at) && at.Add(settling).Before(times[0]) }) {
				t.Errorf("%s was spoken to the next visitor", id)
			}
		}
		if both += l.failed[id]; len(times) > 1 || l.failed[id] > 1 {
			t.Errorf("%s was spoken %d times, and reported %d", id, len(times), l.failed[id])
		}
	}
	lost := sure - len(l.spoken) - len(l.failed) + both
	t.Logf("of %d sure sentences, %d were spoken, %d reported as failed, %d both, and %d neither", sure, len(l.spoken)-both, len(l.failed)-both, both, lost)
	if len(l.made) > 0 {
		t.Logf("the latest was spoken after %v", latest)
	}
	if lost != 0 || latest > link.Lifetime || len(l.spoken) < sure/2 {
		t.Error("a sentence was lost or late, or most were not spoken")
	}
}

// Signing takes seconds, so these segments are landmarks, which pass faster than real time through
// the recogniser and link of each of eight counters.
func TestSegments(t *testing.T) {
	s, book := newSite(t), newLedger()
	names := strings.Fields("a b c d e f g h")
	lasting, killed := s.display(names[:4]...), s.display(names[4:]...)
	faults := s.faults(lasting)
	faults["display killed"] = func() func() {
		_, _ = killed.process.Process.Kill(), killed.process.Wait()
		return killed.start
	}
	faults["next visitor"] = book.nextVisitor(lasting, names[:4]...)
	own := httptest.NewServer(monitor.Handler("", func(*monitor.Report) {}, http.NotFoundHandler()))
	defer own.Close()

	signing, signed := context.WithCancel(t.Context())
	listening, heard := context.WithCancel(t.Context())
	var counters, watchers sync.WaitGroup
	watchers.Go(func() { t.Log(torment(signing, faults)) })
	watchers.Go(func() { staysFlat(signing, t, "the counters", own.Listener.Addr().String()) })
	watchers.Go(func() { staysFlat(signing, t, "the display that lasts", lasting.address) })
	watchers.Go(func() { book.listen(listening, lasting, killed) })
	for _, name := range names {
		counters.Go(func() { sign(t, s, name, *segments/len(names), book) })
	}
	counters.Wait()
	signed()
	time.Sleep(2 * link.Lifetime) // in which anything that was held up would come
	heard()
	watchers.Wait()
	book.audit(t, len(book.made))
}

func sign(t *testing.T, s *site, name string, count int, book *ledger) {
	model := rig.Must(recognise.Load(rig.Must(phrasebook.Starter())))
	defer model.Close()
	counter := link.DialCounter(link.Settings{Broker: "tcp://" + s.counters, Prefix: "bayan"}, name, link.State{State: sentence.Ready},
		func(id, _ string) { book.note(func() { book.failed[id]++ }) })
	defer counter.Close()
	recogniser, entries, clock, visit := recognise.New(model, segment.Defaults), rig.Demos(), 0.0, ""
	next := func() {
		visit = rand.Text()
		counter.SetVisit(conversation.Draft{ID: visit})
	}
	for n := 0; n < count; time.Sleep(time.Second * 2 / 3) {
		if n%25 == 0 {
			next()
		}
		for range len(counter.Requests()) {
			request := <-counter.Requests()
			if request.Kind == conversation.Next && (request.Visit == "" || request.Visit == visit) {
				next()
			}
			counter.Respond(request, link.Response{Visit: visit}, nil)
		}
		for _, b := range rig.Bodies(figure.Perform(entries[n%len(entries)].Guide), 10) {
			b.Time, clock = clock, clock+0.1
			if r := rig.Must(recogniser.Add(b)); r != nil {
				m := link.Sentence{ID: rand.Text(), Sentence: r.Sentence, Visit: visit}
				if n++; r.Outcome == sentence.Sure {
					book.note(func() { book.made[m.ID], book.counter[m.ID] = time.Now(), name })
				}
				counter.Say(m)
			}
		}
	}
	rig.Await(t, "the last answers", counter.Settled)
}

// The built programs, in real time, from a video's pixels to speech.
func TestVideo(t *testing.T) {
	s, book, console := newSite(t), newLedger(), rig.FreeAddress(t)
	entry := rig.Demos()[0]
	round := append(figure.Perform(entry.Guide), slices.Repeat(body.Motion{body.Resting}, body.Rate)...)
	video := rig.FFmpeg(t, "long.mp4", "-stream_loop", "-1", "-i", rig.Film(t, round), "-t", fmt.Sprint(length.Seconds()), "-c", "copy")
	debug.FreeOSMemory() // the other test watches this process
	unit := s.display("desk")
	var printed, logged strings.Builder
	bayan := exec.CommandContext(t.Context(), "../../bin/bayan", "run", "--print", "--source", video, "--counter", "desk", "--broker", "tcp://"+s.counters, "--console", console)
	bayan.Stdout, bayan.Stderr, bayan.Env = &printed, &logged, append(os.Environ(), "STATE_DIRECTORY="+t.TempDir())

	playing, played := context.WithCancel(t.Context())
	var watchers sync.WaitGroup
	faults := s.faults(unit)
	faults["next visitor"] = book.nextVisitor(unit, "desk")
	watchers.Go(func() { t.Log(torment(playing, faults)) })
	watchers.Go(func() { staysFlat(playing, t, "bayan", console) })
	watchers.Go(func() { staysFlat(playing, t, "bayan-display", unit.address) })
	watchers.Go(func() { book.listen(playing, unit) })
	err := bayan.Run()
	played()
	watchers.Wait()
	if err != nil || strings.Contains(logged.String(), entry.Text) {
		t.Errorf("it ended with %v, and must log no sentence: %s", err, logged.String())
	}
	for _, found := range regexp.MustCompile(`not spoken id=(\w+)`).FindAllStringSubmatch(logged.String(), -1) {
		book.failed[found[1]]++
	}
	book.audit(t, strings.Count("\n"+printed.String(), "\n"+entry.Text))
}
