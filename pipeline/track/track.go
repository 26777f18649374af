// Package track follows one signer's pose and hands from frame to frame.
package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

// Revision changes whenever the tracker's answers do, so that cached landmarks are not reused.
const Revision = 4

const (
	// Rate is the frames a second that recognition needs. Half as many again gain under a point.
	Rate = 10
	// found is the score from which a network's answer is believed.
	found = 0.5
	// idleRate is the frames a second that are looked at while nobody is there.
	idleRate = 5
)

// Scope says how much to track.
type Scope bool

// What recognition needs, or every frame with its resting hands.
const (
	Needed Scope = false
	All    Scope = true
)

// Tracker looks for each part of the body where it last was, and runs a detector only for a part
// that it has lost. It asks no network about a part of the picture that has not changed. It serves
// one source of frames.
type Tracker struct {
	Pace
	Rate float64 // frames a second, while somebody is there
	Zone Zone
	// Person counts the people who have been followed. It goes up when in doubt, and Unlike says
	// whether the last was seen to differ from the one before.
	Person int
	Unlike bool

	nets    *vision.Nets
	scope   Scope
	person  person
	company company
	head    head
	clothes clothes
	present float64 // when somebody last was
	arms    [2]arm
	last    body.Body
}

// New returns a tracker that has seen nobody yet.
func New(nets *vision.Nets, scope Scope) *Tracker {
	return &Tracker{Rate: Rate, Zone: Everywhere, nets: nets, scope: scope}
}

// Track finds the signer in the next frame, whose time is in seconds.
func (t *Tracker) Track(picture vision.Picture, time float64) (body.Body, error) {
	b := body.Body{Time: time, Aspect: picture.Aspect()}
	turned, err := t.watchCompany(picture, &b)
	if err != nil {
		return b, err
	}
	hands, err := t.followHands(picture, time)
	if err != nil {
		return b, err
	}
	if t.poseHolds(picture, time, &hands) {
		t.carryPose(&b, &hands)
	} else if err = t.findPerson(picture, &b, turned); err == nil && b.Present() {
		err = t.findHands(picture, &b, &hands)
	}
	t.keepHands(&b, &hands)
	t.noteGestures(&b)
	if t.last = b; b.Present() {
		t.present = time
	}
	if t.scope == Needed && time-t.person.seen > patience {
		t.set(idleRate)
	} else if t.scope == Needed {
		t.set(t.Rate)
	}
	return b, err
}

// Forget drops the signer, so that they are sought afresh.
func (t *Tracker) Forget() {
	t.person, t.head, t.arms, t.last = person{}, head{}, [2]arm{}, body.Body{}
	t.company = company{}
}
