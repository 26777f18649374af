package counter

import (
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/body"
)

// grey is a picture of one brightness.
type grey float32

func (grey) Aspect() float32 { return 4.0 / 3 }

func (g grey) Crop(_ body.Region, _ int, tensor []float32) {
	for i := range tensor {
		tensor[i] = float32(g)
	}
}

func TestHints(t *testing.T) {
	framed := rig.Bodies(body.Motion{body.Resting, body.Resting}, 1)[0]
	zoomed := func(k float32) body.Body {
		return framed.Map(func(p body.Point) body.Point { return framed.Centre().Toward(p, k) })
	}
	reaching := framed
	reaching.Pose[body.Wrist] = body.Point{X: 1.4, Y: 0.4}
	for want, c := range map[link.Hint]struct {
		light grey
		body  body.Body
	}{"": {0.5, framed}, link.Dark: {0.05, body.Body{}}, link.StepBack: {0.5, zoomed(2.5)}, link.Closer: {0.5, zoomed(0.3)}, link.HandsOut: {0.5, reaching}} {
		var f framing
		if f.judge(c.light, &c.body); f.hint != "" {
			t.Errorf("one frame brought up %q", f.hint)
		}
		c.body.Time += 0.5
		if f.judge(c.light, &c.body); f.hint != want {
			t.Errorf("got %q, not %q", f.hint, want)
		}
	}
}
