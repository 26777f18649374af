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

// open is an open hand with its palm to the camera.
func open(side body.Side, wrist body.Point) (h body.Hand) {
	inward := float32(2*side - 1)
	for joint := 1; joint < body.HandPoints; joint++ {
		finger, step := float32((joint-1)/4), float32((joint-1)%4)
		h[joint] = body.Point{X: inward * (0.13 - 0.055*finger) * (1 + 0.25*step), Y: -0.26 - 0.07*step}
		if finger == 0 {
			h[joint] = body.Point{X: inward * (0.07 + 0.05*step), Y: -0.05 - 0.055*step}
		}
	}
	return h.At(wrist)
}

func raising(p body.Posture, side body.Side, x float32) body.Posture {
	p.Hands[side] = open(side, body.Point{X: x, Y: 0.3})
	return p
}

// follow tracks n pictures at 15 a second.
func follow(t *testing.T, n int, picture func(i int) *image.RGBA) []body.Body {
	nets, frame := rig.Must(vision.Load(vision.Options{})), video.NewFrame()
	t.Cleanup(nets.Close)
	t.Cleanup(frame.Close)
	tracker, bodies := New(nets, Needed), make([]body.Body, n)
	for i := range bodies {
		rig.Check(frame.SetImage(picture(i)))
		bodies[i] = rig.Must(tracker.Track(frame, float64(i)/body.Rate))
	}
	return bodies
}

func expect(t *testing.T, b body.Body, p *body.Posture, side body.Side) {
	t.Helper()
	if got := b.Relative().Hands[side]; !got.Found() || got.Distance(&p.Hands[side]) > 0.2 {
		t.Errorf("at %.1f s, hand %d is at %v, not %v", b.Time, side, got[0], p.Hands[side][0])
	}
}

func TestARaisedHandFillsItsOwnSlot(t *testing.T) {
	for side, x := range [2]float32{0.7, -0.7} {
		p := raising(body.Resting, body.Side(side), x)
		expect(t, follow(t, 3, func(int) *image.RGBA { return figure.New().Draw(&p) })[2], &p, body.Side(side))
	}
}

func TestCrossedHandsKeepTheirSides(t *testing.T) {
	apart := raising(raising(body.Resting, body.Left, 0.6), body.Right, -0.6)
	crossed := raising(raising(body.Resting, body.Left, -0.3), body.Right, 0.3)
	crossed.Elbows = [2]body.Point{{X: 0.45, Y: 0.8}, {X: -0.45, Y: 0.8}}
	motion, signer := body.Motion{apart, crossed, crossed, apart}.Resample(31), figure.New()
	bodies := follow(t, len(motion), func(i int) *image.RGBA { return signer.Draw(&motion[i]) })
	for _, i := range []int{2, 17, 30} {
		expect(t, bodies[i], &motion[i], body.Left)
		expect(t, bodies[i], &motion[i], body.Right)
	}
}

func TestACoveredFaceIsStillTracked(t *testing.T) {
	p := raising(body.Resting, body.Right, -0.7)
	for name, cloths := range map[string][]image.Rectangle{
		"mask":  {image.Rect(358, 153, 442, 215)},
		"niqab": {image.Rect(345, 153, 455, 270), image.Rect(345, 70, 455, 128), image.Rect(345, 70, 364, 270), image.Rect(436, 70, 455, 270)},
	} {
		t.Run(name, func(t *testing.T) {
			picture := figure.New().Draw(&p)
			for _, cloth := range cloths {
				draw.Draw(picture, cloth, image.NewUniform(color.Gray{30}), image.Point{}, draw.Src)
			}
			expect(t, follow(t, 3, func(int) *image.RGBA { return picture })[2], &p, body.Right)
		})
	}
}

// scene draws a small person at a place, behind the visitor if there is one.
func scene(x int, visitor bool) *image.RGBA {
	person := figure.New().Draw(&body.Resting)
	wall := image.NewRGBA(person.Rect)
	draw.Draw(wall, wall.Rect, image.NewUniform(person.At(0, 0)), image.Point{}, draw.Src)
	figureOnly := image.Rect(230, 0, 570, 640)
	draw.BiLinear.Scale(wall, image.Rect(x-95, 60, x+95, 418), person, figureOnly, draw.Src, nil)
	if visitor {
		draw.Draw(wall, figureOnly, person, figureOnly.Min, draw.Src)
	}
	return wall
}

func isVisitor(b body.Body) bool { return b.Centre().Distance(body.Point{X: 0.625, Y: 0.42}) < 0.05 }

func TestTheVisitorIsKeptWhileAQueueMovesBehind(t *testing.T) {
	bodies := follow(t, 30, func(i int) *image.RGBA { return scene(100+20*i, true) })
	if i := slices.IndexFunc(bodies, func(b body.Body) bool { return !isVisitor(b) }); i >= 0 {
		t.Errorf("frame %d follows somebody at %v", i, bodies[i].Centre())
	}
}

func TestAVisitorTakesOverFromSomebodyFarOff(t *testing.T) {
	bodies := follow(t, 22, func(i int) *image.RGBA { return scene(110, i >= 3) })
	if !bodies[2].Present() || isVisitor(bodies[2]) || !isVisitor(bodies[21]) {
		t.Errorf("followed %v, and then %v", bodies[2].Centre(), bodies[21].Centre())
	}
}
