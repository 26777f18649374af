package vision

import (
	_ "embed"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	"bayan/models/tflite"
)

// The networks are fetched and converted at set-up, and never committed.
var (
	//go:embed networks/pose_detection.int8.tflite
	detectorFile []byte
	//go:embed networks/pose_landmark_full.tflite
	poseFloat []byte
	//go:embed networks/pose_landmark_full.int8.tflite
	poseInt8 []byte
	//go:embed networks/hand_recrop.tflite
	recropFile []byte
	//go:embed networks/hand_landmark_full.tflite
	handFloat []byte
	//go:embed networks/hand_landmark_full.int8.tflite
	handInt8 []byte
	//go:embed networks/hand_landmark_lite.tflite
	lightHandFloat []byte
	//go:embed networks/hand_landmark_lite.int8.tflite
	lightHandInt8 []byte
	//go:embed networks/palm_detection_lite.tflite
	palmFile []byte
)

// Precision is the arithmetic of the networks that run on every frame.
type Precision int

// Fastest is whichever of the others this kind of processor runs faster.
const (
	Fastest Precision = iota
	Int8
	Float
)

func (p Precision) String() string { return [...]string{"fastest", "int8", "float32"}[p] }

// files are one network in both precisions.
type files struct {
	int8, float []byte
	onX86       Precision // the faster there. On ARM it is always int8.
}

var (
	poseFiles      = files{poseInt8, poseFloat, Int8}
	handFiles      = files{handInt8, handFloat, Int8}
	lightHandFiles = files{lightHandInt8, lightHandFloat, Float}
)

func (f *files) choose(p Precision) Precision {
	switch {
	case p != Fastest:
		return p
	case runtime.GOARCH == "amd64":
		return f.onX86
	}
	return Int8
}

func (f *files) in(p Precision) []byte {
	if f.choose(p) == Int8 {
		return f.int8
	}
	return f.float
}

// load prepares an embedded network. XNNPACK keeps its own copy of the weights, so their pages
// are given back. Should they be read again, they come from the program's file as they did before.
func load(file []byte) (*tflite.Net, error) {
	net, err := tflite.Load(file)
	page := os.Getpagesize()
	whole := file[-uintptr(unsafe.Pointer(&file[0]))%uintptr(page):]
	_ = unix.Madvise(whole[:len(whole)/page*page], unix.MADV_DONTNEED) // a refusal costs only memory
	return net, err
}
