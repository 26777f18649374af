package augment

import (
	"math"

	"bayan/models/body"
)

// palm is the usual length from the wrist to the middle knuckle, in shoulder widths.
const palm = 0.27

// flexion is how far a finger is bent at its knuckle and at its middle joint, in radians.
type flexion struct{ knuckle, middle float32 }

var (
	straight = flexion{0.05, 0.05}
	flat     = flexion{1.1, 0.2}
	curved   = flexion{0.5, 0.75}
	hooked   = flexion{0.15, 1.5}
	closed   = flexion{1.2, 1.55}
)

// thumbing is where a thumb is held.
type thumbing int

const (
	thumbOut thumbing = iota
	thumbBeside
	thumbAcross
	thumbOpposed
	thumbTouching
	thumbings
)

// handshape is a hand as sign linguists describe one.
type handshape struct {
	fingers [4]flexion // from the index to the little finger
	spread  float32    // 0 for fingers together, and 1 for apart
	thumb   thumbing
}

// selections are the sets of fingers that signs use, the commoner ones more often.
var selections = [][4]bool{
	{true, true, true, true}, {true, true, true, true}, {true, true, true, true}, {true, true, true, true},
	{true, true, true, true}, {true, true, true, true}, {true}, {true}, {true}, {true}, {true, true}, {true, true},
	{}, {}, {}, {3: true}, {0: true, 3: true}, {true, true, true}, {false, true, true, true},
	{true, false, true, true},
}

func anyHandshape(d Dice) handshape {
	h := handshape{spread: float32(d.IntN(2)), thumb: thumbing(d.IntN(int(thumbings)))}
	bend := Pick(d, []flexion{straight, straight, straight, straight, straight, flat, flat, curved, curved, hooked})
	selected := Pick(d, selections)
	for i := range h.fingers {
		h.fingers[i] = closed
		if selected[i] {
			h.fingers[i] = bend
		}
	}
	if !selected[0] && selected[2] { // The index makes a ring with the thumb.
		h.fingers = [4]flexion{{0.8, 1.1}, straight, straight, straight}
		h.thumb = thumbTouching
	}
	if h.thumb == thumbTouching && h.fingers[0] == straight {
		h.thumb = thumbAcross
	}
	return h
}

// changed returns a shape that a hand goes to within one sign: it opens or closes.
func (s handshape) changed(d Dice) handshape {
	to := Pick(d, []flexion{closed, flat, hooked})
	if s.fingers[0] != straight {
		to = straight
	}
	open := s.fingers == [4]flexion{closed, closed, closed, closed}
	for i, finger := range s.fingers {
		if finger != closed || open {
			s.fingers[i] = to
		}
	}
	switch to {
	case straight:
		s.thumb, s.spread = thumbOut, 1
	case flat:
		s.thumb, s.spread = thumbTouching, 0
	}
	return s
}

// build returns one signer's making of the shape: an upright right hand with its palm to the
// camera and its wrist at the origin.
func (s handshape) build(d Dice) (h body.Hand) {
	knuckles := [4]body.Point{{X: 0.2, Y: -1.02}, {Y: -1}, {X: -0.18, Y: -0.94}, {X: -0.36, Y: -0.85}}
	lengths := [4]float32{0.92, 1, 0.94, 0.78}
	slack, spread := d.normal(0.2), s.spread+d.normal(0.3)
	for i, finger := range s.fingers {
		root := body.IndexKnuckle + 4*i
		h[root] = knuckles[i]
		if finger == straight {
			finger = flexion{0.1 + max(slack, -0.2), 0.1 + max(slack/2, 0)}
		} else {
			finger = flexion{finger.knuckle + slack, finger.middle + slack/2}
		}
		fan := (1.3 - float32(i)) * 0.16 * max(spread, 0) * max(1-finger.knuckle, 0)
		outward := body.Point{X: sin(fan), Y: -cos(fan)}
		bend := finger.knuckle + d.normal(0.1)
		for joint, length := range [3]float32{0.46, 0.28, 0.23} {
			bone := outward.Scale(cos(bend)).Add(body.Point{Z: -sin(bend)})
			h[root+joint+1] = h[root+joint].Add(bone.Scale(length * lengths[i]))
			bend += finger.middle / float32(joint+1)
		}
	}
	s.placeThumb(d, &h)
	return h.Map(func(p body.Point) body.Point { return p.Scale(palm) })
}

// placeThumb bows the thumb outward between its base and the place of its tip.
func (s handshape) placeThumb(d Dice, h *body.Hand) {
	const indexTip, length = 8, 1.0
	tips := [thumbings]body.Point{
		thumbOut:      {X: 0.9, Y: -0.9, Z: -0.3},
		thumbBeside:   {X: 0.35, Y: -1.25, Z: -0.35},
		thumbAcross:   {X: -0.02, Y: -1, Z: -0.5},
		thumbOpposed:  {X: 0.35, Y: -0.9, Z: -0.8},
		thumbTouching: h[indexTip].Add(body.Point{Y: 0.08}),
	}
	tip := tips[s.thumb]
	if s.thumb != thumbTouching && d.Chance(0.3) { // Signers are careless of their thumbs.
		tip = tip.Toward(tips[thumbBeside], d.Float32())
	}
	base := body.Point{X: 0.22, Y: -0.2, Z: -0.15}
	chord := tip.Add(d.point(0.07)).Sub(base)
	bow := float32(math.Sqrt(float64(max(length*length-chord.Dot(chord), 0.05)))) / 3
	outward := body.Point{X: 1, Y: 0.3}.Scale(bow)
	h[body.ThumbBase] = base
	h[body.ThumbBase+1] = base.Add(chord.Scale(0.37)).Add(outward)
	h[body.ThumbBase+2] = base.Add(chord.Scale(0.72)).Add(outward.Scale(0.75))
	h[body.ThumbBase+3] = base.Add(chord)
}
