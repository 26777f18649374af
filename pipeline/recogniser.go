// Package pipeline joins its parts into the one recogniser that serves a camera, a file and
// the drawn signer: frames in, sentences out, with no network or device.
package pipeline

import (
	"cmp"
	"math"

	"bayan/models/body"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
)

// Result is the answer to one segment, with its place on the source's clock.
type Result struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	sentence.Sentence
}

// Recogniser follows one stream of bodies.
type Recogniser struct {
	classifier *classify.Classifier
	segmenter  segment.Segmenter
}

// New returns a recogniser that has seen nobody yet.
func New(classifier *classify.Classifier, settings segment.Settings) *Recogniser {
	return &Recogniser{classifier, segment.Segmenter{Settings: settings}}
}

// Use changes the classifier, from the next answer on.
func (r *Recogniser) Use(classifier *classify.Classifier) { r.classifier = classifier }

// State is Empty, Ready or Signing.
func (r *Recogniser) State() sentence.State { return r.segmenter.State() }

// Add takes the next body, and answers the segment that it ends, if any. A segment has one answer,
// or one for each letter that was spelled in it.
func (r *Recogniser) Add(b body.Body) ([]Result, error) { return r.answer(r.segmenter.Add(b)) }

// Flush answers the segment that is open at the end of a clip, if any.
func (r *Recogniser) Flush() ([]Result, error) { return r.answer(r.segmenter.Flush()) }

// Forget drops the signer, and whatever they were in the middle of.
func (r *Recogniser) Forget() { r.segmenter.Add(body.Body{Time: math.Inf(1)}) }

func (r *Recogniser) answer(s *segment.Segment) ([]Result, error) {
	if s == nil {
		return nil, nil
	}
	sign := feature.Extract(s)
	answer, err := r.classifier.Classify(&sign)
	if err != nil {
		return nil, err
	}
	if letters, err := r.spell(&sign, &answer); letters != nil || err != nil {
		return letters, err
	}
	return []Result{{sign.Start, sign.End, answer}}, nil
}

// Clip answers every segment among the bodies that read passes on.
func Clip(classifier *classify.Classifier, settings segment.Settings, read func(each func(body.Body)) error) (results []Result, err error) {
	keep := func(more []Result, failure error) {
		results, err = append(results, more...), cmp.Or(err, failure)
	}
	r := New(classifier, settings)
	if failure := read(func(b body.Body) { keep(r.Add(b)) }); failure != nil {
		return nil, failure
	}
	keep(r.Flush())
	return results, err
}

// Answer is Clip, for bodies that are at hand. It never returns nil results without an error.
func Answer(classifier *classify.Classifier, settings segment.Settings, bodies []body.Body) ([]Result, error) {
	results, err := Clip(classifier, settings, func(each func(body.Body)) error {
		for _, b := range bodies {
			each(b)
		}
		return nil
	})
	return append([]Result{}, results...), err
}
