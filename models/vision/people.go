package vision

import (
	"cmp"
	"slices"

	"bayan/models/body"
)

// Person is somebody whom the detector found.
type Person struct {
	Face   body.Point
	Region body.Region // where to look for their pose; a nearer person's is larger
}

// sighting is one anchor's answer. Several anchors see each person.
type sighting struct {
	score              float32
	face, hips, beyond body.Point
	size               float32
}

// anchors are the points, in fractions of the input, that the detector's answers are relative to.
var anchors = func() (points []body.Point) {
	for _, grid := range []struct{ cells, each int }{{28, 2}, {14, 2}, {7, 6}} {
		for cell := range grid.cells * grid.cells {
			p := body.Point{X: float32(cell%grid.cells) + 0.5, Y: float32(cell/grid.cells) + 0.5}
			points = append(points, slices.Repeat([]body.Point{p.Scale(1 / float32(grid.cells))}, grid.each)...)
		}
	}
	return points
}()

// People finds everybody in the picture.
func (n *Nets) People(picture Picture) ([]Person, error) {
	net, aspect := n.detector, picture.Aspect()
	whole := body.Region{Centre: body.Point{X: aspect / 2, Y: 0.5}, Size: max(aspect, 1)}
	if err := picture.Crop(whole, net.Shape[1], net.Input); err != nil {
		return nil, err
	}
	for i, v := range net.Input {
		net.Input[i] = 2*v - 1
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
		v := net.Outputs[0][12*i:] // the face's box, then four key points
		at := func(k int) body.Point {
			return whole.Place(anchors[i].Add(body.Point{X: v[k] / side, Y: v[k+1] / side}))
		}
		sightings = append(sightings, sighting{sigmoid(logit), at(0), at(4), at(6), v[2] / side * whole.Size})
	}
	return merge(sightings), nil
}

// merge averages the sightings of each face, by their scores.
func merge(sightings []sighting) (people []Person) {
	slices.SortFunc(sightings, func(a, b sighting) int { return cmp.Compare(b.score, a.score) })
	for len(sightings) > 0 {
		best, mean := sightings[0], sightings[0]
		sightings = slices.DeleteFunc(sightings[1:], func(s sighting) bool {
			if s.face.Distance(best.face) > best.size/2 {
				return false
			}
			mean.score += s.score
			share := s.score / mean.score
			mean.hips, mean.beyond = mean.hips.Toward(s.hips, share), mean.beyond.Toward(s.beyond, share)
			return true
		})
		people = append(people, Person{best.face, bodyRegion(mean.hips, mean.beyond)})
	}
	return people
}
