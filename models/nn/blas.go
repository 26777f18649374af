package nn

/*
#cgo LDFLAGS: -lopenblas
#cgo noescape cblas_sgemm
#cgo nocallback cblas_sgemm
void cblas_sgemm(int order, int transa, int transb, int m, int n, int k, float alpha,
	const float *a, int lda, const float *b, int ldb, float beta, float *c, int ldc);
void openblas_set_num_threads(int);
__attribute__((weak)) int blas_thread_shutdown_(void); // in its builds that have threads

static void one_thread(void) {
	openblas_set_num_threads(1);
	if (blas_thread_shutdown_) blas_thread_shutdown_();
}
*/
import "C"

// These matrices are too small for OpenBLAS's threads, and its results vary with their number.
// Goroutines share the work instead. The threads that it starts as it loads would spin for a while.
func init() { C.one_thread() }

// matrix is a view of row-major values.
type matrix struct {
	rows, cols, stride int
	data               []float32
	transposed         bool // as multiply sees it
}

func newMatrix(rows, cols int) matrix { return view(make([]float32, rows*cols), rows, cols) }

func view(data []float32, rows, cols int) matrix {
	return matrix{rows: rows, cols: cols, stride: cols, data: data[:rows*cols]}
}

func (m matrix) row(i int) []float32 { return m.data[i*m.stride:][:m.cols] }

// slice returns n rows, from the given one.
func (m matrix) slice(from, n int) matrix {
	m.rows, m.data = n, m.data[from*m.stride:]
	return m
}

// columns returns n columns, from the given one.
func (m matrix) columns(from, n int) matrix {
	m.cols, m.data = n, m.data[from:]
	return m
}

func (m matrix) t() matrix {
	m.transposed = true
	return m
}

// multiply sets c to a·b + keep·c.
func multiply(c, a, b matrix, keep float32) {
	const rowMajor, plain, transposed = 101, 111, 112
	inner, formA, formB := a.cols, C.int(plain), C.int(plain)
	if a.transposed {
		inner, formA = a.rows, transposed
	}
	if b.transposed {
		formB = transposed
	}
	C.cblas_sgemm(rowMajor, formA, formB, C.int(c.rows), C.int(c.cols), C.int(inner), 1,
		(*C.float)(&a.data[0]), C.int(a.stride), (*C.float)(&b.data[0]), C.int(b.stride),
		C.float(keep), (*C.float)(&c.data[0]), C.int(c.stride))
}
