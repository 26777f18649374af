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
// reports whether that entry, and nothing else, would be spoken.
func Rehearse(ctx context.Context, nets *vision.Nets, classifier *classify.Classifier, e *phrasebook.Entry, fps float64) (bool, error) {
	results, err := Clip(classifier, segment.Defaults, func(each func(body.Body)) error {
		return track.Clip(ctx, nets, video.Drawn(figure.Perform(e.Guide), fps), track.All, each)
	})
	return len(results) == 1 && results[0].Entry == e.ID, err
}
