package rig

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
)

// Demos returns the starter's entries that the drawn signer gets right, sentences first.
func Demos() (entries []phrasebook.Entry) {
	for _, e := range Must(phrasebook.Starter()).Entries {
		if e.Demo {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b phrasebook.Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	return entries
}

// DemoLine returns the starter's entries that the drawn signer gets right in a row.
func DemoLine() (entries []phrasebook.Entry) {
	book := Must(phrasebook.Starter())
	for _, id := range book.DemoLine {
		entries = append(entries, book.Entries[book.Index(id)])
	}
	return entries
}

// Line returns the guides of some entries, signed with the hands kept up.
func Line(entries ...phrasebook.Entry) body.Motion {
	var guides []body.Motion
	for _, e := range entries {
		guides = append(guides, e.Guide)
	}
	return figure.Line(guides...)
}

// Reworded returns a phrasebook that differs from the starter only in its first demonstration's text.
func Reworded(text string) *phrasebook.Book {
	book := Must(phrasebook.Starter())
	e := &book.Entries[book.Index(Demos()[0].ID)]
	e.Text, e.Speech = text, ""
	return book
}

// Encoded returns a phrasebook's file.
func Encoded(book *phrasebook.Book) []byte {
	var file bytes.Buffer
	Check(book.Encode(&file))
	return file.Bytes()
}

// Bodies returns what a perfect tracker would make of a motion, at a frame rate.
func Bodies(m body.Motion, fps float64) []body.Body {
	bodies := make([]body.Body, 1+int(m.Seconds()*fps))
	for i := range bodies {
		b := body.Body{Time: float64(i) / fps, Aspect: 4.0 / 3}
		p := m.At(float32(b.Time / m.Seconds()))
		for point := range b.Pose {
			b.Pose[point], b.Visibility[point] = p.Nose, 1
		}
		for _, s := range body.Sides {
			outward := float32(1 - 2*s)
			b.Pose[body.Eye(s)] = p.Nose.Add(body.Point{X: 0.09 * outward, Y: -0.09})
			b.Pose[body.Ear+s] = p.Nose.Add(body.Point{X: 0.185 * outward, Y: -0.05})
			b.Pose[body.Mouth+s] = p.Nose.Add(body.Point{X: 0.06 * outward, Y: 0.11})
			b.Pose[body.Shoulder+s], b.Pose[body.Elbow+s] = body.Resting.Shoulders[s], p.Elbows[s]
			b.Pose[body.Wrist+s] = p.Hands[s][body.HandWrist]
			if p.Hands[s].Found() {
				b.Hands[s] = p.Hands[s]
			}
		}
		bodies[i] = b.Map(func(p body.Point) body.Point { return p.Scale(0.3).Add(body.Point{X: 0.65, Y: 0.4}) })
	}
	return bodies
}

// Shaken turns the heads of some bodies, by shoulder widths at each time.
func Shaken(bodies []body.Body, turn func(time float64) float64) []body.Body {
	for i := range bodies {
		b := &bodies[i]
		b.Pose[body.Nose].X += float32(turn(b.Time)) * b.Width()
	}
	return bodies
}

// Shaking is a shake of the head, for Shaken and FilmTurning. The pose network sees under half of the turn of a
// drawn face, and this one then measures as a real person's shake does.
func Shaking(time float64) float64 { return 0.08 * math.Sin(2*math.Pi*2.5*time) }

// Array writes bodies as a landmark array.
func Array(path string, bodies []body.Body) string {
	var array bytes.Buffer
	Check(body.WriteArray(&array, bodies))
	return Write(path, array.Bytes())
}

// ReadArray returns the bodies in a landmark array.
func ReadArray(path string, fps, aspect float64) []body.Body {
	return body.FromRows(Must(body.ReadRows(bytes.NewReader(Must(os.ReadFile(path))))), fps, aspect)
}

// Film returns a video of the drawn signer making a motion.
func Film(t testing.TB, m body.Motion) string {
	t.Helper()
	return FilmTurning(t, m, func(float64) float64 { return 0 })
}

// FilmTurning is Film, with the face turned by some shoulder widths at each time.
func FilmTurning(t testing.TB, m body.Motion, turn func(time float64) float64) string {
	t.Helper()
	var pixels bytes.Buffer
	var size string
	signer := figure.New()
	for i := range m {
		signer.Turn = float32(turn(float64(i) / body.Rate))
		picture := signer.Draw(&m[i])
		pixels.Write(picture.Pix)
		size = strconv.Itoa(picture.Rect.Dx()) + "x" + strconv.Itoa(picture.Rect.Dy())
	}
	path := filepath.Join(t.TempDir(), "drawn.mp4")
	ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size,
		"-r", strconv.Itoa(body.Rate), "-i", "-", "-pix_fmt", "yuv420p", "-preset", "ultrafast", "-crf", "16", path)
	ffmpeg.Stdin = &pixels
	if output, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, output)
	}
	return path
}

// Rotated returns a copy of a video with a tag that says to turn it clockwise by 90, 180 or 270
// degrees. The tag is written here because FFmpeg's option for it differs between releases.
func Rotated(t testing.TB, path string, degrees int) string {
	t.Helper()
	const one, minusOne = 0x0001_0000, 0xffff_0000
	matrix := map[int][5]uint32{90: {0, one, 0, minusOne, 0}, 180: {minusOne, 0, 0, 0, minusOne}, 270: {0, minusOne, 0, one, 0}}
	data := Must(os.ReadFile(path))
	Must(binary.Encode(data[bytes.LastIndex(data, []byte("tkhd"))+44:], binary.BigEndian, matrix[degrees]))
	return Write(filepath.Join(t.TempDir(), "rotated.mp4"), data)
}
