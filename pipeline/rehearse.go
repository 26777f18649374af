package pipeline

import (
	"context"

	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/classify"
	"bayan/pipeline/segment"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Rehearse has the drawn signer perform an entry's guide before the real landmark networks, and
// returns the confidence with which that entry, and nothing else, would be spoken, or else zero.
func Rehearse(ctx context.Context, nets *vision.Nets, classifier *classify.Classifier, e *phrasebook.Entry, fps float64) (float64, error) {
	results, err := Clip(classifier, segment.Defaults, func(each func(body.Body)) error {
		return track.Clip(ctx, nets, video.Drawn(figure.Perform(e.Guide), fps), track.All, each)
	})
	if len(results) != 1 || results[0].Entry != e.ID {
		return 0, err
	}
	return results[0].Confidence, err
}
