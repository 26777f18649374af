package vision

import (
	"slices"
	"time"

	"bayan/models/body"
)

// Person is somebody whom the detector found.
type Person struct {
	Face   body.Point
	Region body.Region // where to look for their pose; a nearer person's is larger
}

// The person detector boxes a face, and points to the hips and to a place beyond the head.
var personDetector = detector{anchors: slices.Concat(grid(28, 2), grid(14, 2), grid(7, 6)), stride: 12, points: [2]int{0, 1}, centred: true}

// People finds everybody in a region.
func (n *Nets) People(picture Picture, region body.Region) (people []Person, err error) {
	defer n.Usage[Detecting].since(time.Now())
	sightings, err := personDetector.detect(n.detector, picture, region)
	for _, s := range sightings {
		people = append(people, Person{s.centre, bodyRegion(s.points[0], s.points[1])})
	}
	return people, err
}
