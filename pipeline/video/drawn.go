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
	time   float64
}

// Drawn returns a clip of the drawn signer making a motion.
func Drawn(motion body.Motion, fps float64) Reader {
	return &drawn{figure: figure.New(), motion: motion, fps: fps}
}

func (d *drawn) Next() (float64, error) {
	if d.time = float64(d.frames) / d.fps; d.time > d.motion.Seconds() {
		return 0, io.EOF
	}
	d.frames++
	return d.time, nil
}

func (d *drawn) Read(f *Frame) error {
	f.Time, f.View = d.time, View{}
	posture := d.motion.At(float32(f.Time / d.motion.Seconds()))
	return f.SetImage(d.figure.Draw(&posture))
}

func (*drawn) Close() {}
