package vision

import (
	"slices"

	"bayan/models/body"
)

// The palm detector boxes a palm, and points to the wrist and the middle knuckle.
var palmDetector = detector{anchors: slices.Concat(grid(24, 2), grid(12, 6)), stride: 18, points: [2]int{0, 2}}

// Palms returns the regions of the hands in a picture, which need not show their owner.
func (n *Nets) Palms(picture Picture) (regions []body.Region, err error) {
	if n.palms == nil {
		if n.palms, err = load(palmFile); err != nil {
			return nil, err
		}
	}
	// A hand that fills the picture is larger than any that the detector knows, so it also looks from afar.
	for _, distance := range []float32{1, 2} {
		region := Whole(picture)
		region.Size *= distance
		sightings, err := palmDetector.detect(n.palms, picture, region)
		for _, s := range sightings {
			angle := s.points[1].Sub(s.points[0]).Bearing()
			regions = append(regions, body.Region{Centre: s.centre.Add(body.Point{Y: -s.size / 2}.Turn(angle)), Size: 2.6 * s.size, Angle: angle})
		}
		if err != nil || regions != nil {
			return regions, err
		}
	}
	return nil, nil
}
