package fleet

import (
	"flag"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"bayan/internal/rig"
)

var wanted = flag.Int("counters", 0, "how many are simulated, in place of as many as the machine has time for")

// fleetSize returns how many counters to simulate. They share the machine with three brokers, two hubs and a database.
// It leaves room for other work that begins later, and for every connection of a lost node to shake hands at once.
func fleetSize(t *testing.T) int {
	const perCore, least, most = 100, 20, 1000
	if *wanted > 0 {
		return *wanted
	}
	cores := spareCores()
	size := min(max(int(cores*perCore), least), most)
	t.Logf("%.1f of %d cores are to be had, which is enough for %d counters", cores, runtime.GOMAXPROCS(0), size)
	return size
}

// spareCores keeps every core busy for a while, and returns how many of them this process was really given.
func spareCores() float64 {
	const trial = 3 * time.Second
	before, began := cpuTime(), time.Now()
	var spinning sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		spinning.Go(func() {
			for time.Since(began) < trial {
				continue
			}
		})
	}
	spinning.Wait()
	return (cpuTime() - before).Seconds() / time.Since(began).Seconds()
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	rig.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
