package body

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"codeberg.org/sbinet/npyio/npy"
)

// Other programs save rows without the pose's visibility, or with the face's points after the pose.
const (
	poseColumns = 4 * PosePoints
	bareColumns = Columns - PosePoints
	faceColumns = Columns + 3*468
)

// farthest allows for arrays in pixels.
const farthest = 1e5

// IsFrame reports whether a NumPy file is a bare row, as opposed to a list of them.
func IsFrame(r io.Reader) bool {
	file := open(r)
	return file != nil && len(file.Header.Descr.Shape) == 1
}

// ReadRows reads a NumPy file of one frame or many. A pose or hand with a value that no
// picture gives, such as NaN, counts as missing.
func ReadRows(r io.Reader) ([]Row, error) {
	file := open(r)
	if file == nil {
		return nil, errors.New("not a NumPy array, or its header is damaged")
	}
	header := file.Header.Descr
	shape := header.Shape
	if len(shape) == 1 {
		shape = []int{1, shape[0]}
	}
	if len(shape) != 2 || shape[1] != Columns && shape[1] != bareColumns && shape[1] != faceColumns {
		return nil, fmt.Errorf("the array's shape is %v, not frames by %d, %d or %d", header.Shape, Columns, bareColumns, faceColumns)
	}
	count, width := shape[0], shape[1]
	if most := MaxRows * Columns / max(width, Columns); count < 1 || count > most {
		return nil, fmt.Errorf("the array has %d frames, and the limits are 1 and %d", count, most)
	}
	var values []float32
	var err error
	switch header.Type { // quotes and all: npyio panics on a type that lacks them
	case "'<f4'", "'>f4'":
		values, err = read[float32](file)
	case "'<f8'", "'>f8'":
		values, err = read[float64](file)
	default:
		return nil, fmt.Errorf("the array holds %s, not float32 or float64", header.Type)
	}
	if err != nil {
		return nil, fmt.Errorf("the array is cut off: %w", err)
	}

	rowStep, columnStep := width, 1
	if header.Fortran {
		rowStep, columnStep = 1, count
	}
	rows := make([]Row, count)
	for i := range rows {
		for column := range Columns {
			from := column
			switch {
			case column >= poseColumns: // the hands come last in every layout
				from += width - Columns
			case width == bareColumns && column%4 == 3:
				rows[i][column] = 1
				continue
			case width == bareColumns:
				from -= column / 4
			}
			rows[i][column] = values[i*rowStep+from*columnStep]
		}
		const left, right = poseColumns, poseColumns + 3*HandPoints
		for _, part := range [][]float32{rows[i][:left], rows[i][left:right], rows[i][right:]} {
			if slices.ContainsFunc(part, func(v float32) bool { return !(v > -farthest && v < farthest) }) {
				clear(part)
			}
		}
	}
	return rows, nil
}

// open returns nil for a bad header, some kinds of which make npyio panic.
func open(r io.Reader) *npy.Reader {
	defer func() { _ = recover() }()
	buffered := bufio.NewReader(r)
	// From version 2 a header's length has four bytes, and npyio would set aside all that it claims.
	if head, err := buffered.Peek(12); err != nil || head[6] > 1 && head[10]|head[11] != 0 {
		return nil
	}
	file, _ := npy.NewReader(buffered)
	return file
}

func read[T float32 | float64](file *npy.Reader) ([]float32, error) {
	var raw []T
	if err := file.Read(&raw); err != nil {
		return nil, err
	}
	values := make([]float32, len(raw))
	for i, v := range raw {
		values[i] = float32(v)
	}
	return values, nil
}
