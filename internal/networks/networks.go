// Package networks says how set-up turns the landmark networks that it fetches into the ones
// that Bayan runs.
package networks

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"bayan/models/tflite/graph"
)

// Recipe is for one network.
type Recipe struct {
	Name    string
	Outputs int // that are read: the pose's silhouette and heat map are half of its cost
	// The nodes from First up to End are int8. The first few layers stay float32, since they make
	// four fifths of the error, and so do the last, whose answers need more than 256 steps.
	First, End int
}

// The networks that are converted.
var (
	Detector  = Recipe{"pose_detection", 2, 8, 80}
	Pose      = Recipe{"pose_landmark_full", 2, 8, 62}
	Hand      = Recipe{"hand_landmark_full", 3, 6, 56}
	LightHand = Recipe{"hand_landmark_lite", 3, 3, 57}

	All = []Recipe{Detector, Pose, Hand, LightHand}
)

// Ranges holds, by a network's name, the range of its input and then of each node's output.
type Ranges map[string][]graph.Range

//go:embed ranges.json
var calibration []byte

// Float returns the network in a folder without what Bayan does not need.
func (r Recipe) Float(dir string) (*graph.Graph, error) {
	file, err := os.ReadFile(filepath.Join(dir, r.Name+".tflite"))
	if err != nil {
		return nil, err
	}
	g, err := graph.Read(file, r.Outputs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	g.Thin()
	return g, nil
}

// Int8 quantizes what Float returned.
func (r Recipe) Int8(float *graph.Graph) (*graph.Graph, error) {
	var ranges Ranges
	if err := json.Unmarshal(calibration, &ranges); err != nil {
		return nil, err
	}
	if len(ranges[r.Name]) != 1+len(float.Nodes) {
		return nil, fmt.Errorf("the ranges of %s do not fit it: run `make calibration`", r.Name)
	}
	return float.Quantized(ranges[r.Name], r.First, r.End), nil
}
