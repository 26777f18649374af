package counter

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"bayan/device/camera"
	"bayan/device/counter/governor"
	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/segment"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// BenchmarkRestToBroker plays real signs in real time. The hands are at rest from the frame after
// the last in which MediaPipe Holistic has a wrist above the line that ends a sign.
func BenchmarkRestToBroker(b *testing.B) {
	const fps, lowered = 30, 0.9
	shelf, broker := &site.Shelf{Path: b.TempDir() + "/starter.bayan"}, rig.Mosquitto(b)
	nets, spy := rig.Must(vision.Load(governor.Networks())), broker.Spy()
	defer nets.Close()
	var waits []time.Duration
	for b.Loop() {
		for _, path := range rig.Glob(b, "intel-asl", "*.mkv") {
			reference := rig.ReadArray(strings.NewReplacer("intel-asl", "reference/intel-asl", ".mkv", ".npy").Replace(path), fps, 4.0/3)
			slices.Reverse(reference)
			after := slices.IndexFunc(reference, func(b body.Body) bool {
				b = b.Relative()
				return min(b.Wrist(body.Left).Y, b.Wrist(body.Right).Y) < lowered
			})
			if after < 3 { // the clip ends before they are
				continue
			}
			clip := rig.FFmpeg(b, "clip.mp4", "-i", path, "-vf", "tpad=stop_mode=clone:stop_duration=1", "-r", "30", "-preset", "ultrafast", "-crf", "18")
			source, heard := rig.Must(camera.Find(camera.Settings{Source: clip}, nil)), len(spy.Times("bayan/desk/sentence"))
			ctx, cancel := context.WithCancel(b.Context())
			open, began := source.Open, make(chan time.Time, 1)
			source.Open = func() (video.Reader, error) {
				defer func() { began <- time.Now() }()
				time.AfterFunc(time.Duration(len(reference)+fps)*time.Second/fps, cancel)
				return open()
			}
			c := Counter{
				Name: "desk", Broker: link.Settings{Broker: broker.URL, Prefix: "bayan"}, Source: source,
				Shelf: shelf, Nets: nets, Segment: segment.Defaults, Console: Unattended(track.Everywhere),
			}
			rig.Check(c.Run(ctx))
			rest := (<-began).Add(time.Duration(len(reference)-after) * time.Second / fps)
			times := spy.Times("bayan/desk/sentence")[heard:]
			if len(times) == 0 {
				b.Fatal(path + " got no answer")
			}
			waits = append(waits, times[0].Sub(rest))
		}
	}
	rig.ReportLatency(b, "rest-to-broker", waits)
}
