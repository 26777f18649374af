package track

import (
	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// reach is how far, in shoulder widths, a hand's wrist may be from the pose's.
	reach = 0.5
	// same is the distance, in hand sizes, within which two answers are one hand.
	same = 0.35
	// pressed is how near, in shoulder widths, both arms must end to one hand for it to be two
	// hands pressed together.
	pressed = 0.2
)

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
	case !coincide(hands):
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

// coincide reports whether two answers are of one hand.
func coincide(hands *[2]vision.Hand) bool {
	left, right := &hands[body.Left].Points, &hands[body.Right].Points
	return left.Found() && right.Found() && left.Distance(right) <= same*left.Size()
}
