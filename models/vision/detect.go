package vision

import (
	"cmp"
	"slices"

	"bayan/models/body"
	"bayan/models/tflite"
)

// detector is how one of the two detection networks lays out its answers.
type detector struct {
	anchors []body.Point // in fractions of the input; each answer is relative to one
	stride  int          // values in an answer: a box, and then key points
	points  [2]int       // the key points that are read
	centred bool         // its input runs from -1 to 1, not from 0
}

// grid returns the anchors of a square of cells.
func grid(cells, each int) (points []body.Point) {
	for cell := range cells * cells {
		p := body.Point{X: float32(cell%cells) + 0.5, Y: float32(cell/cells) + 0.5}
		points = append(points, slices.Repeat([]body.Point{p.Scale(1 / float32(cells))}, each)...)
	}
	return points
}

// sighting is a box and two key points.
type sighting struct {
	score, size float32
	centre      body.Point
	points      [2]body.Point
}

// detect returns what a network finds in a region, the likeliest first.
func (d *detector) detect(net *tflite.Net, picture Picture, region body.Region) ([]sighting, error) {
	picture.Crop(region, net.Shape[1], net.Input)
	if d.centred {
		for i, v := range net.Input {
			net.Input[i] = 2*v - 1
		}
	}
	if err := net.Run(); err != nil {
		return nil, err
	}
	var sightings []sighting
	side := float32(net.Shape[1])
	for i, logit := range net.Outputs[1] {
		if logit <= 0 {
			continue
		}
		v := net.Outputs[0][d.stride*i:]
		at := func(k int) body.Point {
			return region.Place(d.anchors[i].Add(body.Point{X: v[k] / side, Y: v[k+1] / side}))
		}
		points := [2]body.Point{at(4 + 2*d.points[0]), at(4 + 2*d.points[1])}
		sightings = append(sightings, sighting{sigmoid(logit), v[2] / side * region.Size, at(0), points})
	}
	return merge(sightings), nil
}

// merge averages, by their scores, the sightings that several anchors have of one thing.
func merge(sightings []sighting) (merged []sighting) {
	slices.SortFunc(sightings, func(a, b sighting) int { return cmp.Compare(b.score, a.score) })
	for len(sightings) > 0 {
		mean := sightings[0]
		sightings = slices.DeleteFunc(sightings[1:], func(s sighting) bool {
			if s.centre.Distance(mean.centre) > mean.size/2 {
				return false
			}
			mean.score += s.score
			for i, p := range s.points {
				mean.points[i] = mean.points[i].Toward(p, s.score/mean.score)
			}
			return true
		})
		merged = append(merged, mean)
	}
	return merged
}

// Whole is the square that holds a picture.
func Whole(picture Picture) body.Region {
	return body.Region{Centre: body.Point{X: picture.Aspect() / 2, Y: 0.5}, Size: max(picture.Aspect(), 1)}
}
