package track

import (
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// Photo passes on the body in a photo, and closes it. A close-up shows too little of the arms
// for the pose to lead to the hands, so these are also sought by themselves.
func Photo(nets *vision.Nets, photo video.Reader, each func(body.Body)) error {
	defer photo.Close()
	frame := video.NewFrame()
	defer frame.Close()
	if err := photo.Read(frame); err != nil {
		return err
	}
	b, err := New(nets, All).Track(frame, 0)
	if err != nil {
		return err
	}
	regions, err := nets.Palms(frame)
	if err != nil {
		return err
	}
	var taken [2]bool
	for _, region := range regions {
		hand, err := nets.Hand(frame, region)
		if err == nil { // a video's next frame would get a better crop, and so does this
			hand, err = nets.Hand(frame, vision.Around(&hand.Points))
		}
		if err != nil {
			return err
		}
		if side := sideOf(&b, &hand); hand.Score >= found && !taken[side] {
			b.Hands[side], taken[side] = hand.Points, true
		}
	}
	each(b)
	return nil
}

// sideOf is the side on which the pose found this same hand, or else the one that it looks like.
func sideOf(b *body.Body, hand *vision.Hand) body.Side {
	for _, s := range body.Sides {
		if b.Hands[s].Found() && b.Hands[s].Distance(&hand.Points) < hand.Points.Size() {
			return s
		}
	}
	if hand.Looks[body.Left] > hand.Looks[body.Right] {
		return body.Left
	}
	return body.Right
}
