package recognise

import (
	"context"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/vision"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Rehearse has the drawn signer perform a guide before the real landmark networks, and returns
// the answer. Its outcome is None unless there was exactly one.
func Rehearse(ctx context.Context, nets *vision.Nets, model *Model, guide body.Motion, fps float64) (sentence.Sentence, error) {
	results, err := Clip(model, segment.Defaults, func(each func(body.Body)) error {
		return track.Clip(ctx, nets, video.Drawn(figure.Perform(guide), fps), track.Needed, each)
	})
	if len(results) != 1 {
		return sentence.Blank(sentence.None, ""), err
	}
	return results[0].Sentence, err
}
