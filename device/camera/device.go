package camera

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"bayan/pipeline/video"
)

// device is a V4L2 camera. Its number can change when it is plugged in again, so it is followed
// by the link that udev names after its make and serial number.
type device struct {
	root, name string

	mu     sync.Mutex // an abandoned opening may still be running
	stable string
}

func (d *device) open(mode video.Mode, view video.View) (*video.Live, error) {
	path, err := d.find()
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0) // for the causes that OpenCV does not name
	if errors.Is(err, fs.ErrPermission) {
		return nil, errors.New("permission denied: add this user to the group video")
	} else if err != nil {
		return nil, err
	}
	keepFrameRate(file)
	_ = file.Close()
	return video.OpenDevice(path, mode, view)
}

// find returns the camera's device file of the moment.
func (d *device) find() (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	links, _ := filepath.Glob(d.root + "/v4l/by-id/*-index0") // the pattern is well formed
	candidates := []string{d.name}
	switch {
	case d.stable != "":
		candidates = []string{d.stable}
	case d.name == "auto":
		// A Raspberry Pi's codecs are numbered from 10.
		numbered, _ := filepath.Glob(d.root + "/video[0-9]")
		candidates = slices.Concat(links, numbered)
	}
	for _, candidate := range candidates {
		path, err := filepath.EvalSymlinks(candidate)
		if err != nil {
			continue
		}
		for _, link := range links {
			if target, _ := filepath.EvalSymlinks(link); target == path && d.name != "auto" {
				d.stable = link
			}
		}
		return path, nil
	}
	return "", errors.New("it is not plugged in")
}
