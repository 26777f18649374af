package vision

import (
	"slices"
	"testing"

	"bayan/internal/rig"
	"bayan/models/graph"
	"bayan/models/lite"
)

func TestPruningKeepsTheOutputsThatAreRead(t *testing.T) {
	whole, pruned := rig.Must(lite.Load(poseFile)), rig.Must(lite.Load(graph.Prune(poseFile, 2)))
	for _, net := range []*lite.Net{whole, pruned} {
		defer net.Close()
		for i := range net.Input {
			net.Input[i] = float32(i%251) / 251
		}
		rig.Check(net.Run())
	}
	if len(whole.Outputs) != 5 || !slices.EqualFunc(pruned.Outputs, whole.Outputs[:2], slices.Equal) {
		t.Errorf("%d outputs became %d, or changed", len(whole.Outputs), len(pruned.Outputs))
	}
}
