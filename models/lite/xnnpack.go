package lite

/*
// Declared here because go-tflite's own xnnpack package does not link against the C library.
void *TfLiteXNNPackDelegateCreate(const void *options);
void TfLiteXNNPackDelegateDelete(void *delegate);
const char *TfLiteVersion(void);
*/
import "C"

import "unsafe"

// Version is that of the TFLite library in use.
func Version() string { return C.GoString(C.TfLiteVersion()) }

// xnnpack is the delegate without which the landmark networks run ten times slower.
type xnnpack struct{ ptr unsafe.Pointer }

// newXNNPACK takes the default options, one thread, whose layout then cannot differ between
// versions of the library.
func newXNNPACK() xnnpack { return xnnpack{C.TfLiteXNNPackDelegateCreate(nil)} }

func (x xnnpack) Ptr() unsafe.Pointer { return x.ptr }

func (x xnnpack) Delete() { C.TfLiteXNNPackDelegateDelete(x.ptr) }
