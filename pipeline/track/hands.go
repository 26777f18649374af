package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// visible is the pose's belief in a wrist below which no hand is sought there.
	visible = 0.1
	// glimpsed is the score from which a doubtful hand is worth a second look.
	glimpsed = 0.1
	// resting is the depth below the shoulders, in their widths, from which a hand has no say in a sign.
	resting = 1.05
)

// A hand's landmarks stand while its region has changed by less than still, for handAge seconds
// at most. For a moment they also stand a change of slight.
const (
	still, handAge = 0.02, 0.35
	slight, moment = 0.4, 0.05
)

// arm is what the tracker keeps of one side.
type arm struct {
	hand  vision.Hand
	view  sketch     // of the hand or, without one, of where it would appear
	posed body.Point // where the hand was when the pose was last found
	drift body.Point // its movement in a second
}

// moved reports whether a hand must be looked at again.
func (a *arm) moved(picture vision.Picture, time float64) bool {
	age, change := time-a.view.time, a.view.change(picture)
	return age >= handAge || change > slight || change > still && age >= moment
}

// followHands finds the hands that the last frame had.
func (t *Tracker) followHands(picture vision.Picture, time float64) (hands [2]vision.Hand, err error) {
	var regions [2]body.Region
	var moved [2]bool
	for s := range hands {
		if a := &t.arms[s]; t.last.Hands[s].Found() {
			hands[s], regions[s], moved[s] = a.hand, vision.Around(&a.hand.Points), a.moved(picture, time)
			// A hand turns about as often as it goes on, so half its last speed is the best guess.
			regions[s].Centre = regions[s].Centre.Add(a.drift.Scale(float32(min(time-t.last.Time, 0.15) / 2)))
		}
	}
	both := moved[body.Left] && moved[body.Right]
	if both {
		hands, err = t.nets.Hands(picture, regions)
	}
	for _, s := range body.Sides {
		if moved[s] && !both && err == nil {
			hands[s], err = t.nets.Hand(picture, regions[s])
		}
		if moved[s] && err == nil {
			err = t.confirm(picture, time, s, &hands[s])
		}
	}
	return hands, err
}

// confirm takes a second look at a doubtful hand, and notes how one that is found looks.
func (t *Tracker) confirm(picture vision.Picture, time float64, s body.Side, hand *vision.Hand) (err error) {
	if hand.Score >= glimpsed && hand.Score < found {
		*hand, err = t.nets.Hand(picture, vision.Around(&hand.Points))
	}
	if hand.Score < found {
		*hand = vision.Hand{}
	} else {
		t.arms[s].view.take(picture, vision.Around(&hand.Points), time)
	}
	return err
}

// findHands holds the hands up against a new pose, and seeks a missing one at the end of its arm.
func (t *Tracker) findHands(picture vision.Picture, b *body.Body, hands *[2]vision.Hand) error {
	drop := func(s body.Side) {
		if astray(b, s, &hands[s]) > reach || t.ignores(b, s) && low(b, hands[s].Points[body.HandWrist]) {
			hands[s] = vision.Hand{}
		}
	}
	drop(body.Left)
	drop(body.Right)
	separate(b, hands, 0)
	for _, s := range body.Sides {
		if hands[s].Score >= found || b.Visibility[body.Wrist+s] < visible || t.ignores(b, s) {
			continue
		}
		region, err := t.nets.FindHand(picture, b, s)
		if err == nil {
			hands[s], err = t.nets.Hand(picture, region)
		}
		if err == nil {
			err = t.confirm(picture, b.Time, s, &hands[s])
		}
		if err != nil {
			return err
		}
		drop(s)
	}
	before := *hands
	separate(b, hands, pressed)
	for _, s := range body.Sides {
		if t.arms[s].posed = hands[s].Points[body.HandWrist]; hands[s].Score < found {
			t.arms[s].view.take(picture, t.door(b, s), b.Time)
		} else if hands[s] != before[s] { // they were swapped
			t.arms[s].view.take(picture, vision.Around(&hands[s].Points), b.Time)
		}
	}
	return nil
}

// door is where a missing hand will show: at its wrist, or where that comes into the picture or
// up from rest.
func (t *Tracker) door(b *body.Body, s body.Side) body.Region {
	wrist, width := b.Pose[body.Wrist+s], b.Width()
	wrist.X, wrist.Y = min(max(wrist.X, 0), b.Aspect), min(wrist.Y, 1-width/4)
	if t.scope == Needed {
		wrist.Y = min(wrist.Y, b.Centre().Y+0.9*width)
	}
	return body.Region{Centre: wrist, Size: 0.8 * width}
}

func low(b *body.Body, wrist body.Point) bool { return wrist.Y > b.Centre().Y+resting*b.Width() }

// ignores reports whether an arm is too low for its hand to be worth a network.
func (t *Tracker) ignores(b *body.Body, s body.Side) bool {
	return t.scope == Needed && low(b, b.Pose[body.Wrist+s])
}

// keepHands gives the body its hands, and remembers them for the next frame.
func (t *Tracker) keepHands(b *body.Body, hands *[2]vision.Hand) {
	for s := range hands {
		a := &t.arms[s]
		if a.hand, a.drift = hands[s], (body.Point{}); b.Present() {
			b.Hands[s] = hands[s].Points
		}
		if b.Hands[s].Found() && t.last.Hands[s].Found() && b.Time > t.last.Time {
			a.drift = b.Hands[s][body.MiddleKnuckle].Sub(t.last.Hands[s][body.MiddleKnuckle]).Scale(float32(1 / (b.Time - t.last.Time)))
		}
	}
}
