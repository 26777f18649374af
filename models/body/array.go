package body

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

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
	rows := make([][Columns]float32, len(bodies))
	for i := range bodies {
		row := rows[i][:0]
		bodies[i].columns(func(value *float32, unit float32) { row = append(row, *value/unit) })
	}
	return npy.Write(w, rows)
}

// ReadArray reads a landmark array, which does not itself record its rate or aspect ratio.
// An aspect of zero is judged from the signer's face. Values that are not finite count as missing.
func ReadArray(r io.Reader, fps, aspect float64) ([]Body, error) {
	file := open(r)
	if file == nil {
		return nil, errors.New("not a NumPy array, or its header is damaged")
	}
	header := file.Header.Descr
	if len(header.Shape) != 2 || header.Shape[1] != Columns {
		return nil, fmt.Errorf("the array's shape is %v, not [frames %d]", header.Shape, Columns)
	}
	rows := header.Shape[0]
	if rows < 1 || rows > MaxRows {
		return nil, fmt.Errorf("the array has %d frames, and the limits are 1 and %d", rows, MaxRows)
	}
	var values []float32
	var err error
	switch strings.Trim(header.Type, "'") {
	case "<f4", ">f4":
		values, err = read[float32](file)
	case "<f8", ">f8":
		values, err = read[float64](file)
	default:
		return nil, fmt.Errorf("the array holds %s, not float32 or float64", header.Type)
	}
	if err != nil {
		return nil, fmt.Errorf("the array is cut off: %w", err)
	}

	rowStep, columnStep := Columns, 1
	if header.Fortran {
		rowStep, columnStep = 1, rows
	}
	bodies := make([]Body, rows)
	fill := func(aspect float32) {
		for i := range bodies {
			bodies[i] = Body{Time: float64(i) / fps, Aspect: aspect}
			at := i * rowStep
			bodies[i].columns(func(value *float32, unit float32) { *value, at = values[at]*unit, at+columnStep })
		}
	}
	fill(float32(cmp.Or(aspect, 1)))
	if aspect == 0 {
		fill(stretch(bodies))
	}
	return bodies, nil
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

// open returns nil for a bad header, some kinds of which make npyio panic.
func open(r io.Reader) *npy.Reader {
	defer func() { _ = recover() }()
	file, _ := npy.NewReader(bufio.NewReader(r))
	return file
}

func read[T float32 | float64](file *npy.Reader) ([]float32, error) {
	var raw []T
	if err := file.Read(&raw); err != nil {
		return nil, err
	}
	values := make([]float32, len(raw))
	for i, v := range raw {
		if math.Abs(float64(v)) <= math.MaxFloat32 {
			values[i] = float32(v)
		}
	}
	return values, nil
}
