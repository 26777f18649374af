package vision

import (
	"math"
	"os"
	"testing"

	"bayan/internal/rig"
	"bayan/models/tflite"
)

func TestConvertedNetworksAnswerAsTheFetchedOnes(t *testing.T) {
	for name, file := range map[string][]byte{"pose_landmark_full": poseFloat, "hand_landmark_full": handFloat, "hand_landmark_lite": lightHandFloat} {
		fetched, converted := rig.Must(tflite.Load(rig.Must(os.ReadFile("../../build/networks/"+name+".tflite")))), rig.Must(load(file))
		for _, net := range []*tflite.Net{fetched, converted} {
			defer net.Close()
			for i := range net.Input {
				net.Input[i] = float32(i%251) / 251
			}
			rig.Check(net.Run())
		}
		if len(converted.Outputs) >= len(fetched.Outputs) {
			t.Errorf("%s kept all its outputs", name)
		}
		for i, values := range converted.Outputs {
			for j, got := range values {
				if want := fetched.Outputs[i][j]; math.Abs(float64(got-want)) > 0.02 {
					t.Fatalf("%s: value %d of output %d is %v, not %v", name, j, i, got, want)
				}
			}
		}
	}
}
