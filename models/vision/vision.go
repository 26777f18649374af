// Package vision runs MediaPipe's pose and hand networks on regions of a picture.
// It keeps no memory of earlier frames: package track does that.
package vision

import (
	"fmt"
	"math"

	"bayan/models/body"
	"bayan/models/tflite"
)

// Picture is a frame, measured in its own heights.
type Picture interface {
	Aspect() float32
	// Crop fills a square tensor with a region, as RGB from 0 to 1.
	Crop(region body.Region, side int, tensor []float32)
}

// Options choose among the networks. The zero value suits a file.
type Options struct {
	Precision Precision
	Light     bool // the smaller hand network, for a board that cannot keep up
	Parallel  bool // a second hand network, on a core of its own
}

// Nets are the networks. They serve one goroutine at a time.
type Nets struct {
	Options
	// Usage is by stage. Two hands that are found at once count as one run.
	Usage Usages

	detector, pose, recrop, hand *tflite.Net
	palms                        *tflite.Net // loaded for the first photo
	twin                         *twin
}

// Load prepares the networks.
func Load(options Options) (*Nets, error) {
	n := &Nets{Options: options}
	var err error
	if n.detector, err = load(detectorFile); err == nil {
		n.recrop, err = load(recropFile)
	}
	if err == nil {
		n.pose, err = load(poseFiles.in(options.Precision))
	}
	if err == nil {
		err = n.SetLight(options.Light)
	}
	if err != nil {
		n.Close()
		return nil, fmt.Errorf("landmark networks: %w", err)
	}
	return n, nil
}

// SetLight changes between the full hand network and the light one.
func (n *Nets) SetLight(light bool) (err error) {
	if n.hand != nil && light == n.Light {
		return nil
	}
	n.hand.Close()
	n.twin.close()
	n.Light, n.twin = light, nil
	file := n.handFiles().in(n.Precision)
	if n.hand, err = load(file); err == nil && n.Parallel {
		n.twin, err = newTwin(file)
	}
	return err
}

func (n *Nets) handFiles() *files {
	if n.Light {
		return &lightHandFiles
	}
	return &handFiles
}

// String says what runs.
func (n *Nets) String() string {
	hands := n.handFiles().choose(n.Precision).String() + " hands"
	if n.Light {
		hands = "light " + hands
	}
	if n.Parallel {
		hands += " on two cores"
	}
	return fmt.Sprintf("%s pose and %s, on TFLite %s with XNNPACK", poseFiles.choose(n.Precision), hands, tflite.Version())
}

// Close frees the networks.
func (n *Nets) Close() {
	for _, net := range []*tflite.Net{n.detector, n.pose, n.recrop, n.hand, n.palms} {
		net.Close()
	}
	n.twin.close()
}

func run(net *tflite.Net, picture Picture, region body.Region) error {
	picture.Crop(region, net.Shape[1], net.Input)
	return net.Run()
}

// place maps a network's output, in pixels of its input, into the picture.
func place(net *tflite.Net, region body.Region, x, y, z float32) body.Point {
	return region.Place(body.Point{X: x, Y: y, Z: z}.Scale(1 / float32(net.Shape[1])))
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }
