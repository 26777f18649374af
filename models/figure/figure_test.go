package figure

import (
	"image"
	"testing"

	"bayan/models/body"
	"bayan/models/phrasebook"
)

func guides(t *testing.T) map[string]body.Motion {
	book, err := phrasebook.Starter()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]body.Motion{}
	for _, e := range book.Entries {
		if e.Guide != nil {
			all[e.Text] = e.Guide
		}
	}
	return all
}

func TestTheHeadAndLimbsStayJoined(t *testing.T) {
	const slack = 1.1
	for text, guide := range guides(t) {
		for _, posture := range Perform(guide) {
			p := possible(posture)
			joined := p.Nose.Flat().Distance(body.Resting.Nose.Flat()) < slack*lean
			for _, s := range body.Sides {
				elbow := p.Elbows[s].Flat()
				joined = joined && elbow.Distance(body.Resting.Shoulders[s]) < slack*upperArm
				joined = joined && elbow.Distance(p.Hands[s][body.HandWrist].Flat()) < slack*forearm
			}
			if !joined {
				t.Fatalf("%s has the posture %+v", text, p)
			}
		}
	}
}

// warm reports whether a picture has skin or hair anywhere on its edge. The wall and the clothes are cool.
func warm(picture *image.RGBA) bool {
	last := picture.Rect.Max.X - 1
	for i := range last {
		for _, p := range []image.Point{{i, 0}, {i, last}, {0, i}, {last, i}} {
			if c := picture.RGBAAt(p.X, p.Y); c.R > c.B {
				return true
			}
		}
	}
	return false
}

func TestTheHeadAndHandsStayInTheTile(t *testing.T) {
	for text, guide := range guides(t) {
		motion := Perform(guide)
		signer := framed(portrait(motion))
		for i := 0; i < len(motion); i += 3 {
			if warm(signer.Draw(&motion[i])) {
				t.Fatalf("%s leaves the tile at posture %d", text, i)
			}
		}
	}
}
