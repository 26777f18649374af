// Command calibrate measures the ranges of the float networks' activations, on one frame
// of each video and on photos. `make calibration` runs it.
//
// Usage: calibrate FETCHED RANGES FILE...
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"

	"bayan/internal/networks"
	"bayan/models/body"
	"bayan/models/tflite"
	"bayan/models/tflite/graph"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

func main() {
	nets := must(vision.Load(vision.Options{Precision: vision.Float}))
	defer nets.Close()
	inputs := map[networks.Recipe][][]float32{}
	for _, path := range os.Args[3:] {
		gather(nets, path, inputs)
	}
	inputs[networks.LightHand] = inputs[networks.Hand]
	ranges := networks.Ranges{}
	for _, r := range networks.All {
		log.Printf("%s: %d pictures", r.Name, len(inputs[r]))
		ranges[r.Name] = measure(must(r.Float(os.Args[1])), inputs[r])
	}
	must(0, os.WriteFile(os.Args[2], append(must(json.Marshal(ranges)), '\n'), 0o644))
}

// witness keeps what was last cut from a frame.
type witness struct {
	*video.Frame
	last []float32
}

func (w *witness) Crop(region body.Region, side int, tensor []float32) {
	w.Frame.Crop(region, side, tensor)
	w.last = slices.Clone(tensor)
}

// gather adds what each network is shown of a file.
func gather(nets *vision.Nets, path string, inputs map[networks.Recipe][][]float32) {
	w := &witness{Frame: video.NewFrame()}
	defer w.Close()
	reader := must(video.Open(path, video.View{}))
	defer reader.Close()
	for time, err := reader.Next(); err == nil && time < 0.6; time, err = reader.Next() {
		must(0, reader.Read(w.Frame))
	}
	keep := func(r networks.Recipe) { inputs[r] = append(inputs[r], w.last) }
	people := must(nets.People(w, vision.Whole(w)))
	for i, v := range w.last {
		w.last[i] = 2*v - 1
	}
	keep(networks.Detector)
	for _, person := range people {
		pose := must(nets.Pose(w, person.Region))
		keep(networks.Pose)
		for _, side := range body.Sides {
			must(nets.Hand(w, must(nets.FindHand(w, &body.Body{Pose: pose.Points}, side))))
			keep(networks.Hand)
		}
	}
}

// measure returns ranges that hold all of nine inputs in ten. Finer steps are worth more than the rest.
func measure(g *graph.Graph, inputs [][]float32) (ranges []graph.Range) {
	g.Outputs = nil
	for _, n := range g.Nodes {
		g.Outputs = append(g.Outputs, n.Outputs[0])
	}
	net := must(tflite.Load(g.Encode()))
	defer net.Close()
	lows, highs := make([][]float32, 1+len(g.Nodes)), make([][]float32, 1+len(g.Nodes))
	for _, input := range inputs {
		copy(net.Input, input)
		must(0, net.Run())
		for i, values := range append([][]float32{input}, net.Outputs...) {
			lows[i], highs[i] = append(lows[i], slices.Min(values)), append(highs[i], slices.Max(values))
		}
	}
	for i := range lows {
		slices.Sort(lows[i])
		slices.Sort(highs[i])
		ranges = append(ranges, graph.Range{lows[i][len(inputs)/10], highs[i][len(inputs)*9/10]})
	}
	return ranges
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
