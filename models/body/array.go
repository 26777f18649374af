package body

import (
	"cmp"
	"io"
	"slices"

	"codeberg.org/sbinet/npyio/npy"
)

// A landmark array is a NumPy file with a row for each frame: the pose (x, y, z, visibility),
// then the left and the right hand (x, y, z). y is a fraction of the picture's height, and x and z
// of its width.
const (
	Columns = 4*PosePoints + 2*3*HandPoints

	// MaxRows is over two hours at 30 frames a second.
	MaxRows = 250_000
)

// Row is one frame of a landmark array.
type Row = [Columns]float32

// columns calls f with each of a body's values, in the order of a row, and its unit.
func (b *Body) columns(f func(value *float32, unit float32)) {
	point := func(p *Point) { f(&p.X, b.Aspect); f(&p.Y, 1); f(&p.Z, b.Aspect) }
	for i := range b.Pose {
		point(&b.Pose[i])
		f(&b.Visibility[i], 1)
	}
	for s := range b.Hands {
		for i := range b.Hands[s] {
			point(&b.Hands[s][i])
		}
	}
}

// WriteArray writes bodies as a landmark array.
func WriteArray(w io.Writer, bodies []Body) error {
	rows := make([]Row, len(bodies))
	for i := range bodies {
		row := rows[i][:0]
		bodies[i].columns(func(value *float32, unit float32) { row = append(row, *value/unit) })
	}
	return npy.Write(w, rows)
}

// FromRows returns the bodies in rows, which do not record their rate or aspect ratio.
// An aspect of zero is judged from the signer's face.
func FromRows(rows []Row, fps, aspect float64) []Body {
	bodies := make([]Body, len(rows))
	fill := func(aspect float32) {
		for i := range bodies {
			bodies[i] = Body{Time: float64(i) / fps, Aspect: aspect}
			row := rows[i][:]
			bodies[i].columns(func(value *float32, unit float32) { *value, row = row[0]*unit, row[1:] })
		}
	}
	fill(float32(cmp.Or(aspect, 1)))
	if aspect == 0 {
		fill(stretch(bodies))
	}
	return bodies
}

// stretch is the factor by which x must grow for a face to have its usual proportions. The pose
// network draws every face that looks at the camera within about 5% of them.
func stretch(bodies []Body) float32 {
	const earsToEyeHeight = 1.85 // the width between the ears, over the eyes' height above the mouth
	var factors []float32
	for i := range bodies {
		p := &bodies[i].Pose
		height := (p[Mouth+Left].Y + p[Mouth+Right].Y - p[Eye(Left)].Y - p[Eye(Right)].Y) / 2
		if width := p[Ear+Left].X - p[Ear+Right].X; width > 0 && height > 0 {
			factors = append(factors, earsToEyeHeight*height/width)
		}
	}
	if len(factors) == 0 {
		return 1
	}
	slices.Sort(factors)
	return factors[len(factors)/2]
}
