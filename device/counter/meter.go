package counter

import (
	"crypto/rand"
	"log/slog"
	"maps"
	"math"
	"sync"
	"time"

	"bayan/device/camera"
	"bayan/device/counter/governor"
	"bayan/device/link"
	"bayan/pipeline/sentence"
)

// period is how often rates are measured and published.
const period = 5 * time.Second

// meter measures the run loop's rates, and counts its answers.
type meter struct {
	run             string
	since           time.Time
	count, counted  int // the camera's frames: now, and at the start of the period
	frames          int
	busy            time.Duration
	outcomes        map[sentence.Outcome]int
	logged, wasSlow bool

	mu       sync.Mutex // the link reports failures from its own goroutines
	failures int
	failed   time.Time
}

func (m *meter) start() {
	m.run, m.since, m.outcomes = rand.Text(), time.Now(), map[sentence.Outcome]int{}
}

func (m *meter) tracked(spent time.Duration) { m.frames, m.busy = m.frames+1, m.busy+spent }

func (m *meter) due() bool { return time.Since(m.since) >= period }

func (m *meter) answered(outcome sentence.Outcome) { m.outcomes[outcome]++ }

func (m *meter) unspoken() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failures, m.failed = m.failures+1, time.Now()
}

func (m *meter) sinceUnspoken() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Since(m.failed)
}

// report ends the period, and returns its figures. It logs a working camera's first rate,
// and each change between fast enough and too slow.
func (m *meter) report(step governor.Step, celsius float64, working bool) link.Stats {
	elapsed := time.Since(m.since)
	tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
	m.mu.Lock()
	stats := link.Stats{
		CameraFPS:  tenths(float64(m.count-m.counted) / elapsed.Seconds()),
		TrackedFPS: tenths(float64(m.frames) / elapsed.Seconds()),
		FrameMS:    tenths(1000 * m.busy.Seconds() / float64(max(m.frames, 1))),
		Effort:     step.Name, Celsius: celsius,
		Run: m.run, Outcomes: maps.Clone(m.outcomes), Unspoken: m.failures,
	}
	m.mu.Unlock()
	m.since, m.counted, m.frames, m.busy = time.Now(), m.count, 0, 0

	if isSlow := stats.CameraFPS < camera.SlowFPS; working && (!m.logged || isSlow != m.wasSlow) {
		m.logged, m.wasSlow = true, isSlow
		slog.Info("measured frames a second", "camera", stats.CameraFPS, "too_slow", isSlow)
	}
	return stats
}
