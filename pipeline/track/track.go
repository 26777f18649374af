// Package track follows one signer's pose and hands from frame to frame.
package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

// Revision changes whenever the tracker's answers do, so that cached landmarks are not reused.
const Revision = 1

// found is the score from which a network's answer is believed.
const found = 0.5

// Tracker looks for each part of the body where it last was, and runs a detector only for a
// part that it has lost. It serves one source of frames.
type Tracker struct {
	nets   *vision.Nets
	person person
	last   body.Body
	next   float64 // when a frame is next due
}

// New returns a tracker that has seen nobody yet.
func New(nets *vision.Nets) *Tracker { return &Tracker{nets: nets} }

// Due reports whether recognition has a use for a frame at this time: it needs no more than
// body.Rate of them a second.
func (t *Tracker) Due(time float64) bool { return time >= t.next-0.25/body.Rate }

// Track finds the signer in the next frame, whose time is in seconds.
func (t *Tracker) Track(picture vision.Picture, time float64) (body.Body, error) {
	b := body.Body{Time: time, Aspect: picture.Aspect()}
	t.next = max(t.next, time-0.5/body.Rate) + 1.0/body.Rate
	if err := t.findPose(picture, &b); err != nil {
		return b, err
	}
	if b.Present() {
		if err := t.findHands(picture, &b); err != nil {
			return b, err
		}
	}
	t.last = b
	return b, nil
}
