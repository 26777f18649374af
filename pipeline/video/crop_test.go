package video

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
)

// ramp is a picture whose red is its column, and whose green is its row.
func ramp(tb testing.TB) *Frame {
	picture, frame := image.NewRGBA(image.Rect(0, 0, 256, 128)), NewFrame()
	tb.Cleanup(frame.Close)
	for i := range 256 * 128 {
		picture.SetRGBA(i%256, i/256, color.RGBA{R: byte(i), G: byte(i / 256), B: 51})
	}
	rig.Check(frame.SetImage(picture))
	return frame
}

func TestACropSamplesWhereItsRegionSays(t *testing.T) {
	const side = 16
	frame, rng, tensor := ramp(t), rand.New(rand.NewPCG(1, 1)), make([]float32, 3*side*side)
	for range 200 {
		region := body.Region{Centre: body.Point{X: 4*rng.Float32() - 1, Y: 3*rng.Float32() - 1}, Size: 3 * rng.Float32(), Angle: 7 * rng.Float32()}
		frame.Crop(region, side, tensor)
		for i := range side * side {
			p := region.Place(body.Point{X: float32(i%side) + 0.5, Y: float32(i/side) + 0.5}.Scale(1.0 / side))
			want := body.Point{X: min(max(128*p.X-0.5, 0), 255), Y: min(max(128*p.Y-0.5, 0), 127), Z: 51}
			if got := (body.Point{X: tensor[3*i], Y: tensor[3*i+1], Z: tensor[3*i+2]}).Scale(255); got.Sub(want).Length() > 1 {
				t.Fatalf("%v: sample %d is %v, not %v", region, i, got, want)
			}
		}
	}
}

func BenchmarkCrop(b *testing.B) {
	frame, tensor := ramp(b), make([]float32, 3*224*224)
	for b.Loop() {
		frame.Crop(body.Region{Centre: body.Point{X: 1, Y: 0.5}, Size: 0.8, Angle: 1}, 224, tensor)
	}
}
