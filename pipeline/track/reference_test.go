package track

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

var long = flag.Bool("long", false, "use every recording, not a sample")

// TestAgainstReference compares hands with MediaPipe Holistic's, frame by frame.
func TestAgainstReference(t *testing.T) {
	for _, set := range []struct {
		name, pattern string
		sample        int
	}{{"intel-asl", "*.mkv", 4}, {"karsl50", "*/*/*.mp4", 13}} {
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			nets := rig.Must(vision.Load())
			defer nets.Close()
			var hands, found int
			var errors []float32
			for i, path := range rig.Glob(t, set.name, set.pattern) {
				if !*long && i%set.sample != 0 {
					continue
				}
				var ours []body.Body
				rig.Check(Clip(t.Context(), nets, rig.Must(video.Open(path, video.View{})), All, func(b body.Body) { ours = append(ours, b) }))
				name := strings.TrimSuffix(path[strings.LastIndex(path, set.name):], filepath.Ext(path))
				file := rig.Must(os.ReadFile(rig.Data(t, "reference/"+name+".npy")))
				theirs := rig.Must(body.ReadArray(bytes.NewReader(file), 30, float64(ours[0].Aspect)))
				if len(ours) != len(theirs) {
					t.Fatalf("%s: %d frames, not %d", name, len(ours), len(theirs))
				}
				for j := range theirs {
					for _, s := range body.Sides {
						got, want, other := &ours[j].Hands[s], &theirs[j].Hands[s], &theirs[j].Hands[s.Other()]
						if !want.Found() {
							continue
						}
						if hands++; !got.Found() {
							continue
						}
						miss := got.Distance(want) / want.Palm()
						errors = append(errors, miss)
						// Where the reference's two hands coincide, being nearer to the other is no swap.
						if miss < 0.5 || !other.Found() || got.Distance(want) <= got.Distance(other) {
							found++
						}
					}
				}
			}
			slices.Sort(errors)
			share, median := float64(found)/float64(hands), errors[len(errors)/2]
			t.Logf("%.1f%% of %d hands found on the right side, with a hand error of %.3f", 100*share, hands, median)
			if share < 0.93 || median > 0.10 {
				t.Error("want at least 93%, and at most 0.10")
			}
		})
	}
}
