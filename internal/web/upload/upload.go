// Package upload reads the files that are sent to a page, without a disk and without slowing a camera.
package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"

	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/video"
)

// Hold keeps a request's body in memory, so that no picture reaches a disk. OpenCV needs a path,
// and its extension, so it gets those from a link.
func Hold(r *http.Request, extension string, limit int64) (path string, discard func(), err error) {
	if r.ContentLength > limit {
		return "", nil, problem.New("it is over %d MB", limit>>20)
	}
	fd, err := unix.MemfdCreate("dropped", unix.MFD_CLOEXEC)
	if err != nil {
		return "", nil, err
	}
	memory := os.NewFile(uintptr(fd), fmt.Sprint("/proc/self/fd/", fd))
	folder, err := os.MkdirTemp("", "bayan")
	path, discard = filepath.Join(folder, "file"+extension), func() { _ = errors.Join(memory.Close(), os.RemoveAll(folder)) }
	if err == nil {
		_, err = io.Copy(memory, http.MaxBytesReader(nil, r.Body, limit))
	}
	if err == nil {
		err = os.Symlink(memory.Name(), path)
	}
	if err != nil {
		discard()
	}
	return path, discard, err
}

// Bodies finds those in a file, without slowing a camera.
func Bodies(ctx context.Context, path string, format dataset.Format, maxSeconds float64) (bodies []body.Body, err error) {
	if !video.IsVideo(path) && !video.IsPhoto(path) && !dataset.IsArray(path) {
		return nil, problem.New("it is not a video, a photo or a landmark array")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	Gently(func() {
		var reader dataset.Reader
		defer reader.Close()
		err = reader.Read(ctx, path, format, func(b body.Body) {
			bodies = append(bodies, b)
			if b.Time-bodies[0].Time > maxSeconds {
				cancel(problem.New("it is over %g minutes long", maxSeconds/60))
			}
		})
	})
	return bodies, problem.Summarise(cmp.Or(context.Cause(ctx), err), "the video is damaged, or of a kind that cannot be read")
}

// Gently does some work on a thread that gives way to recognition, and that ends with the work.
func Gently(work func()) {
	const lowestPriority = 19
	var thread sync.WaitGroup
	thread.Go(func() {
		runtime.LockOSThread()
		_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), lowestPriority) // A thread may always lower its own.
		work()
	})
	thread.Wait()
}
