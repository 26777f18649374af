package video

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gocv.io/x/gocv"
)

// Reader goes through frames in order. One that is passed over costs much less than one that is read.
type Reader interface {
	// Next moves to the next frame, and returns its time in seconds, or io.EOF after the last.
	Next() (float64, error)
	// Read fills a frame with that one.
	Read(*Frame) error
	Close()
}

// maxPixels is 8K video, or a 50-megapixel photo.
const maxPixels = 52_000_000

// Open opens a video, or a photo as a video of one frame. Its rotation tag is obeyed, and the
// view is applied after that.
func Open(path string, view View) (Reader, error) {
	path, err := filepath.Abs(path) // FFmpeg would take a name such as "a:b.mp4" for a protocol
	if err != nil {
		return nil, err
	}
	if err := readable(path); err != nil {
		return nil, err
	}
	if IsPhoto(path) {
		return &photo{path: path, view: view}, nil
	}
	return openClip(path, view)
}

// IsPhoto judges by the file's name.
func IsPhoto(path string) bool { return hasExtension(path, ".jpg", ".jpeg", ".png", ".bmp", ".webp") }

// IsVideo judges by the file's name.
func IsVideo(path string) bool {
	return hasExtension(path, ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".wmv", ".3gp", ".mts", ".ts", ".flv", ".ogv")
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// readable names the causes that OpenCV does not.
func readable(path string) error {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		_, err = file.Read(make([]byte, 1))
	}
	if errors.Is(err, io.EOF) {
		return errors.New("the file is empty")
	}
	return errors.Unwrap(err) // without the path, which the caller gives as the user typed it
}

func checkSize(width, height int) error {
	if width*height > maxPixels {
		return fmt.Errorf("the picture is %dx%d, and the limit is %d megapixels", width, height, maxPixels/1_000_000)
	}
	return nil
}

// openCapture opens a file with FFmpeg.
func openCapture(path string) (*gocv.VideoCapture, error) {
	capture, err := gocv.VideoCaptureFileWithAPI(path, gocv.VideoCaptureFFmpeg)
	// FFmpeg plays any .txt file as a film of a terminal.
	if err != nil || capture.CodecString() == "ansi" {
		_ = capture.Close() // gocv allocates it even when it fails
		return nil, errors.New("not a video, or one that is cut off or damaged")
	}
	return capture, nil
}
