package video

import (
	"io"

	"bayan/models/body"
	"bayan/models/figure"
)

// drawn films the drawn signer.
type drawn struct {
	figure *figure.Figure
	motion body.Motion
	fps    float64
	frames int
}

// Drawn returns a clip of the drawn signer making a motion.
func Drawn(motion body.Motion, fps float64) Reader {
	return &drawn{figure: figure.New(), motion: motion, fps: fps}
}

func (d *drawn) Read(f *Frame) error {
	f.Time, f.View = float64(d.frames)/d.fps, View{}
	if f.Time > d.motion.Seconds() {
		return io.EOF
	}
	d.frames++
	posture := d.motion.At(float32(f.Time / d.motion.Seconds()))
	return f.SetImage(d.figure.Draw(&posture))
}

func (*drawn) Close() {}
