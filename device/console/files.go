package console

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
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/teach"
	"bayan/pipeline/video"
)

// Limits of a file that is dropped on the page.
const (
	maxFile    = 256 << 20
	maxSeconds = 600
)

// receive takes a file, whose name is in the query, for a use: try, take, list or phrasebook.
func (c *Console) receive(w http.ResponseWriter, r *http.Request, book *phrasebook.Book) error {
	if !c.reading.TryLock() {
		return errors.New("another file is being read")
	}
	defer c.reading.Unlock()
	name := r.URL.Query().Get("name")
	path, discard, err := hold(w, r, filepath.Ext(name))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer discard()
	if err := c.use(w, r, path, book); err != nil {
		return fmt.Errorf("%s: %s", name, strings.NewReplacer("phrasebook "+path+": ", "", path+": ", "").Replace(err.Error()))
	}
	return nil
}

func (c *Console) use(w http.ResponseWriter, r *http.Request, path string, book *phrasebook.Book) (err error) {
	locked := func(f func() error) error {
		c.update(func() { err = f() })
		return err
	}
	switch r.PathValue("use") {
	case "list":
		list, err := teach.ReadList(path)
		if err != nil {
			return err
		}
		return locked(func() error { return c.plan(list) })
	case "phrasebook":
		if book, err = phrasebook.Open(path); err != nil {
			return err
		}
	}
	classifier, err := classify.New(book)
	if err != nil {
		return err
	}
	defer classifier.Close()
	if r.PathValue("use") == "phrasebook" {
		return locked(func() error { return c.replace(book) })
	}
	bodies, err := bodiesIn(r.Context(), path, dataset.Format{Mirrored: r.URL.Query().Get("mirrored") == "true"})
	if err != nil {
		return err
	}
	if r.PathValue("use") == "take" {
		return locked(func() error {
			if c.job != nil {
				return errBusy
			} else if c.lesson == nil {
				return errNoLesson
			}
			c.lesson.touched = time.Now()
			return c.lesson.add(c.settings.Segment.Cut(bodies))
		})
	}
	results, err := pipeline.Clip(classifier, c.settings.Segment, func(each func(body.Body)) error {
		for _, b := range bodies {
			each(b)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return reply(w, append([]pipeline.Result{}, results...))
}

// bodiesIn finds the bodies in a file, on a thread that gives way to recognition and ends with the work.
func bodiesIn(ctx context.Context, path string, format dataset.Format) (bodies []body.Body, err error) {
	if !video.IsVideo(path) && !video.IsPhoto(path) && !dataset.IsArray(path) {
		return nil, errors.New("it is not a video, a photo or a landmark array")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	done := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), 19) // which a thread may always do
		var reader dataset.Reader
		defer reader.Close()
		err = reader.Read(ctx, path, format, func(b body.Body) {
			if bodies = append(bodies, b); b.Time-bodies[0].Time > maxSeconds {
				cancel(fmt.Errorf("it is over %d minutes long", maxSeconds/60))
			}
		})
		close(done)
	}()
	<-done
	return bodies, cmp.Or(context.Cause(ctx), err)
}

// hold keeps a request's body in memory, so that no picture reaches a disk. OpenCV needs a path,
// and its extension, so it gets those from a link.
func hold(w http.ResponseWriter, r *http.Request, extension string) (path string, discard func(), err error) {
	if r.ContentLength > maxFile {
		return "", nil, fmt.Errorf("it is over %d MB", maxFile>>20)
	}
	fd, err := unix.MemfdCreate("dropped", unix.MFD_CLOEXEC)
	if err != nil {
		return "", nil, err
	}
	memory := os.NewFile(uintptr(fd), fmt.Sprint("/proc/self/fd/", fd))
	folder, err := os.MkdirTemp("", "bayan")
	path, discard = filepath.Join(folder, "file"+extension), func() { _ = errors.Join(memory.Close(), os.RemoveAll(folder)) }
	if err == nil {
		_, err = io.Copy(memory, http.MaxBytesReader(w, r.Body, maxFile))
	}
	if err == nil {
		err = os.Symlink(memory.Name(), path)
	}
	if err != nil {
		discard()
	}
	return path, discard, err
}
