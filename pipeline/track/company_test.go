package track

import (
	"image"
	"testing"

	"golang.org/x/image/draw"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// The places of two people, in pixels from the left.
const middle, edge = 450, 860

// pair draws one person in the middle, and one at the edge.
func pair(central, other *body.Posture) *image.RGBA {
	wall := row()
	for x, posture := range map[int]*body.Posture{middle: central, edge: other} {
		draw.Draw(wall, image.Rect(x, 0, x+360, 640), figure.New().Draw(posture), image.Pt(220, 0), draw.Src)
	}
	return wall
}

func TestWhoeverSignsIsFollowedUntilOneHasBeenUnderstood(t *testing.T) {
	nets, frame := rig.Must(vision.Load(vision.Options{})), video.NewFrame()
	defer nets.Close()
	defer frame.Close()
	tracker, frames := New(nets, Needed), 0
	sign := figure.Perform(rig.Demos()[0].Guide)
	// play shows a second of signing and three of rest, and returns the place of whoever is then followed.
	play := func(signers ...int) int {
		var b body.Body
		for step := range 4 * Rate {
			postures := map[int]*body.Posture{middle: &body.Resting, edge: &body.Resting}
			for _, place := range signers {
				postures[place] = new(sign.At(min(float32(step)/Rate, 1)))
			}
			if step <= Rate {
				rig.Check(frame.SetImage(pair(postures[middle], postures[edge])))
			}
			b = rig.Must(tracker.Track(frame, float64(frames)/Rate))
			frames++
		}
		if 640*b.Centre().X > edge {
			return edge
		}
		return middle
	}
	for _, signer := range []int{middle, edge} {
		if followed := play(signer); followed != signer || tracker.Person != 1 {
			t.Errorf("%d signs, %d is followed, and %d people were counted", signer, followed, tracker.Person)
		}
	}
	if play(middle, edge) != middle {
		t.Error("of two who sign, the one at the edge is followed")
	}
	tracker.Claim()
	if play(edge) != middle {
		t.Error("a companion took the place of a signer who had been understood")
	}
}
