package fleet

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/site"
)

// await is rig.Await for a whole fleet: slower, and more patient.
func await(t *testing.T, what string, done func() int, all int) {
	t.Helper()
	began := time.Now()
	for ; done() < all; time.Sleep(500 * time.Millisecond) {
		if time.Since(began) > 10*time.Minute {
			t.Fatalf("%s: only %d of %d", what, done(), all)
		}
	}
	t.Logf("%s: %d, after %.0f s more; load %s", what, all, time.Since(began).Seconds(), rig.Must(os.ReadFile("/proc/loadavg"))[:5])
}

func count[T any](all []T, is func(T) bool) func() int {
	return func() int { return len(slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !is(v) })) }
}

type row struct {
	store.Counter
	Up bool
}

func (h *hub) counters(is func(row) bool) func() int {
	return func() int { return count(rig.Call[[]row](h.API, "GET /api/counters", ""), is)() }
}

func (h *hub) takes() (n int) {
	for _, s := range rig.Call[[]store.Signer](h.API, "GET /api/signers", "") {
		n += s.Takes
	}
	return n
}

func TestAFleetOutlivesABrokerNodeAndAHub(t *testing.T) {
	needLong(t)
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // or the scanning of all their goroutines would be measured
	size, certificate := fleetSize(t), issue(t)
	broker, killNode := cluster(t, certificate)
	login := func(user string) string {
		return fmt.Sprintf("broker = %q\nusername = %q\npassword = 'secret'\nca = %q", broker.Broker, user, broker.CA)
	}
	database := mariaDB(t, &certificate)()
	first, config := startHub(t, hubSettings(t, login("hub"), database)), hubSettings(t, login("hub"), database)
	key := rig.Call[struct{ Key string }](first.API, "GET /api/hub", "").Key
	rig.Write(keyFile(config), rig.Must(os.ReadFile(keyFile(first.config))))
	second := startHub(t, config)

	// One counter is the real program, with a login for its own topics, and an entry taught on it.
	box := settings(t, "counter = 'box'\n[camera]\nsource = '/dev/video-nonesuch'\n[console]\nlisten = 'off'\n[mqtt]\n%s\n[fleet]\nkey = %q\ngroup = 'all'", login("box"), key)
	shelf := &site.Shelf{Path: filepath.Join(filepath.Dir(box), "state/box/phrasebook.bayan")}
	rig.Check(os.MkdirAll(filepath.Dir(shelf.Path), 0o700))
	run(t, "../../bin/bayan", "teach", "--phrasebook", shelf.Path, "--text", "عندي موعد", "--share", "--fps", "15", take(t, 3))
	start(t, "../../bin/bayan", "run", "--config", box)

	var tasks, talkers sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer tasks.Wait()
	defer stop()
	counters, folder := make([]*counter, size), t.TempDir()
	for i := range counters {
		counters[i] = &counter{name: fmt.Sprint("c", i), folder: filepath.Join(folder, fmt.Sprint(i))}
		counters[i].start(ctx, &tasks, broker, key)
		time.Sleep(20 * time.Millisecond) // so that their heartbeats are spread, as real ones are
	}
	heard := count(counters, func(c *counter) bool { return c.link.Heard() })
	await(t, "counters that hear their display", heard, size)
	await(t, "counters that the hub shows", second.counters(func(r row) bool { return r.Up && r.Release.Group == "all" }), size+1)
	talk, hush := context.WithCancel(ctx)
	defer hush()
	for _, c := range counters {
		talkers.Go(func() { c.talk(talk) })
	}
	time.Sleep(30 * time.Second)
	calm := time.Now()

	version := rig.Call[store.Version](first.API, "POST /api/phrasebooks", string(rig.Encoded(rig.Reworded("جديد"))))
	order := rig.Call[link.Order](first.API, "POST /api/groups/all/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash))
	reached := count(counters, func(c *counter) bool { return *c.release.Load() == order.Phrasebook })
	for round, kill := range []func(){killNode, first.kill} {
		for _, c := range counters {
			c.teach()
		}
		await(t, "takes stored", second.takes, round*size+size/5)
		kill()
		t.Logf("killed %s with %d takes stored, and the rollout at %d", []string{"a broker node", "a hub"}[round], second.takes(), reached())
		time.Sleep(link.Silence)
		await(t, "counters that hear their display", heard, size)
	}
	await(t, "counters that have the release", reached, size)
	// A counter never sends a take again once it has been told that it is stored, so any that was lost stays missing.
	await(t, "takes stored", second.takes, 2*size+1)
	recovered := time.Now()
	await(t, "counters that have been spoken for since", count(counters, func(c *counter) bool { return c.spokeAfter(recovered) }), size)
	hush()
	talkers.Wait()
	await(t, "counters with every sentence settled", count(counters, func(c *counter) bool { return c.link.Settled() }), size)
	await(t, "counters that say so", second.counters(func(r row) bool { return r.Up && r.Release.Serial == order.Serial }), size+1)
	if book := rig.Must(shelf.Current()); site.Find(book, site.Words{Text: "جديد"}) == nil || site.Find(book, site.Words{Text: "عندي موعد"}) == nil {
		t.Error("the real counter lacks the release, or what it was taught")
	}
	judge(t, counters, calm)
}

// judge checks every sentence, and reports the waits of those before a time and after it.
func judge(t *testing.T, counters []*counter, calm time.Time) {
	waits, failed := map[bool][]time.Duration{}, map[bool]int{}
	for _, c := range counters {
		c.mu.Lock()
		for id, f := range c.fates {
			switch before := f.said.Before(calm); {
			case len(f.spoken) > 1 || len(f.spoken) == 1 && f.spoken[0].Sub(f.said) > link.Lifetime || f.spoken == nil && !f.failed:
				t.Errorf("sentence %s was spoken twice or late, or lost in silence: %+v", id, f)
			case f.spoken == nil:
				failed[before]++
			default:
				waits[before] = append(waits[before], f.spoken[0].Sub(f.said))
			}
		}
		c.mu.Unlock()
	}
	for i, phase := range []string{"in calm", "through the rollout and both kills"} {
		w := waits[i == 0]
		if slices.Sort(w); len(w) <= failed[i == 0] {
			t.Fatalf("%s, %d sentences were spoken and %d failed", phase, len(w), failed[i == 0])
		}
		t.Log(strings.Join([]string{phase, fmt.Sprint(len(w), " sentences spoken once"), fmt.Sprint(failed[i == 0], " reported as failed"),
			fmt.Sprint("median ", w[len(w)/2]), fmt.Sprint("99th percentile ", w[(99*len(w)-1)/100]), fmt.Sprint("longest ", w[len(w)-1])}, "; "))
	}
}
