package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// visible is the pose's belief in a wrist below which no hand is sought there.
	visible = 0.1
	// reach is how far, in shoulder widths, a hand's wrist may be from the pose's.
	reach = 0.5
	// same is the distance, in hand sizes, within which two answers are one hand.
	same = 0.35
	// pressed is how near, in shoulder widths, both arms must end to one hand for it to be two
	// hands pressed together.
	pressed = 0.2
	// glimpsed is the score from which a doubtful hand is worth a second look.
	glimpsed = 0.1
)

func (t *Tracker) findHands(picture vision.Picture, b *body.Body) error {
	var hands [2]vision.Hand
	var err error
	for _, s := range body.Sides {
		if last := &t.last.Hands[s]; last.Found() {
			if hands[s], err = t.look(picture, b, s, vision.Around(last)); err != nil {
				return err
			}
		}
	}
	separate(b, &hands, 0)
	for _, s := range body.Sides {
		if hands[s].Score >= found || b.Visibility[body.Wrist+s] < visible {
			continue
		}
		region, err := t.nets.FindHand(picture, b, s)
		if err == nil {
			hands[s], err = t.look(picture, b, s, region)
		}
		if err != nil {
			return err
		}
	}
	separate(b, &hands, pressed)
	b.Hands = [2]body.Hand{hands[body.Left].Points, hands[body.Right].Points}
	return nil
}

// look returns the hand in a region, or nothing if it cannot be on the end of this arm.
func (t *Tracker) look(picture vision.Picture, b *body.Body, s body.Side, region body.Region) (vision.Hand, error) {
	hand, err := t.nets.Hand(picture, region)
	if err == nil && hand.Score >= glimpsed && hand.Score < found {
		hand, err = t.nets.Hand(picture, vision.Around(&hand.Points))
	}
	if err != nil || hand.Score < found || astray(b, s, &hand) > reach {
		return vision.Hand{}, err
	}
	return hand, nil
}

// astray is the distance from a hand to the end of one arm, in shoulder widths.
func astray(b *body.Body, s body.Side, hand *vision.Hand) float32 {
	return hand.Points[body.HandWrist].Distance(b.Pose[body.Wrist+s]) / b.Width()
}

// separate keeps touching and crossed hands on their own sides. Both regions may have caught
// the same hand, or each the other's: the arms and the hands' looks decide.
func separate(b *body.Body, hands *[2]vision.Hand, pressed float32) {
	left, right := &hands[body.Left], &hands[body.Right]
	if left.Score < found || right.Score < found {
		return
	}
	const looks = 0.25 // shoulder widths that the look of the wrong side counts for
	misfit := func(s body.Side, hand *vision.Hand) float32 { return astray(b, s, hand) + looks*hand.Looks[s.Other()] }
	switch {
	case left.Points.Distance(&right.Points) > same*left.Points.Size():
		if misfit(body.Left, right)+misfit(body.Right, left)+looks < misfit(body.Left, left)+misfit(body.Right, right) {
			*left, *right = *right, *left
		}
	case max(astray(b, body.Left, left), astray(b, body.Right, right)) < pressed:
	case misfit(body.Left, left) < misfit(body.Right, right):
		*right = vision.Hand{}
	default:
		*left = vision.Hand{}
	}
}
