package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

const (
	sketchSide = 32
	// contrast is the change of a sample's colours, summed, that a camera's noise does not make.
	contrast = 0.2
)

// sketch is a few samples of a region, kept from when a network last looked there. Comparing them
// with the picture costs a three-hundredth of asking the network again.
type sketch struct {
	region      body.Region
	time        float64
	then, later [3 * sketchSide * sketchSide]float32
}

func (s *sketch) take(picture vision.Picture, region body.Region, time float64) {
	s.region, s.time = region, time
	picture.Crop(region, sketchSide, s.then[:])
}

// change is the fraction of the region that looks different now.
func (s *sketch) change(picture vision.Picture) float64 {
	picture.Crop(s.region, sketchSide, s.later[:])
	changed := 0
	for i := 0; i < len(s.then); i += 3 {
		if differ(s.later[i:], s.then[i:]) {
			changed++
		}
	}
	return float64(changed) / (sketchSide * sketchSide)
}

// differ compares the colours that two lists begin with.
func differ(a, b []float32) bool {
	var sum float32
	for i := range 3 {
		sum += max(a[i]-b[i], b[i]-a[i])
	}
	return sum > contrast
}

// slid reports whether the region now looks as it did, but moved to the left or the right. A hand
// that passes before it changes it without moving it.
func (s *sketch) slid(picture vision.Picture) bool {
	const (
		least, most = 2, 8 // samples
		better      = 0.85 // of the difference with no shift
	)
	picture.Crop(s.region, sketchSide, s.later[:])
	difference := func(shift int) (sum float32) {
		for row := range sketchSide {
			start := 3 * (row*sketchSide + most/2)
			then, later := s.then[start-3*shift/2:], s.later[start+3*shift/2:]
			for i := range 3 * (sketchSide - most) {
				sum += max(later[i]-then[i], then[i]-later[i])
			}
		}
		return sum
	}
	unmoved := difference(0)
	for shift := least; shift <= most; shift += 2 {
		if min(difference(shift), difference(-shift)) < better*unmoved {
			return true
		}
	}
	return false
}
