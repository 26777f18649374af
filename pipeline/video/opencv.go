package video

import (
	"os"

	"gocv.io/x/gocv"
)

// Version is that of the OpenCV library in use.
func Version() string { return gocv.OpenCVVersion() }

func init() {
	// OpenCV has too little to do here to gain from its threads, which spin while they wait.
	gocv.SetNumThreads(0)
	// FFmpeg would print its own complaints beside the errors returned here.
	const logLevel, quiet = "OPENCV_FFMPEG_LOGLEVEL", "-8"
	if os.Getenv(logLevel) == "" {
		_ = os.Setenv(logLevel, quiet) // fails only for a malformed name
	}
}
