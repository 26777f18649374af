package camera

// #include <linux/videodev2.h>
import "C"

import (
	"os"
	"syscall"
	"unsafe"
)

// keepFrameRate asks a camera not to lengthen its exposure past a frame, as many do in dim light, which slows
// and blurs a sign. The setting outlasts the file. A camera that has no such control refuses it, and is used as it is.
func keepFrameRate(device *os.File) {
	control := C.struct_v4l2_control{id: C.V4L2_CID_EXPOSURE_AUTO_PRIORITY, value: 0}
	_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, device.Fd(), C.VIDIOC_S_CTRL, uintptr(unsafe.Pointer(&control)))
}
