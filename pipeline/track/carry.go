package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// poseAge is the seconds for which a pose serves while the signer moves, and stillAge while they do not.
	poseAge, stillAge = 0.35, 1.0
	// stirred is the change at a resting hand's door that calls for the pose.
	stirred = 0.1
	// swing is how far, in shoulder widths, a hand may take its arm before the pose is asked.
	swing = 0.6
)

// poseHolds reports whether the last pose still serves: the shoulders and the head move little,
// and an arm follows its hand.
func (t *Tracker) poseHolds(picture vision.Picture, time float64, hands *[2]vision.Hand) bool {
	age := time - t.person.seen
	if !t.last.Present() || !t.person.settled || age >= stillAge || age >= poseAge && t.person.view.change(picture) > still/2 {
		return false
	}
	for _, s := range body.Sides {
		switch a, hand := &t.arms[s], &hands[s]; {
		case t.last.Hands[s].Found():
			if hand.Score < found || hand.Points[body.HandWrist].Distance(a.posed) > swing*t.person.width {
				return false
			}
		case !low(&t.last, t.last.Pose[body.Wrist+s]):
			if a.view.change(picture) > still {
				return false
			}
		case age >= moment && a.view.change(picture) > stirred:
			return false
		}
	}
	return !coincide(hands) && !t.head.turning(picture, time)
}

// carryPose moves the last pose's arms with the hands.
func (t *Tracker) carryPose(b *body.Body, hands *[2]vision.Hand) {
	b.Pose, b.Visibility = t.last.Pose, t.last.Visibility
	for _, s := range body.Sides {
		if hands[s].Score < found {
			continue
		}
		step := hands[s].Points[body.HandWrist].Sub(t.last.Hands[s][body.HandWrist]).Flat()
		b.Pose[body.Elbow+s] = b.Pose[body.Elbow+s].Add(step.Scale(0.25))
		for point := body.Wrist + s; point < body.Hip; point += 2 {
			b.Pose[point] = b.Pose[point].Add(step)
		}
	}
}
