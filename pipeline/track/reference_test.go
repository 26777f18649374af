package track

import (
	"flag"
	"fmt"
	"math"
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

// TestAgainstReference compares hands with MediaPipe Holistic's: all of them for `bayan landmarks`,
// and for recognition those that are raised, in the frames that it tracks.
func TestAgainstReference(t *testing.T) {
	for _, set := range []struct {
		name, pattern string
		fps           float64
		sample        int
	}{{"intel-asl", "*.mkv", 30, 4}, {"karsl50", "*/*/*.mp4", 25, 37}} {
		for scope, name := range map[Scope]string{All: "landmarks", Needed: "recognition"} {
			t.Run(fmt.Sprint(set.name, " for ", name), func(t *testing.T) {
				t.Parallel()
				nets := rig.Must(vision.Load(vision.Options{}))
				defer nets.Close()
				var a agreement
				for i, path := range rig.Glob(t, set.name, set.pattern) {
					if !*long && i%set.sample != 0 {
						continue
					}
					var ours []body.Body
					rig.Check(Clip(t.Context(), nets, rig.Must(video.Open(path, video.View{})), scope, func(b body.Body) { ours = append(ours, b) }))
					name := strings.TrimSuffix(path[strings.LastIndex(path, set.name):], filepath.Ext(path))
					theirs := rig.ReadArray(rig.Data(t, "reference/"+name+".npy"), set.fps, float64(ours[0].Aspect))
					if scope == All {
						if Smooth(ours); len(ours) != len(theirs) {
							t.Fatalf("%s: %d frames, not %d", name, len(ours), len(theirs))
						}
					}
					for j := range ours {
						frame := j
						if scope == Needed {
							frame = min(int(math.Round((ours[j].Time-ours[0].Time)*set.fps)), len(theirs)-1)
						}
						a.add(&ours[j], &theirs[frame], scope)
					}
				}
				slices.Sort(a.errors)
				share, median := float64(a.found)/float64(a.hands), a.errors[len(a.errors)/2]
				t.Logf("%.1f%% of %d hands found on the right side, with a hand error of %.3f", 100*share, a.hands, median)
				if share < map[Scope]float64{All: 0.93, Needed: 0.88}[scope] || median > 0.10 {
					t.Error("too few, or too far off")
				}
			})
		}
	}
}

type agreement struct {
	hands, found int
	errors       []float32
}

func (a *agreement) add(ours, theirs *body.Body, scope Scope) {
	for _, s := range body.Sides {
		got, want, other := &ours.Hands[s], &theirs.Hands[s], &theirs.Hands[s.Other()]
		if !want.Found() || scope == Needed && new(theirs.Relative()).Wrist(s).Y > 0.9 {
			continue
		}
		if a.hands++; !got.Found() {
			continue
		}
		miss := got.Distance(want) / want.Palm()
		a.errors = append(a.errors, miss)
		// Where the reference's two hands coincide, being nearer to the other is no swap.
		if miss < 0.5 || !other.Found() || got.Distance(want) <= got.Distance(other) {
			a.found++
		}
	}
}
