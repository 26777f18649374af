package track

import (
	"image"
	"math/rand/v2"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/vision"
	"bayan/pipeline/video"
)

// watch shows a tracker some seconds of a noisy camera, and returns the bodies and what they cost.
func watch(options vision.Options, seconds, fps float64, picture func(time float64) *image.RGBA) (bodies []body.Body, _ vision.Usages) {
	nets, frame, rng := rig.Must(vision.Load(options)), video.NewFrame(), rand.New(rand.NewPCG(1, 1))
	defer nets.Close()
	defer frame.Close()
	tracker := New(nets, Needed)
	for i := range int(seconds * fps) {
		if time := float64(i) / fps; tracker.Due(time) {
			p := picture(time)
			for j, v := range p.Pix {
				p.Pix[j] = max(v, 7) - uint8(rng.Uint32()&7)
			}
			rig.Check(frame.SetImage(p))
			bodies = append(bodies, rig.Must(tracker.Track(frame, time)))
		}
	}
	return bodies, nets.Usage
}

func wall(float64) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 80, 64)) }

func TestAnEmptyCounterCostsAlmostNothing(t *testing.T) {
	bodies, used := watch(vision.Options{}, 60, 30, wall)
	if len(bodies) > 62*idleRate || used[vision.Detecting].Runs > 40 || used[vision.Posing].Runs > 0 {
		t.Errorf("a minute took %d frames and %+v", len(bodies), used)
	}
}

func TestARestingHandGetsNoNetwork(t *testing.T) {
	signer := figure.New()
	for fps, want := range map[float64]int{8: 16, 15: 20, 25: 20, 30: 20, 60: 20} {
		bodies, used := watch(vision.Options{}, 2, fps, func(float64) *image.RGBA { return signer.Draw(&body.Resting) })
		if len(bodies) < want || len(bodies) > want+1 || used[vision.Handling].Runs > 0 || used[vision.Posing].Runs > 4 {
			t.Errorf("two seconds at %v fps took %d frames and %+v", fps, len(bodies), used)
		}
	}
}

func TestAVisitorWhoSignsAtOnceIsCaught(t *testing.T) {
	const arrival = 10.05
	signer, p := figure.New(), raising(body.Resting, body.Right, -0.7)
	bodies, _ := watch(vision.Options{}, arrival+0.2, 30, func(time float64) *image.RGBA {
		if time < arrival {
			return wall(time)
		}
		return signer.Draw(&p)
	})
	expect(t, bodies[len(bodies)-1], &p, body.Right)
}

func TestEveryChoiceOfNetworksFollowsBothHands(t *testing.T) {
	motion := body.Motion{raising(raising(body.Resting, body.Left, 0.8), body.Right, -0.8), raising(raising(body.Resting, body.Left, 0.4), body.Right, -0.5)}
	signer := figure.New()
	for _, options := range []vision.Options{
		{Precision: vision.Float}, {Precision: vision.Int8, Parallel: true},
		{Precision: vision.Float, Light: true, Parallel: true}, {Precision: vision.Int8, Light: true},
	} {
		bodies, _ := watch(options, 1, 30, func(time float64) *image.RGBA { return signer.Draw(new(motion.At(float32(time)))) })
		for _, b := range bodies {
			expect(t, b, new(motion.At(float32(b.Time))), body.Left)
			expect(t, b, new(motion.At(float32(b.Time))), body.Right)
		}
	}
}

func TestFollowingASignerAllocatesNothing(t *testing.T) {
	nets := rig.Must(vision.Load(vision.Options{Parallel: true}))
	defer nets.Close()
	frames := [2]*video.Frame{video.NewFrame(), video.NewFrame()}
	for i, x := range [2]float32{0.6, 0.7} {
		defer frames[i].Close()
		rig.Check(frames[i].SetImage(figure.New().Draw(new(raising(raising(body.Resting, body.Left, x), body.Right, -x)))))
	}
	tracker, i := New(nets, Needed), 0
	if count := testing.AllocsPerRun(20, func() { i++; rig.Must(tracker.Track(frames[i%2], float64(i)/Rate)) }); count > 0 {
		t.Errorf("a frame makes %v allocations", count)
	}
}

// BenchmarkFrame tracks frames of a real sign, for scripts/arm64.sh to count its instructions.
func BenchmarkFrame(b *testing.B) {
	for _, precision := range []vision.Precision{vision.Float, vision.Int8} {
		b.Run(precision.String(), func(b *testing.B) {
			nets, frame := rig.Must(vision.Load(vision.Options{Precision: precision})), video.NewFrame()
			defer nets.Close()
			defer frame.Close()
			clip, tracker := rig.Must(video.Open(rig.Data(b, "intel-asl/book.mkv"), video.View{})), New(nets, Needed)
			defer clip.Close()
			for b.Loop() {
				time := rig.Must(clip.Next())
				for time < 0.8 || !tracker.Due(time) {
					time = rig.Must(clip.Next())
				}
				rig.Check(clip.Read(frame))
				rig.Must(tracker.Track(frame, time))
			}
		})
	}
}
