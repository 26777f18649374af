// Package soak runs counters for long, while their broker, display and network fail at random.
// `make soak` runs it in a network namespace of its own.
package soak

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"bayan/internal/rig"
)

var long = flag.Bool("long", false, "run the soak")

func TestMain(m *testing.M) {
	if flag.Parse(); *long {
		if rig.Must(net.InterfaceByName("lo")).Flags&net.FlagUp != 0 {
			panic("the soak drops packets, and so needs a new network namespace: use make soak")
		}
		shell("ip link set lo up")
	}
	os.Exit(m.Run())
}

func shell(script string) {
	if output, err := exec.CommandContext(context.Background(), "sh", "-c", "PATH=$PATH:/usr/sbin; "+script).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%s: %v: %s", script, err, output))
	}
}

// site is a broker with one port for counters and another for displays, so that either can be cut off.
type site struct {
	t                  *testing.T
	broker             *rig.Broker
	counters, displays string
}

func newSite(t *testing.T) *site {
	if !*long {
		t.Skip("it is long: use make soak")
	}
	t.Parallel()
	s, folder := &site{t: t, counters: rig.FreeAddress(t), displays: rig.FreeAddress(t)}, t.TempDir()
	rig.Write(folder+"/mosquitto.conf", fmt.Appendf(nil, "listener %s\nlistener %s\nallow_anonymous true\n", port(s.counters), port(s.displays)))
	s.broker = rig.MosquittoIn(t, folder, s.counters)
	return s
}

func port(address string) string { return address[strings.LastIndex(address, ":")+1:] }

// display is the built bayan-display, speaking into files.
type display struct {
	address, wavs string
	process       *exec.Cmd
	start         func()
}

func (s *site) display(counters ...string) *display {
	d := &display{address: rig.FreeAddress(s.t), wavs: s.t.TempDir()}
	args := []string{"--broker", "tcp://" + s.displays, "--listen", d.address, "--wav", d.wavs}
	for _, name := range counters {
		args = append(args, "--counter", name)
	}
	d.start = func() {
		d.process = exec.CommandContext(s.t.Context(), "../../bin/bayan-display", args...)
		rig.Check(d.process.Start())
	}
	d.start()
	s.t.Cleanup(func() { _ = d.process.Wait() })
	return d
}

// touch reports whether the display took a touch of staff's.
func (d *display) touch(ctx context.Context, kind string) bool {
	request := rig.Must(http.NewRequestWithContext(ctx, http.MethodPost, "http://"+d.address+"/staff/touch/"+kind, strings.NewReader("{}")))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// A fault begins, and returns what ends it.
type fault func() (end func())

func stall(process func() *os.Process) fault {
	return func() func() {
		stalled := process() // which another fault may have killed
		_ = stalled.Signal(syscall.SIGSTOP)
		return func() { _ = stalled.Signal(syscall.SIGCONT) }
	}
}

// cut drops the packets that match, in the kernel.
func cut(table string, matches ...string) fault {
	return func() func() {
		shell(fmt.Sprintf("nft 'table inet %s { chain in { type filter hook input priority 0; %s drop; }; }'", table, strings.Join(matches, " drop; ")))
		return func() { shell("nft delete table inet " + table) }
	}
}

func (s *site) faults(d *display) map[string]fault {
	c, p := port(s.counters), port(s.displays)
	return map[string]fault{
		"broker killed":       func() func() { s.broker.Kill(); return s.broker.Start },
		"broker stalled":      stall(s.broker.Process),
		"display stalled":     stall(func() *os.Process { return d.process.Process }),
		"counters cut off":    cut("both"+c, "tcp dport "+c, "tcp sport "+c),
		"displays cut off":    cut("both"+p, "tcp dport "+p, "tcp sport "+p),
		"answers cut off":     cut("from"+p, "tcp dport "+p),
		"a third of all lost": cut("lossy"+c, fmt.Sprintf("tcp dport { %s, %s } numgen random mod 3 0", c, p)),
	}
}

// torment brings each fault about on a seeded schedule of its own, so that they overlap, until the
// context ends. Some outlast a sentence's ten seconds. It returns how often each came.
func torment(ctx context.Context, faults map[string]fault) map[string]int {
	type event struct {
		at  time.Time
		end func()
		rng *rand.Rand
	}
	wait := func(e *event, most time.Duration) { e.at = time.Now().Add(time.Duration(e.rng.Int64N(int64(most)))) }
	const calm, longest = 4 * time.Minute, 14 * time.Second
	events, counts := map[string]*event{}, map[string]int{}
	for name := range faults {
		var seed [32]byte
		copy(seed[:], name)
		events[name] = &event{rng: rand.New(rand.NewChaCha8(seed))}
		wait(events[name], calm/2)
	}
	for over := false; !over; time.Sleep(10 * time.Millisecond) {
		over = ctx.Err() != nil
		for name, e := range events {
			switch due := time.Now().After(e.at); {
			case e.end != nil && (due || over):
				e.end()
				e.end = nil
				wait(e, calm)
			case due && !over:
				e.end = faults[name]()
				counts[name]++
				wait(e, longest)
			}
		}
	}
	return counts
}
