package segment

import (
	"math"
	"slices"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
)

// script moves the right hand through heights, in shoulder widths below the shoulders.
type script struct {
	motion body.Motion
	left   float32
}

func at(y float32) *script {
	s := &script{left: y}
	if y < table {
		s.left = 1.5
	}
	return s.add(0, y)
}

func (s *script) add(x, y float32) *script {
	p := body.Resting
	for side, wrist := range [2]body.Point{{X: 0.3, Y: s.left}, {X: x - 0.3, Y: y}} {
		p.Hands[side][body.MiddleKnuckle].Y -= 0.25
		p.Hands[side] = p.Hands[side].At(wrist)
	}
	s.motion = append(s.motion, p)
	return s
}

func (s *script) y() float32 { return s.motion[len(s.motion)-1].Hands[body.Right][0].Y }

func (s *script) over(seconds float64, place func(t float32) (x, y float32)) *script {
	for i := range int(seconds * body.Rate) {
		s.add(place(float32(i+1) / float32(int(seconds*body.Rate))))
	}
	return s
}

func (s *script) move(to float32) *script {
	from := s.y()
	return s.over(0.4, func(t float32) (float32, float32) { return 0, from + t*(to-from) })
}

func (s *script) stay(seconds float64) *script {
	return s.over(seconds, func(float32) (float32, float32) { return 0, s.y() })
}

func (s *script) sign(seconds float64) *script {
	return s.move(0.1).over(seconds, func(t float32) (float32, float32) {
		return 0.25 * float32(math.Sin(4*math.Pi*seconds*float64(t))), 0.1
	})
}

func TestScenes(t *testing.T) {
	const down, counter, chin = 1.5, 0.65, -0.1
	for name, c := range map[string]struct {
		script *script
		whole  int // segments with no flaw
		flawed int
		length float64 // of the last, roughly
	}{
		"one-handed":             {at(down).stay(1).sign(1).move(down).stay(1), 1, 0, 1.4},
		"seated":                 {at(1).stay(1).sign(1).move(1).stay(1), 1, 0, 1.7},
		"two sentences":          {at(down).sign(1).move(down).stay(0.4).sign(2).move(down).stay(1), 2, 0, 2.4},
		"a pause within":         {at(down).sign(1).stay(1.5).sign(1).move(down).stay(1), 1, 0, 4.3},
		"a dip within":           {at(down).sign(1).move(0.95).sign(1).move(down).stay(1), 1, 0, 3.2},
		"starts mid-sign":        {at(0.1).sign(1).move(down).stay(1), 1, 0, 1.6},
		"ends mid-sign":          {at(down).stay(1).sign(1), 1, 0, 1.2},
		"a long hold ends it":    {at(down).sign(1).stay(4).move(down).stay(1), 1, 0, 1.7},
		"goes on after it":       {at(down).sign(1).stay(3).sign(1).move(down).stay(1), 1, 1, 1.2},
		"hands on a counter":     {at(counter).stay(5), 0, 0, 0},
		"signs from a counter":   {at(counter).stay(1.5).sign(1).move(counter).stay(0.5).sign(1).move(counter).stay(1), 2, 0, 1.6},
		"lays hands on it":       {at(down).move(counter).stay(3).sign(1).move(counter).stay(0.5), 1, 0, 1.6},
		"chin on hand, and sign": {at(chin).stay(3).sign(1).move(down).stay(1), 1, 0, 1.3},
		"never rests":            {at(down).sign(18).move(down).stay(1).sign(1).move(down).stay(1), 1, 2, 1.4},
		"at rest":                {at(down).stay(3), 0, 0, 0},
	} {
		for _, fps := range []float64{10, 15, 60} {
			segments := Defaults.Cut(rig.Bodies(c.script.motion, fps))
			whole, length := 0, 0.0
			for _, s := range segments {
				if length = s.End() - s.Start(); s.Flaw == "" {
					whole++
				}
			}
			if whole != c.whole || len(segments)-whole != c.flawed || math.Abs(length-c.length) > 0.3 {
				t.Errorf("%s, at %v fps: %d whole of %d segments, the last of %.2f s", name, fps, whole, len(segments), length)
			}
		}
	}
}

func TestALostHandGetsALongerWait(t *testing.T) {
	bodies := rig.Bodies(at(1.5).sign(2).move(1.5).stay(1).motion, 15)
	for i := 15; i < 21; i++ { // the hand vanishes, and the pose guesses that it has dropped
		bodies[i].Hands[body.Right], bodies[i].Pose[body.Wrist+body.Right] = body.Hand{}, bodies[0].Pose[body.Wrist+body.Right]
	}
	if n := len(Defaults.Cut(bodies)); n != 1 {
		t.Errorf("%d segments", n)
	}
}

func TestRealTakesGiveOneSegmentEach(t *testing.T) {
	var stream []body.Body
	var ends []float64
	alone := 0
	for _, path := range rig.Glob(t, "mlr511", "*/*/*.npy") {
		take := rig.ReadArray(path, 15, 16.0/9)
		if len(Defaults.Cut(take)) == 1 {
			alone++
		}
		for _, b := range take {
			b.Time = float64(len(stream)) / 15
			stream = append(stream, b)
		}
		ends = append(ends, float64(len(stream))/15)
	}
	counts := make([]int, len(ends))
	for _, s := range Defaults.Cut(stream) {
		first, _ := slices.BinarySearch(ends, s.Start()+0.1)
		last, _ := slices.BinarySearch(ends, s.End()-0.1)
		for take := first; take <= last; take++ {
			counts[take] += 1 + last - first // a segment that spans two takes spoils both
		}
	}
	joined := len(slices.DeleteFunc(counts, func(n int) bool { return n != 1 }))
	t.Logf("of %d takes, %d give one segment alone and %d when joined", len(ends), alone, joined)
	if 100*min(alone, joined) < 95*len(ends) {
		t.Error("want at least 95%")
	}
}
