package segment

import (
	"encoding/binary"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
)

func TestAShakeIsFoundAndAGlanceIsNot(t *testing.T) {
	for name, c := range map[string]struct {
		turn  func(time float64) float64
		shake bool
	}{
		"still":         {func(float64) float64 { return 0 }, false},
		"a quick shake": {func(time float64) float64 { return 0.04 * math.Sin(2*math.Pi*3*time) }, true},
		"a slow shake":  {func(time float64) float64 { return 0.04 * math.Sin(2*math.Pi*time) }, true},
		"a tremble":     {func(time float64) float64 { return 0.01 * math.Sin(2*math.Pi*3*time) }, false},
		"a glance":      {func(time float64) float64 { return 0.1 * math.Exp(-20*(time-2)*(time-2)) }, false},
	} {
		bodies := rig.Shaken(rig.Bodies(figure.Perform(figure.Fidget()), 10), c.turn)
		if segments := Defaults.Cut(bodies); len(segments) != 1 || (len(segments[0].Shakes) > 0) != c.shake {
			t.Errorf("%s gave %d segments, with shakes %v", name, len(segments), segments[0].Shakes)
		}
	}
}

// The set has poses only, at a rate that is taken to be 30 a second. A counter sees a third of them.
func TestRealTakesWithAndWithoutAShake(t *testing.T) {
	const points = 17
	file := rig.Must(os.ReadFile(rig.Data(t, "head-shakes/frames.npy")))
	values := make([]float32, (len(file)-128)/4) // NumPy pads its header to 128 bytes.
	rig.Must(binary.Decode(file[128:], binary.LittleEndian, values))
	takes, shaken := map[bool]float64{}, map[bool]float64{}
	for _, row := range strings.Split(strings.TrimSpace(string(rig.Must(os.ReadFile(rig.Data(t, "head-shakes/takes.tsv"))))), "\n")[1:] {
		cells := strings.Fields(row)
		first, frames := rig.Must(strconv.Atoi(cells[1])), rig.Must(strconv.Atoi(cells[2]))
		var h head
		for frame := 0; frame < frames; frame += 3 {
			b := body.Body{Time: float64(frame) / 30}
			for point := range points {
				at := values[3*((first+frame)*points+point):]
				b.Pose[point] = body.Point{X: at[0], Y: at[1]}
			}
			h.add(&b, 0)
		}
		negated := cells[0] == "negation"
		takes[negated]++
		if h.shakes() != nil {
			shaken[negated]++
		}
	}
	t.Logf("a shake was found in %.0f of %.0f negated takes, and %.0f of %.0f others", shaken[true], takes[true], shaken[false], takes[false])
	if shaken[true] < 0.95*takes[true] || shaken[false] > 0.03*takes[false] {
		t.Error("at least 95% of the negated takes must have one, and at most 3% of the others")
	}
}
