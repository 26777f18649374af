package accuracy

import (
	"path/filepath"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

const (
	// rested gives a clip a rest on each side, the right way round, in a picture that is wide enough for two.
	rested = "[0]fps=10,hflip,scale=480:480,tpad=start_duration=1:stop_duration=1:start_mode=clone:stop_mode=clone,"
	alone  = rested + "pad=800:480:160:0:0x55b0a5"
	// standing is another signer's first frame, cropped to them.
	standing = "[1]trim=end_frame=1,hflip,scale=480:480,crop=290:480:85:0[other];"
)

// scenes are filters of ffmpeg.
var scenes = []struct{ name, filter string }{
	{"a companion at the edge", standing + alone + "[one];[one][other]overlay=510:0"},
	{"a companion in the middle", standing + rested + "crop=440:480:40:0,pad=800:480:0:0:0x55b0a5[one];[one][other]overlay=370:0"},
}

// read returns the answers to a clip.
func read(t *testing.T, nets *vision.Nets, model *recognise.Model, clip string) []recognise.Result {
	var bodies []body.Body
	keep := func(b body.Body) { bodies = append(bodies, b) }
	rig.Check(track.Clip(t.Context(), nets, rig.Must(video.Open(clip, video.View{})), track.Needed, keep))
	return rig.Must(recognise.Answer(model, segment.Defaults, bodies))
}

// outcomes are the counts of a scene's clips whose entry came first, and of the answers that were spoken.
type outcomes struct{ first, right, wrong int }

func (o *outcomes) add(answers []recognise.Result, entry string) {
	first := false
	for _, answer := range answers {
		isFirst := len(answer.Candidates) > 0 && answer.Candidates[0].Entry == entry
		first = first || isFirst
		switch {
		case answer.Outcome != sentence.Sure:
		case isFirst:
			o.right++
		default:
			o.wrong++
		}
	}
	if first {
		o.first++
	}
}

// The starter was trained on these clips, so they show only what a scene takes away. The floor lies
// below what was measured, to catch a change for the worse, and falls short of the target in docs/results.md.
func TestASignerIsReadBesideALargerCompanion(t *testing.T) {
	needLong(t)
	nets, model := rig.Must(vision.Load(vision.Options{})), rig.Must(recognise.Load(rig.Must(phrasebook.Starter())))
	defer nets.Close()
	defer model.Close()
	clips, other := rig.Glob(t, "karsl50", "01/*/1.mp4"), rig.Data(t, "karsl50/02/0328/1.mp4")
	try := func(t *testing.T, filter string) (got outcomes) {
		for i := 0; i < len(clips); i += 3 {
			clip := rig.FFmpeg(t, "clip.avi", "-i", clips[i], "-i", other, "-filter_complex", filter, "-r", "10", "-q:v", "2")
			got.add(read(t, nets, model, clip), filepath.Base(filepath.Dir(clips[i])))
		}
		t.Logf("%+v", got)
		return got
	}
	untouched := try(t, alone)
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			if got := try(t, scene.filter); 10*got.first < 7*untouched.first || got.wrong > 0 {
				t.Errorf("%+v, against %+v untouched", got, untouched)
			}
		})
	}
}
