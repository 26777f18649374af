package main

import (
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

func recognised(t *testing.T, args ...string) []line {
	r := bayan(t, append([]string{"recognize", "--json"}, args...)...)
	if r.status != 0 {
		t.Fatalf("%+v", r)
	}
	return lines(r)
}

func expectSilence(t *testing.T, files []string) {
	answers := recognised(t, files...)
	if !slices.ContainsFunc(answers, func(l line) bool { return l.Outcome != sentence.None }) {
		t.Error("no signing was found, so nothing was tested")
	}
	for _, l := range answers {
		if l.Outcome == sentence.Sure || l.Entry != "" || l.Text != "" {
			t.Errorf("spoke for %s: %+v", l.File, l)
		}
	}
}

func TestTalkingWithTheHandsIsNeverSpoken(t *testing.T) {
	expectSilence(t, rig.Glob(t, "talkers", "*.npy"))
}

func TestTouchingTheFaceIsNeverSpoken(t *testing.T) {
	expectSilence(t, rig.Glob(t, "outside/face-touching", "*")[:2]) // `make accuracy` tries them all.
}

// gesture is a half-closed right hand at a place, pointing along a bearing, and rubbing by so much.
func gesture(at body.Point, bearing, rub float32) body.Motion {
	m := slices.Repeat(body.Motion{body.Resting}, 20)
	for i := range m {
		hand, swing := &m[i].Hands[body.Right], float32(math.Sin(1.7*float64(i)))
		for joint := 1; joint < body.HandPoints; joint++ {
			finger, step := float32((joint-1)/4), float32((joint-1)%4)
			hand[joint] = body.Point{X: 0.11 - 0.045*finger, Y: -0.25 - 0.05*step + 0.01*step*step*(1+5*rub*swing), Z: -0.04 * step}
			if finger == 0 {
				hand[joint] = body.Point{X: 0.06 + 0.02*step, Y: -0.06 - 0.06*step, Z: -0.03 * step}
			}
		}
		hand[body.HandWrist] = body.Point{}
		*hand = hand.Map(func(p body.Point) body.Point { return p.Turn(bearing) }).At(at.Add(body.Point{Y: rub * swing}))
		m[i].Elbows[body.Right] = body.Point{X: -0.75, Y: 0.7 + at.Y/2}
	}
	return figure.Perform(m)
}

func TestScratchingAndHandingOverAreNeverSpoken(t *testing.T) {
	var files []string
	for name, m := range map[string]body.Motion{
		"scratching the head":  gesture(body.Point{X: -0.45, Y: -0.6}, 0.7, 0.04),
		"scratching the neck":  gesture(body.Point{X: -0.25, Y: 0.05}, 0.5, 0.04),
		"scratching an arm":    gesture(body.Point{X: 0.3, Y: 0.45}, 1.4, 0.06),
		"handing over":         gesture(body.Point{X: -0.3, Y: 0.6}, 1.9, 0),
		"handing over, higher": gesture(body.Point{X: -0.7, Y: 0.35}, -1.3, 0),
	} {
		files = append(files, rig.Array(filepath.Join(t.TempDir(), name+".npy"), rig.Bodies(m, 30)))
	}
	expectSilence(t, files)
}

func TestALetterIsReadFromVideoAndFromAPhotoOfTheHandAlone(t *testing.T) {
	book := rig.Must(phrasebook.Starter())
	sheen := book.Entries[book.Index("0044")]
	photo := filepath.Join(t.TempDir(), "whole.png")
	file := rig.Must(os.Create(photo))
	defer file.Close()
	rig.Check(png.Encode(file, figure.New().Draw(&sheen.Guide[0])))
	closeUp := rig.FFmpeg(t, "hand.jpg", "-i", photo, "-vf", "crop=170:170:175:160,hflip")
	got := recognised(t, rig.Film(t, figure.Perform(sheen.Guide)), photo, closeUp)
	for _, l := range got {
		if len(got) != 3 || len(l.Candidates) == 0 || l.Candidates[0].Entry != sheen.ID {
			t.Errorf("%+v", l)
		}
	}
}
