package video

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
)

// card is twice as wide as it is high, and red in its top left corner.
const card = "color=black:160x80:r=30:d=2,drawbox=0:0:40:40:red:fill"

// play reads a file to its end, and returns the frames' times.
func play(path string, view View, each func(*Frame)) (times []float64, err error) {
	reader, err := Open(path, view)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	frame := NewFrame()
	defer frame.Close()
	for _, err = reader.Next(); err == nil; _, err = reader.Next() {
		if err = reader.Read(frame); err != nil {
			break
		}
		times = append(times, frame.Time)
		each(frame)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return times, err
}

func TestPicturesStandUpright(t *testing.T) {
	stored := func(name, filter string, args ...string) string {
		return rig.FFmpeg(t, name, append([]string{"-f", "lavfi", "-i", card + "," + filter}, args...)...)
	}
	jpeg := rig.Must(os.ReadFile(stored("a.jpg", "transpose=cclock", "-frames:v", "1")))
	const turnClockwise = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	for name, c := range map[string]struct {
		path string
		view View
	}{
		"plain":         {path: stored("a:b %d.mp4", "null")},
		"tagged 90":     {path: rig.Rotated(t, stored("a.mp4", "transpose=cclock"), 90)},
		"tagged 180":    {path: rig.Rotated(t, stored("a.mp4", "hflip,vflip"), 180)},
		"tagged 270":    {path: rig.Rotated(t, stored("a.mp4", "transpose=clock"), 270)},
		"narrow pixels": {path: stored("a.mp4", "scale=80:80")},
		"mirrored":      {stored("a.mp4", "hflip"), View{Mirrored: true}},
		"on its side":   {stored("a.mp4", "hflip,transpose=cclock"), View{Mirrored: true, Rotate: 90}},
		"EXIF":          {path: rig.Write(filepath.Join(t.TempDir(), "a.JPG"), slices.Concat(jpeg[:2], []byte(turnClockwise), jpeg[2:]))},
	} {
		var rgb [3]float32
		var aspect float32
		_, err := play(c.path, c.view, func(f *Frame) {
			aspect = f.Aspect()
			f.Crop(body.Region{Centre: body.Point{X: 0.25, Y: 0.25}, Size: 0.1}, 1, rgb[:])
		})
		if err != nil || aspect != 2 || rgb[0] < 0.8 || rgb[2] > 0.2 {
			t.Errorf("%s: aspect %v, corner %v, error %v", name, aspect, rgb, err)
		}
	}
}

func TestWholeFilesAreReadByTheirTimestamps(t *testing.T) {
	const uneven = `select='lt(t,1)+not(mod(n,5))'`
	plain := rig.FFmpeg(t, "a.mp4", "-f", "lavfi", "-i", card)
	for name, c := range map[string]struct {
		path string
		last float64
	}{
		"constant":          {plain, 1.97},
		"variable mp4":      {rig.FFmpeg(t, "a.mp4", "-i", plain, "-vf", uneven, "-vsync", "vfr", "-bf", "0"), 1.83},
		"variable mkv":      {rig.FFmpeg(t, "a.mkv", "-i", plain, "-vf", uneven, "-vsync", "vfr"), 1.83},
		"trimmed":           {rig.FFmpeg(t, "a.mp4", "-ss", "1", "-i", plain, "-c", "copy"), 0.97},
		"longer sound":      {rig.FFmpeg(t, "a.mp4", "-i", plain, "-f", "lavfi", "-i", "sine=d=3"), 1.97},
		"longer sound, mkv": {rig.FFmpeg(t, "a.mkv", "-i", plain, "-f", "lavfi", "-i", "sine=d=3"), 1.97},
	} {
		times, err := play(c.path, View{}, func(*Frame) {})
		if err != nil || !slices.IsSorted(times) || math.Abs(times[len(times)-1]-c.last) > 0.1 {
			t.Errorf("%s: times %.2f, error %v", name, times, err)
		}
	}
}

func badFiles(t *testing.T) map[string]string {
	dir := t.TempDir()
	cut := func(name string, args ...string) string {
		whole := rig.Must(os.ReadFile(rig.FFmpeg(t, name, append([]string{"-f", "lavfi", "-i", "testsrc=d=2:r=30,noise=alls=30:allf=t"}, args...)...)))
		return rig.Write(filepath.Join(dir, name), whole[:len(whole)*2/3])
	}
	return map[string]string{
		filepath.Join(dir, "missing.mp4"): "no such file",
		dir:                               "is a directory",
		rig.Write(filepath.Join(dir, "empty.mp4"), nil):                              "empty",
		rig.Write(filepath.Join(dir, "words.mp4"), []byte("words")):                  "not a video",
		rig.Write(filepath.Join(dir, "words.txt"), bytes.Repeat([]byte("a\n"), 9e3)): "not a video",
		rig.Write(filepath.Join(dir, "words.png"), []byte("words")):                  "not a photo",
		rig.FFmpeg(t, "sound.mp4", "-f", "lavfi", "-i", "sine=d=1"):                  "not a video",
		cut("a.mp4"):                           "cut off",
		cut("b.mp4", "-movflags", "faststart"): "cut off",
		cut("c.mkv"):                           "cut off",
		cut("d.avi"):                           "cut off",
		cut("e.jpg", "-frames:v", "1"):         "cut off",
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for path, want := range badFiles(t) {
		if _, err := play(path, View{}, func(*Frame) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", filepath.Base(path), want, err)
		}
	}
}
