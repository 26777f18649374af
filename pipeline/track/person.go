package track

import (
	"cmp"
	"slices"

	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// patience is how many seconds the place of somebody who was lost is kept for them, so that
	// the skeleton does not jump to the queue behind.
	patience = 1.0
	// far is the width of shoulders, as a fraction of the picture's shorter side, below which
	// somebody may be waiting behind the visitor rather than standing at the counter.
	far = 0.25
	// glance is how many seconds pass between looks for somebody nearer than a far person.
	glance = 1.0
	// entered is the change in an empty picture that sets the detector going. It also runs
	// every vigil seconds, for a room too dark to show one.
	entered, vigil = 0.01, 10.0
)

// person is whom the tracker follows.
type person struct {
	region       body.Region
	face         body.Point
	width        float32
	settled      bool    // the last pose was found in the region that suits it
	seen, sought float64 // when they were last found, and when the detector last ran
	view         sketch  // of them, or of the picture in which nobody was found
}

func (t *Tracker) findPose(picture vision.Picture, b *body.Body) error {
	p := &t.person
	if t.last.Present() {
		if p.width < far*min(b.Aspect, 1) && b.Time-p.sought >= glance {
			if err := t.detect(picture, b, t.nearer); err != nil || b.Present() {
				return err
			}
		}
		if err := t.follow(picture, b, p.region); err != nil || b.Present() {
			return err
		}
	}
	if (p.width == 0 && p.view.region.Size > 0 || b.Time-p.seen > 2*patience) && b.Time-p.sought < vigil && p.view.change(picture) < entered {
		return nil
	}
	p.view.take(picture, t.Zone.square(b.Aspect), b.Time)
	return t.detect(picture, b, func(other vision.Person) bool {
		return p.width == 0 || b.Time-p.seen > patience || other.Face.Distance(p.face) < p.width/2 || t.nearer(other)
	})
}

// nearer reports whether this is a newcomer, clearly nearer to the camera.
func (t *Tracker) nearer(other vision.Person) bool {
	p := &t.person
	newcomer := other.Face.Distance(p.face) > p.width/2 && other.Face.Distance(t.company.passed) > p.width/2
	return newcomer && other.Region.Size > 1.25*p.region.Size
}

// people returns everybody in the zone.
func (t *Tracker) people(picture vision.Picture, b *body.Body) ([]vision.Person, error) {
	people, err := t.nets.People(picture, t.Zone.square(b.Aspect))
	return slices.DeleteFunc(people, func(p vision.Person) bool { return !t.Zone.holds(p.Face, b.Aspect) }), err
}

// detect starts to follow the nearest of the people who are wanted, if there is one.
func (t *Tracker) detect(picture vision.Picture, b *body.Body, wanted func(vision.Person) bool) error {
	t.person.sought = b.Time
	people, err := t.people(picture, b)
	if err != nil {
		return err
	}
	defer t.noteCompany(picture, b, people)
	candidates := slices.DeleteFunc(slices.Clone(people), func(p vision.Person) bool { return !wanted(p) })
	if len(candidates) == 0 {
		return nil
	}
	nearest := slices.MaxFunc(candidates, func(a, b vision.Person) int { return cmp.Compare(a.Region.Size, b.Region.Size) })
	err = t.follow(picture, b, nearest.Region)
	// The detector misjudges the size of somebody whose face is covered, and each look mends some of that.
	for looks := 1; looks < 4 && err == nil && b.Present() && !t.person.settled; looks++ {
		err = t.follow(picture, b, t.person.region)
	}
	return err
}

// follow fills in the pose that is in a region, if there is one.
func (t *Tracker) follow(picture vision.Picture, b *body.Body, region body.Region) error {
	pose, err := t.nets.Pose(picture, region)
	if err != nil || pose.Score < found || !t.Zone.holds(pose.Points[body.Nose], b.Aspect) {
		return err
	}
	b.Pose, b.Visibility = pose.Points, pose.Visibility
	p := &t.person
	p.settled = pose.Next.Centre.Distance(region.Centre)+max(pose.Next.Size-region.Size, region.Size-pose.Next.Size) < region.Size/10
	p.region, p.face, p.width, p.seen = pose.Next, b.Pose[body.Nose], b.Width(), b.Time
	p.view.take(picture, body.Region{Centre: b.Centre(), Size: 2.5 * p.width}, b.Time)
	t.head.view.take(picture, body.Region{Centre: p.face, Size: faceSize * p.width}, b.Time)
	return nil
}
