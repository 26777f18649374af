package track

import "bayan/models/vision"

const (
	// faceSize is that of the middle of a face, in shoulder widths.
	faceSize = 0.36
	// turnTime is the seconds for which the pose is asked in every frame once the head has turned.
	// A shake pauses at each side, and that must not be missed.
	turnTime = 0.25
)

// head watches the face between poses. A shake of the head may negate a sign, and is too quick for a
// pose in every third frame.
type head struct {
	view   sketch
	turned float64 // when the face was last seen to slide
}

// turning reports whether the face has lately moved to one side.
func (h *head) turning(picture vision.Picture, time float64) bool {
	if h.view.slid(picture) {
		h.turned = time
	}
	return h.turned > 0 && time-h.turned < turnTime
}
