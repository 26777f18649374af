package body_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
)

func randomBody(rng *rand.Rand) body.Body {
	point := func(body.Point) body.Point { // in sixty-fourths, so that the arithmetic is exact
		return body.Point{X: float32(1+rng.IntN(64)) / 64, Y: float32(1+rng.IntN(64)) / 64, Z: float32(rng.IntN(64)) / 64}
	}
	b := body.Body{Aspect: 2}
	for i := range b.Pose {
		b.Pose[i], b.Visibility[i] = point(body.Point{}), rng.Float32()
	}
	b.Hands[body.Right] = body.Hand{}.Map(point)
	return b
}

func TestMirrorSwapsSidesAndTwiceIsNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		b := randomBody(rng)
		m := b.Mirror()
		if m.Hands[body.Right].Found() || m.Hands[body.Left][4].X != b.Aspect-b.Hands[body.Right][4].X {
			t.Fatal("the right hand did not become the left")
		}
		for _, pair := range [][2]int{{1, 4}, {3, 6}, {7, 8}, {15, 16}, {31, 32}} {
			if m.Pose[pair[0]].Y != b.Pose[pair[1]].Y || m.Visibility[pair[1]] != b.Visibility[pair[0]] {
				t.Fatalf("points %v did not swap", pair)
			}
		}
		if m.Mirror() != b {
			t.Fatal("mirroring twice changed the body")
		}
	}
}

func array(bodies ...body.Body) []byte {
	var file bytes.Buffer
	rig.Check(body.WriteArray(&file, bodies))
	return file.Bytes()
}

func TestArrayRoundTrip(t *testing.T) {
	b := randomBody(rand.New(rand.NewPCG(1, 1)))
	damaged := b
	damaged.Hands[body.Left] = b.Hands[body.Right]
	damaged.Hands[body.Left][8].X = float32(math.NaN())
	got := body.FromRows(rig.Must(body.ReadRows(bytes.NewReader(array(b, body.Body{Aspect: 2}, damaged)))), 4, 2)
	if len(got) != 3 || got[0] != b || got[1].Present() || got[2].Time != 0.5 || got[2].Hands != b.Hands {
		t.Errorf("read %v", got)
	}
}

func TestBadArraysNameTheCause(t *testing.T) {
	good := array(body.Body{Aspect: 1}, body.Body{Aspect: 1})
	for want, file := range map[string][]byte{
		"not a NumPy":       []byte("hello"),
		"header is damaged": good[:30],
		"or its header":     append([]byte("\x93NUMPY\x02\x00\xff\xff\xff\xff"), good...),
		"cut off":           good[:len(good)-4],
		"shape":             bytes.Replace(good, []byte("258"), []byte("259"), 1),
		"not float32":       bytes.Replace(good, []byte("<f4"), []byte("<i4"), 1),
		"holds <f4":         bytes.Replace(good, []byte("'<f4', "), []byte("<f4,   "), 1),
		"0 frames":          bytes.Replace(good, []byte("(2,"), []byte("(0,"), 1),
	} {
		if _, err := body.ReadRows(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAspectIsJudgedFromTheFace(t *testing.T) {
	for name, want := range map[string]float64{"mlr511/user07/G01/R01.npy": 16.0 / 9, "reference/intel-asl/book.npy": 4.0 / 3, "talkers/0.npy": 1} {
		bodies := rig.ReadArray(rig.Data(t, name), 30, 0)
		if got := float64(bodies[0].Aspect); math.Abs(got/want-1) > 0.1 {
			t.Errorf("%s: aspect %.2f, want %.2f", name, got, want)
		}
	}
}

func FuzzReadRows(f *testing.F) {
	f.Add(array(randomBody(rand.New(rand.NewPCG(1, 1)))))
	f.Fuzz(func(t *testing.T, file []byte) {
		rows, _ := body.ReadRows(bytes.NewReader(file))
		if bodies := body.FromRows(rows, 30, 0); len(bodies)*(body.Columns-body.PosePoints)*4 > len(file) {
			t.Errorf("%d bodies from %d bytes", len(bodies), len(file))
		}
	})
}
