package track

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// row draws people side by side, at so many pixels from the left.
func row(lefts ...int) *image.RGBA {
	person, wall := figure.New().Draw(&body.Resting), image.NewRGBA(image.Rect(0, 0, 1260, 640))
	draw.Draw(wall, wall.Rect, image.NewUniform(person.At(0, 320)), image.Point{}, draw.Src)
	for _, x := range lefts {
		draw.Draw(wall, image.Rect(x, 0, x+360, 640), person, image.Pt(220, 0), draw.Src)
	}
	return wall
}

func inRed(picture *image.RGBA) *image.RGBA {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); c.B/2 > c.R {
				picture.SetRGBA(x, y, color.RGBA{c.B, c.R, c.R, 255})
			}
		}
	}
	return picture
}

func TestPeopleAreCounted(t *testing.T) {
	nets, frame := rig.Must(vision.Load(vision.Options{})), video.NewFrame()
	defer nets.Close()
	defer frame.Close()
	lasting := func(frames int, picture *image.RGBA) []*image.RGBA {
		return slices.Repeat([]*image.RGBA{picture}, frames)
	}
	var walk []*image.RGBA
	for i := range 12 {
		walk = append(walk, row(220+35*i))
	}
	for name, c := range map[string]struct {
		zone Zone
		then []*image.RGBA
		want int
	}{
		"one walks along":             {Everywhere, walk, 1},
		"one is hidden for a moment":  {Everywhere, append(lasting(4, row()), row(220)), 1},
		"one leaves and one comes":    {Everywhere, append(lasting(12, row()), lasting(3, row(220))...), 2},
		"one leaves, and one is left": {Everywhere, append(lasting(5, row(220, 680)), lasting(25, row(680))...), 2},
		"another is in their place":   {Everywhere, lasting(6, inRed(row(220))), 2},
		"one is outside the zone":     {Zone{0, 0, 0.45, 1}, append(lasting(5, row(220, 680)), lasting(25, row(680))...), 1},
	} {
		tracker := New(nets, Needed)
		tracker.Zone = c.zone
		var b body.Body
		for i, picture := range append(lasting(5, row(220)), c.then...) {
			rig.Check(frame.SetImage(picture))
			b = rig.Must(tracker.Track(frame, float64(i)/Rate))
		}
		if tracker.Person != c.want || b.Present() != (c.zone == Everywhere) {
			t.Errorf("%s: %d people were counted, and the last is at %v", name, tracker.Person, b.Centre())
		}
	}
}
