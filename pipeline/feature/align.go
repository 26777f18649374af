package feature

import (
	"math"
	"slices"

	"bayan/models/body"
)

// Rows returns a motion's values, a row for each posture.
func Rows(m body.Motion) []float32 {
	rows := make([]float32, len(m)*Size)
	Encode(m, rows, Size)
	return rows
}

// Align warps b onto a in time. It returns a row of b for each row of a, and the mean cost.
func Align(a, b []float32) (path []int, cost float32) {
	n, m := len(a)/Size, len(b)/Size
	total := slices.Repeat([]float32{math.MaxFloat32}, (n+1)*(m+1))
	at := func(i, j int) *float32 { return &total[(i+1)*(m+1)+j+1] }
	*at(-1, -1) = 0
	for i := range n {
		for j := range m {
			d := Distance(a[i*Size:][:Size], b[j*Size:])
			*at(i, j) = d + min(*at(i-1, j-1), *at(i-1, j), *at(i, j-1))
		}
	}
	path = make([]int, n)
	for i, j := n-1, m-1; i >= 0 && j >= 0; {
		path[i] = j
		switch min(*at(i-1, j-1), *at(i-1, j), *at(i, j-1)) {
		case *at(i-1, j-1):
			i, j = i-1, j-1
		case *at(i-1, j):
			i--
		default:
			j--
		}
	}
	return path, *at(n-1, m-1) / float32(n+m)
}

// Distance is the square of the Euclidean one.
func Distance(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i])
	}
	return sum
}
