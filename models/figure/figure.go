// Package figure draws a plain signer, well enough for the real landmark networks to follow.
// It is the demonstration, the picture of an entry on a screen, and the test input that needs no
// recordings. It is never a source of accuracy figures.
package figure

import (
	"cmp"
	"image"
	"slices"

	"bayan/models/body"
)

var (
	skin  = colour{226, 174, 140}
	face  = colour{208, 156, 122} // darker than a hand before it
	neck  = colour{190, 140, 110}
	nail  = colour{240, 200, 185}
	shirt = colour{52, 84, 132}
	cuff  = colour{66, 102, 154}
	hair  = colour{48, 34, 28}
	white = colour{245, 242, 238}
	lips  = colour{176, 98, 92}
	slack = colour{54, 54, 62}
)

// Figure draws into one picture, again and again.
type Figure struct {
	// Turn is how far the face is turned to one side: the nose's distance from the middle of the head.
	Turn float32

	canvas
	backdrop []byte // the wall and the trunk, which never move
}

// New returns a figure that has yet to be drawn.
func New() *Figure { return framed(camera) }

func framed(f framing) *Figure {
	c := canvas{image.NewRGBA(image.Rect(0, 0, f.width, f.height)), f}
	for i := 0; i < len(c.Pix); i += 4 {
		shade := uint8(i / 4 / f.width / 24)
		copy(c.Pix[i:], []byte{214 - shade, 220 - shade, 224 - shade, 255})
	}
	for _, x := range [2]float32{-1, 1} {
		c.capsule(at(0.2*x, 1.5), at(0.26*x, 3.4), 0.24, 0.22, slack)
	}
	c.shape(at(0, 0.36), at(0, 1.2), 0.47, 0.42, shirt, 0.3)
	c.shape(at(-0.4, 0.05), at(0.4, 0.05), 0.17, 0.17, shirt, 0.1)
	return &Figure{canvas: c, backdrop: slices.Clone(c.Pix)}
}

func at(x, y float32) body.Point { return body.Point{X: x, Y: y} }

// Draw returns a picture of a posture. The next call paints over it.
func (f *Figure) Draw(posture *body.Posture) *image.RGBA {
	p := possible(*posture)
	copy(f.Pix, f.backdrop)
	f.head(p.Nose)
	for _, s := range body.Sides {
		wrist := p.Hands[s][body.HandWrist]
		f.capsule(body.Resting.Shoulders[s].Add(at(0, 0.05)), p.Elbows[s], 0.15, 0.12, shirt)
		f.capsule(p.Elbows[s], p.Elbows[s].Toward(wrist, 0.8), 0.12, 0.095, cuff)
		f.capsule(p.Elbows[s].Toward(wrist, 0.8), wrist, 0.078, 0.07, skin)
	}
	for _, s := range body.Sides {
		f.hand(p.Hands[s])
	}
	return f.RGBA
}

func (f *Figure) head(nose body.Point) {
	on := func(x, y float32) body.Point { return nose.Add(at(x, y)) }
	f.capsule(on(0, 0.1), at(0, -0.13), 0.13, 0.135, neck)
	f.capsule(on(0, -0.2), on(0, -0.12), 0.25, 0.25, hair)
	for _, x := range [2]float32{-1, 1} {
		f.capsule(on(0.225*x, -0.06), on(0.215*x, 0.01), 0.04, 0.03, face)
	}
	f.shape(on(0, -0.1), on(0, 0.09), 0.22, 0.18, face, 0.3)
	nose.X += f.Turn
	for _, x := range [2]float32{-1, 1} {
		f.stroke(on(0.07*x, -0.085), on(0.115*x, -0.085), 0.02, white)
		f.stroke(on(0.092*x, -0.085), on(0.092*x, -0.085), 0.021, hair)
		f.stroke(on(0.05*x, -0.14), on(0.145*x, -0.137), 0.011, hair)
	}
	f.shape(on(0, -0.06), on(0, 0.01), 0.016, 0.036, face, 0.3)
	f.stroke(on(-0.06, 0.11), on(0.06, 0.11), 0.018, lips)
}

// hand paints a palm and its fingers, the farthest first.
func (f *Figure) hand(h body.Hand) {
	size := h.Size()
	type part struct {
		depth float32
		paint func()
	}
	parts := []part{{(h[body.HandWrist].Z + h[body.MiddleKnuckle].Z) / 2, func() {
		for _, relief := range [2]float32{0.45, 0.05} { // a shaded rim, and then a flat middle
			for k := body.IndexKnuckle; k <= body.PinkyKnuckle; k += 4 {
				radius := size * (0.15 + relief/6)
				f.shape(h[body.HandWrist].Toward(h[k], 0.15), h[k], 1.2*radius, 0.65*radius, skin, relief)
			}
		}
	}}}
	for base := body.ThumbBase; base < body.HandPoints; base += 4 {
		for joint := base + 1; joint < base+4; joint++ {
			a, b := h[joint-1], h[joint]
			radius := size * (0.125 - 0.01*float32(joint-base))
			if base == body.ThumbBase {
				radius *= 1.25
			}
			parts = append(parts, part{(a.Z + b.Z) / 2, func() {
				f.capsule(a, b, radius+0.01*size, radius, skin)
				if joint == base+3 {
					f.stroke(b, b, radius*0.45, nail)
				}
			}})
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.depth, a.depth) })
	for _, p := range parts {
		p.paint()
	}
}
