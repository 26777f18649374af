package governor

import (
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"bayan/internal/rig"
)

func TestEffortFollowsSpeedAndHeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Governor{sensor: filepath.Join(t.TempDir(), "temp")}
		for i, c := range []struct {
			wait, frame time.Duration
			sensor      string
			want        int
		}{
			{0, 50 * time.Millisecond, "", 0},
			{0, 150 * time.Millisecond, "50000\n", 1},
			{0, 150 * time.Millisecond, "50000\n", 2},
			{0, 500 * time.Millisecond, "50000\n", 2}, // there is no lower step
			{0, 20 * time.Millisecond, "50000\n", 2},  // nor a quick way back
			{calm, 70 * time.Millisecond, "50000\n", 2},
			{0, 20 * time.Millisecond, "50000\n", 1},
			{calm, 20 * time.Millisecond, "75000\n", 1},
			{0, 20 * time.Millisecond, "60000\n", 0},
			{cooling, 20 * time.Millisecond, "81000\n", 1},
			{0, 20 * time.Millisecond, "81000\n", 1},
			{cooling, 20 * time.Millisecond, "81000\n", 2},
		} {
			time.Sleep(c.wait)
			rig.Write(g.sensor, []byte(c.sensor))
			for range enough {
				g.Spent(c.frame)
			}
			if got := g.Review(); got != Steps[c.want] {
				t.Fatalf("review %d chose %q, not %q", i, got.Name, Steps[c.want].Name)
			}
		}
	})
}
