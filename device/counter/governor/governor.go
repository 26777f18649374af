// Package governor gives up accuracy in steps, for a board that is too slow or too hot to keep
// up, and takes it back when it can.
package governor

import (
	"log/slog"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"bayan/models/vision"
	"bayan/pipeline/track"
)

// Step is a level of effort.
type Step struct {
	Name  string
	Rate  float64 // frames a second
	Light bool    // the smaller hand network
}

// Steps are in order of falling cost. Past the last, frames are dropped.
var Steps = []Step{{"full", track.Rate, false}, {"fewer frames", 7.5, false}, {"fewer frames and light hands", 7.5, true}}

const (
	// A Raspberry Pi slows its own clock from 80 °C.
	hot, cool = 78, 70
	// cooling is how long a step is given to lower the temperature, and calm how long it is kept at least.
	cooling, calm = 30 * time.Second, 2 * time.Minute
	// enough is how many frames of signing make a measurement.
	enough = 15
	// roomy is the share of the time in use below which a step up, which costs half as much again, fits.
	roomy = 0.5
)

// Networks returns the options for a live counter on this machine.
func Networks() vision.Options { return vision.Options{Parallel: runtime.GOMAXPROCS(0) > 1} }

// Governor serves one goroutine.
type Governor struct {
	Celsius float64 // at the last review; zero without a sensor

	sensor  string
	step    int
	changed time.Time
	frames  int
	spent   time.Duration
}

// New starts at full effort.
func New() *Governor { return &Governor{sensor: "/sys/class/thermal/thermal_zone0/temp"} }

// Spent notes the time that one frame of signing took.
func (g *Governor) Spent(d time.Duration) { g.frames, g.spent = g.frames+1, g.spent+d }

// Review returns the step to work at, and logs a change.
func (g *Governor) Review() Step {
	reading, _ := os.ReadFile(g.sensor) // many machines have none
	millidegrees, _ := strconv.ParseFloat(strings.TrimSpace(string(reading)), 64)
	g.Celsius = millidegrees / 1000

	measured, load := g.frames >= enough, 0.0
	if measured {
		load = g.spent.Seconds() / float64(g.frames) * Steps[g.step].Rate
		g.frames, g.spent = 0, 0
	}
	switch since := time.Since(g.changed); {
	case load > 1:
		g.move(+1, "the board is too slow")
	case g.Celsius >= hot && since >= cooling:
		g.move(+1, "the board is hot")
	case measured && load < roomy && g.Celsius < cool && since >= calm:
		g.move(-1, "the board has time to spare")
	}
	return Steps[g.step]
}

func (g *Governor) move(by int, cause string) {
	if step := g.step + by; step >= 0 && step < len(Steps) {
		g.step, g.changed, g.frames, g.spent = step, time.Now(), 0, 0
		slog.Warn("changed the effort", "to", Steps[step].Name, "cause", cause, "celsius", g.Celsius)
	}
}
