package track

import (
	"slices"

	"bayan/models/body"
	"bayan/models/vision"
)

const (
	// watched is the size, against the followed person's, from which the detector's rough guess may be of a companion.
	watched = 0.5
	// abreast is the width of shoulders, against theirs, from which a far person stands with them and not in the queue.
	abreast = 0.8
	// turn is how many seconds the hands must have been idle before they give way to a companion's.
	turn = 2.0
	// brisk is the speed, in shoulder widths a second, from which a raised hand is not idle.
	brisk = 0.5
	// gestured is the change in front of a companion that calls for their pose.
	gestured = 0.02
	// lifted is the depth below the shoulders, in their widths, above which a companion's wrist may be signing.
	lifted = 0.9
)

// company is who else stands at the counter, as a visitor's relative does. Nobody knows which of them is the
// visitor until one signs.
type company struct {
	others    []companion
	room      sketch     // of the picture in which they were counted
	busyUntil float64    // when the followed person's turn ends
	passed    body.Point // the face of the one whom the tracker last turned from
	claimed   bool       // The followed person has been understood.
}

type companion struct {
	vision.Person
	view sketch // of their face and chest
}

// Claim keeps to the person who is followed for as long as they stay. It is for one whose sign has been understood.
func (t *Tracker) Claim() { t.company.claimed = true }

// noteCompany keeps those of the detector's people who may stand beside the followed one.
func (t *Tracker) noteCompany(picture vision.Picture, b *body.Body, people []vision.Person) {
	c, p := &t.company, &t.person
	c.room.take(picture, t.Zone.square(b.Aspect), b.Time)
	c.others = c.others[:0]
	for _, other := range people {
		if other.Face.Distance(p.face) > p.width/2 && other.Region.Size > watched*p.region.Size {
			c.add(picture, other, b.Time)
		}
	}
}

func (c *company) add(picture vision.Picture, person vision.Person, time float64) {
	other := companion{Person: person}
	chest := person.Face.Add(person.Region.Centre.Sub(person.Face).Scale(0.4))
	other.view.take(picture, body.Region{Centre: chest, Size: person.Region.Size / 2}, time)
	c.others = append(c.others, other)
}

// watchCompany turns to a companion who lifts a hand, if the followed person is idle or further from the middle.
// It reports whether it did.
func (t *Tracker) watchCompany(picture vision.Picture, b *body.Body) (bool, error) {
	c := &t.company
	if c.claimed || !t.last.Present() {
		return false, nil
	}
	idle := b.Time >= c.busyUntil
	if idle && b.Time-c.room.time >= glance && c.room.change(picture) > entered {
		people, err := t.people(picture, b)
		if err != nil {
			return false, err
		}
		t.noteCompany(picture, b, people)
	}
	for i := range c.others {
		other := &c.others[i]
		if !idle && !t.moreCentral(other.Face, b.Aspect) || other.view.change(picture) < gestured {
			continue
		}
		other.view.take(picture, other.view.region, b.Time)
		region, signs, err := t.liftsAHand(picture, other)
		if err != nil {
			return false, err
		}
		if signs {
			c.others = slices.Delete(c.others, i, i+1)
			t.turnTo(picture, b, region, idle)
			return true, nil
		}
	}
	return false, nil
}

func (t *Tracker) moreCentral(face body.Point, aspect float32) bool {
	middle := t.Zone.square(aspect).Centre.X
	return max(face.X-middle, middle-face.X) < max(t.person.face.X-middle, middle-t.person.face.X)
}

// liftsAHand also returns the region of the companion's pose.
func (t *Tracker) liftsAHand(picture vision.Picture, other *companion) (body.Region, bool, error) {
	pose, err := t.nets.Pose(picture, other.Region)
	them := body.Body{Pose: pose.Points}
	if err != nil || pose.Score < found || them.Pose[body.Nose].Distance(t.person.face) < t.person.width/2 {
		return body.Region{}, false, err
	}
	other.Face, other.Region = them.Pose[body.Nose], pose.Next
	lifts := slices.ContainsFunc(body.Sides[:], func(s body.Side) bool {
		return pose.Visibility[body.Wrist+s] >= found && them.Pose[body.Wrist+s].Y < them.Centre().Y+lifted*them.Width()
	})
	atCounter := them.Width() >= min(far*min(picture.Aspect(), 1), abreast*t.person.width)
	return pose.Next, lifts && atCounter && t.Zone.holds(other.Face, picture.Aspect()), nil
}

// turnTo makes a companion of the followed person. The two are one party, and so the visit goes on, unless a
// gesture of the first is cut off.
func (t *Tracker) turnTo(picture vision.Picture, b *body.Body, region body.Region, idle bool) {
	t.company.add(picture, vision.Person{Face: t.person.face, Region: t.person.region}, b.Time)
	t.company.passed, t.company.busyUntil = t.person.face, b.Time+turn
	t.person.region, t.person.settled = region, false
	t.head, t.arms, t.last.Hands = head{}, [2]arm{}, [2]body.Hand{}
	if !idle {
		t.Person, t.Unlike = t.Person+1, true
	}
}

// noteGestures lets the followed person's turn last while their hands are at work.
func (t *Tracker) noteGestures(b *body.Body) {
	for _, s := range body.Sides {
		hand := &b.Hands[s]
		if hand.Found() && !low(b, hand[body.HandWrist]) && t.arms[s].drift.Distance(body.Point{}) > brisk*b.Width() {
			t.company.busyUntil = b.Time + turn
		}
	}
}
