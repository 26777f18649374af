// Package vision runs MediaPipe's pose and hand networks on regions of a picture.
// It keeps no memory of earlier frames: package track does that.
package vision

import (
	_ "embed"
	"fmt"
	"math"

	"bayan/models/body"
	"bayan/models/graph"
	"bayan/models/lite"
)

// The networks are fetched at set-up, and never committed.
var (
	//go:embed networks/pose_detection.tflite
	detectorFile []byte
	//go:embed networks/pose_landmark_full.tflite
	poseFile []byte
	//go:embed networks/hand_recrop.tflite
	recropFile []byte
	//go:embed networks/hand_landmark_full.tflite
	handFile []byte
	//go:embed networks/palm_detection_lite.tflite
	palmFile []byte
)

// Picture is a frame, measured in its own heights.
type Picture interface {
	Aspect() float32
	// Crop fills a square tensor with a region, as RGB from 0 to 1.
	Crop(region body.Region, side int, tensor []float32) error
}

// Nets are the networks. They serve one goroutine at a time.
type Nets struct {
	detector, pose, recrop, hand *lite.Net
	palms                        *lite.Net // loaded for the first photo
}

// Load prepares the networks, without the outputs that Bayan does not read: the pose's
// silhouette and heat map are half of its cost.
func Load() (*Nets, error) {
	n := new(Nets)
	for _, net := range []struct {
		name    string
		into    **lite.Net
		file    []byte
		outputs int
	}{
		{"person detector", &n.detector, detectorFile, 2},
		{"pose network", &n.pose, poseFile, 2},
		{"hand finder", &n.recrop, recropFile, 1},
		{"hand network", &n.hand, handFile, 3},
	} {
		var err error
		if *net.into, err = lite.Load(graph.Prune(net.file, net.outputs)); err != nil {
			n.Close()
			return nil, fmt.Errorf("%s: %w", net.name, err)
		}
	}
	return n, nil
}

// Close frees the networks.
func (n *Nets) Close() {
	for _, net := range []*lite.Net{n.detector, n.pose, n.recrop, n.hand, n.palms} {
		if net != nil {
			net.Close()
		}
	}
}

func run(net *lite.Net, picture Picture, region body.Region) error {
	if err := picture.Crop(region, net.Shape[1], net.Input); err != nil {
		return err
	}
	return net.Run()
}

// place maps a network's output, in pixels of its input, into the picture.
func place(net *lite.Net, region body.Region, x, y, z float32) body.Point {
	return region.Place(body.Point{X: x, Y: y, Z: z}.Scale(1 / float32(net.Shape[1])))
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }
