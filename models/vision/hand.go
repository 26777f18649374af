package vision

import (
	"cmp"
	"time"

	"bayan/models/body"
	"bayan/models/tflite"
)

// Hand is the hand network's answer.
type Hand struct {
	Score  float32    // that a hand is there
	Looks  [2]float32 // that it is a left and a right hand, by its appearance alone
	Points body.Hand
}

// Hand finds the landmarks of the hand in a region.
func (n *Nets) Hand(picture Picture, region body.Region) (Hand, error) {
	defer n.Usage[Handling].since(time.Now())
	return findHand(n.hand, picture, region)
}

// Hands does so for two regions: both at once, where there is a twin.
func (n *Nets) Hands(picture Picture, regions [2]body.Region) (hands [2]Hand, err error) {
	var other error
	if n.twin == nil {
		hands[0], err = n.Hand(picture, regions[0])
		hands[1], other = n.Hand(picture, regions[1])
	} else {
		n.twin.start(picture, regions[1])
		hands[0], err = n.Hand(picture, regions[0])
		began := time.Now()
		hands[1], other = n.twin.wait()
		n.Usage[Handling].Time += time.Since(began)
	}
	return hands, cmp.Or(err, other)
}

func findHand(net *tflite.Net, picture Picture, region body.Region) (Hand, error) {
	if err := run(net, picture, region); err != nil {
		return Hand{}, err
	}
	const depthScale = 0.4 // the network shrinks depth by this much
	out, right := net.Outputs[0], net.Outputs[2][0]
	hand := Hand{Score: net.Outputs[1][0], Looks: [2]float32{1 - right, right}}
	for i := range hand.Points {
		hand.Points[i] = place(net, region, out[3*i], out[3*i+1], out[3*i+2]/depthScale)
	}
	return hand, nil
}

// FindHand returns the region of a hand that only the pose has seen. The pose's three points
// give a loose region, which a small network tightens.
func (n *Nets) FindHand(picture Picture, b *body.Body, side body.Side) (body.Region, error) {
	defer n.Usage[Seeking].since(time.Now())
	wrist, knuckles := b.Pose[body.Wrist+side], b.Pose[body.Index+side].Toward(b.Pose[body.Pinky+side], 1.0/3)
	loose := handRegion(knuckles, knuckles.Sub(wrist).Bearing(), 2*wrist.Distance(knuckles), 2.7)
	if err := run(n.recrop, picture, loose); err != nil {
		return body.Region{}, err
	}
	out := n.recrop.Outputs[0]
	centre, foot := place(n.recrop, loose, out[0], out[1], 0), place(n.recrop, loose, out[2], out[3], 0)
	return handRegion(centre, centre.Sub(foot).Bearing(), 2*centre.Distance(foot), 1), nil
}

// Around returns the region in which to look for a hand again. The finger tips are left out of
// it, so that it does not pulse as they open and close.
func Around(h *body.Hand) body.Region {
	knuckles := h[body.IndexKnuckle].Toward(h[body.RingKnuckle], 0.5).Toward(h[body.MiddleKnuckle], 0.5)
	angle := knuckles.Sub(h[body.HandWrist]).Bearing()
	low := h[body.HandWrist].Turn(-angle)
	high := low
	for _, i := range []int{1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18} {
		p := h[i].Turn(-angle)
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	region := handRegion(low.Toward(high, 0.5).Turn(angle), angle, high.Y-low.Y, 2)
	region.Size = max(region.Size, 2*(high.X-low.X))
	return region
}

// handRegion moves a box a tenth of its size toward the fingers, and then enlarges it.
func handRegion(centre body.Point, angle, size, scale float32) body.Region {
	return body.Region{Centre: centre.Flat().Add(body.Point{Y: -0.1 * size}.Turn(angle)), Size: size * scale, Angle: angle}
}
