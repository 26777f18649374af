package camera

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestANetworksJitterDoesNotChangeTheTimeBetweenFrames(t *testing.T) {
	var clock senderClock
	rng, last := rand.New(rand.NewPCG(1, 1)), clock.timeOf(5000, 1)
	for frame := 1; frame < 100; frame++ {
		taken, arrived := 5000+float64(frame)/15, 1+float64(frame)/15+0.3*rng.Float64()
		if frame >= 50 { // The phone's clock is set back.
			taken -= 3600
		}
		now := clock.timeOf(taken, arrived)
		if now <= last || frame != 50 && math.Abs(now-last-1.0/15) > 1e-6 {
			t.Fatalf("frame %d came %.3f s after the last", frame, now-last)
		}
		last = now
	}
}
