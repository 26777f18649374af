package track

import "bayan/models/body"

// Zone is where the signer's face must be: its left, top, right and bottom, as fractions of the
// upright picture. Nobody else is tracked.
type Zone [4]float32

// Everywhere is the whole picture.
var Everywhere = Zone{0, 0, 1, 1}

// Valid reports whether the zone is a part of the picture.
func (z Zone) Valid() bool {
	return 0 <= z[0] && z[0] < z[2] && z[2] <= 1 && 0 <= z[1] && z[1] < z[3] && z[3] <= 1
}

func (z Zone) holds(face body.Point, aspect float32) bool {
	x, y := min(max(face.X/aspect, 0), 1), min(max(face.Y, 0), 1)
	return x >= z[0] && y >= z[1] && x <= z[2] && y <= z[3]
}

// square is what the detector is shown: the zone, and the picture's full height for the body below a face.
func (z Zone) square(aspect float32) body.Region {
	return body.Region{Centre: body.Point{X: aspect * (z[0] + z[2]) / 2, Y: 0.5}, Size: max(aspect*(z[2]-z[0]), 1)}
}
