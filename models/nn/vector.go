package nn

import "math"

// Dot is the scalar product, which for unit vectors is the cosine.
func Dot(a, b []float32) (sum float32) {
	for i, x := range a[:len(b)] {
		sum += x * b[i]
	}
	return sum
}

// Normalise scales a vector to length one, and returns the length that it had.
func Normalise(v []float32) float32 {
	length := max(float32(math.Sqrt(float64(Dot(v, v)))), 1e-9)
	for i := range v {
		v[i] /= length
	}
	return length
}

// Products sets out to the scalar product of each vector in a with each in b, with a row for each
// of a's. Both hold vectors of one size, end to end.
func Products(out, a, b []float32, size int) {
	rows, cols := len(a)/size, len(b)/size
	if rows > 0 && cols > 0 {
		multiply(view(out, rows, cols), view(a, rows, size), view(b, cols, size).t(), 0)
	}
}
