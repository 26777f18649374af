package track

import (
	"slices"

	"bayan/models/body"
	"bayan/models/vision"
)

// Between two poses, no one person moves by more than leap shoulder widths, or changes in size by
// more than growth.
const leap, growth = 0.8, 1.4

// findPerson finds the pose, and counts a new person if it may not be the last one's or their companion's.
func (t *Tracker) findPerson(picture vision.Picture, b *body.Body, turned bool) error {
	if turned {
		return t.takeUp(picture, b)
	}
	p := &t.person
	face, width, settled := p.face, p.width, p.settled
	if err := t.findPose(picture, b); err != nil || !b.Present() {
		return err
	}
	t.clothes.look(picture, b)
	jumped := p.face.Distance(face) > leap*max(width, p.width) || settled && max(width/p.width, p.width/width) > growth
	rests := low(b, b.Pose[body.Wrist+body.Left]) && low(b, b.Pose[body.Wrist+body.Right])
	unlike := jumped || settled && t.clothes.changed(rests)
	other := width == 0 || unlike || b.Time-t.present > patience
	if other {
		t.Person, t.Unlike = t.Person+1, unlike
		t.company.claimed, t.company.passed = false, body.Point{}
	}
	if other || !settled || rests {
		t.clothes.learn()
	}
	return nil
}

// takeUp finds the pose of the companion to whom the tracker has just turned.
func (t *Tracker) takeUp(picture vision.Picture, b *body.Body) error {
	if err := t.follow(picture, b, t.person.region); err != nil || !b.Present() {
		return err
	}
	t.clothes.look(picture, b)
	t.clothes.learn()
	return nil
}

const clothesSide = 12

// clothes is the main colour of a person's chest. It is learnt again at each rest, to follow the light.
type clothes struct {
	samples [3 * clothesSide * clothesSide]float32
	colour  [3]float32
	usual   int // how many samples had it
}

func (c *clothes) look(picture vision.Picture, b *body.Body) {
	picture.Crop(body.Region{Centre: b.Centre().Add(body.Point{Y: 0.4 * b.Width()}), Size: 0.9 * b.Width()}, clothesSide, c.samples[:])
}

func (c *clothes) learn() {
	for channel := range c.colour {
		var levels [clothesSide * clothesSide]float32
		for i := range levels {
			levels[i] = c.samples[3*i+channel]
		}
		slices.Sort(levels[:])
		c.colour[channel] = levels[len(levels)/2]
	}
	if c.usual = c.count(); c.usual < clothesSide*clothesSide/6 { // a pattern has no main colour
		c.usual = 0
	}
}

// changed allows for raised hands, which can hide four fifths of the chest.
func (c *clothes) changed(rests bool) bool {
	return 10*c.count() < c.usual || rests && 5*c.count() < 2*c.usual
}

func (c *clothes) count() (n int) {
	for i := 0; i < len(c.samples); i += 3 {
		if !differ(c.samples[i:], c.colour[:]) {
			n++
		}
	}
	return n
}
