package tflite

/*
#include <malloc.h>

// Declared here because go-tflite's own xnnpack package does not link against the C library,
// and its NewModel makes a copy that it never frees.
void *TfLiteXNNPackDelegateCreate(const void *options);
void TfLiteXNNPackDelegateDelete(void *delegate);
void *TfLiteModelCreate(const void *data, size_t size);
const char *TfLiteVersion(void);
*/
import "C"

import (
	"strings"
	"unsafe"

	"github.com/mattn/go-tflite"
)

// Left to itself, malloc raises this threshold, and then keeps large blocks once they are freed.
func init() { C.mallopt(C.M_MMAP_THRESHOLD, 128<<10) }

// Version is that of the TFLite library in use.
func Version() string { return C.GoString(C.TfLiteVersion()) }

func newModel(file []byte) *tflite.Model {
	model := C.TfLiteModelCreate(unsafe.Pointer(&file[0]), C.size_t(len(file)))
	if model == nil {
		return nil
	}
	return (*tflite.Model)(unsafe.Pointer(&model)) // a struct of that one pointer
}

// xnnpack is the delegate without which the landmark networks run ten times slower.
type xnnpack struct{ ptr unsafe.Pointer }

// newXNNPACK returns a delegate with no threads of its own. TFLite 2.9 must be asked to take
// int8 operators. Later releases take them by default, and lay their options out differently.
func newXNNPACK() xnnpack {
	if !strings.HasPrefix(Version(), "2.9.") {
		return xnnpack{C.TfLiteXNNPackDelegateCreate(nil)}
	}
	const signedInt8 = 1
	options := unsafe.Pointer(&struct {
		threads, flags int32
		weightsCache   uintptr
	}{flags: signedInt8})
	return xnnpack{C.TfLiteXNNPackDelegateCreate(options)}
}

func (x xnnpack) Ptr() unsafe.Pointer { return x.ptr }

func (x xnnpack) Delete() { C.TfLiteXNNPackDelegateDelete(x.ptr) }
