package counter

import (
	"bayan/device/link"
	"bayan/models/body"
	"bayan/models/vision"
	"bayan/pipeline/segment"
)

// framing keeps the hint steady enough to read.
type framing struct {
	hint, coming link.Hint
	since        float64 // when the coming one began to hold
	samples      [3 * 8 * 8]float32
}

// judge shows a hint once it has held for a moment, and takes it away after longer.
func (f *framing) judge(picture vision.Picture, b *body.Body) {
	const appear, vanish = 0.25, 1.5 // seconds
	if hint := f.find(picture, b); hint != f.coming {
		f.coming, f.since = hint, b.Time
	}
	if held := b.Time - f.since; held >= vanish || held >= appear && f.coming != "" {
		f.hint = f.coming
	}
}

func (f *framing) find(picture vision.Picture, b *body.Body) link.Hint {
	const dark, small = 0.1, 0.13 // of full brightness; of the picture's height, for shoulders
	picture.Crop(body.Region{Centre: body.Point{X: b.Aspect / 2, Y: 0.5}, Size: min(b.Aspect, 1)}, 8, f.samples[:])
	var light float32
	for _, v := range f.samples {
		light += v / float32(len(f.samples))
	}
	switch centre, width := b.Centre(), b.Width(); {
	case light < dark:
		return link.Dark
	case !b.Present():
		return ""
	case b.Pose[body.Nose].Y < 0.15*width || centre.Y+0.6*width > 1 || 1.8*width > b.Aspect:
		return link.StepBack
	case width < small:
		return link.Closer
	}
	for _, s := range body.Sides {
		if w := b.Wrist(s); w.Y < b.Centre().Y+segment.Raised*b.Width() && (w.X < 0 || w.X > b.Aspect || w.Y < 0 || w.Y > 1) {
			return link.HandsOut
		}
	}
	return ""
}
