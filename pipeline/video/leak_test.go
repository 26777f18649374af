//go:build matprofile

package video

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"gocv.io/x/gocv"

	"bayan/internal/rig"
	"bayan/models/body"
)

func residentMB() int {
	debug.FreeOSMemory()
	var size, pages int
	rig.Must(fmt.Sscan(string(rig.Must(os.ReadFile("/proc/self/statm"))), &size, &pages))
	return pages * os.Getpagesize() >> 20
}

func TestNativeMemoryStaysFlat(t *testing.T) {
	files, tensor := badFiles(t), make([]float32, 3*224*224)
	files[rig.FFmpeg(t, "whole.mp4", "-f", "lavfi", "-i", "testsrc=d=1:s=640x480")] = ""
	round := func() {
		for path := range files {
			_, _ = play(path, View{}, func(f *Frame) { f.Crop(body.Region{Size: 1}, 224, tensor) })
		}
	}
	for range 3 {
		round()
	}
	mats, before := gocv.MatProfile.Count(), residentMB()
	for range 15 {
		round()
	}
	if gocv.MatProfile.Count() != mats || residentMB() > before+12 {
		t.Errorf("Mats went from %d to %d, and memory from %d to %d MB", mats, gocv.MatProfile.Count(), before, residentMB())
	}
}
