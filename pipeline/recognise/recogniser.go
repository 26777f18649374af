package recognise

import (
	"cmp"
	"math"

	"bayan/models/body"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
)

const (
	// previewPeriod is the seconds between two readings of a segment that is still open.
	previewPeriod = 0.25
	// unsettled is the last postures of such a segment, which the next frames may yet change.
	unsettled = 2
)

// Result is the answer to one segment, with its place on the source's clock.
type Result struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	sentence.Sentence
	// Sign is what was read. The results of a whole clip do not keep it.
	Sign *feature.Sign `json:"-"`
}

// Recogniser follows one stream of bodies. The same one serves a camera, a file and the drawn signer.
type Recogniser struct {
	segmenter segment.Segmenter
	reading   *reading
	preview   []sentence.Word
	previewed float64 // the end of the segment when it was last read
}

// New returns a recogniser that has seen nobody yet.
func New(model *Model, settings segment.Settings) *Recogniser {
	return &Recogniser{segmenter: segment.Segmenter{Settings: settings}, reading: model.begin()}
}

// Use changes the model. A segment that is open is read afresh.
func (r *Recogniser) Use(model *Model) { r.reading, r.preview = model.begin(), nil }

// State is Empty, Ready or Signing.
func (r *Recogniser) State() sentence.State { return r.segmenter.State() }

// Add takes the next body, and answers the segment that it ends, if any.
func (r *Recogniser) Add(b body.Body) (*Result, error) { return r.answer(r.segmenter.Add(b)) }

// Flush answers the segment that is open at the end of a clip, if any.
func (r *Recogniser) Flush() (*Result, error) { return r.answer(r.segmenter.Flush()) }

// Forget drops the signer, and whatever they were in the middle of.
func (r *Recogniser) Forget() {
	r.segmenter.Add(body.Body{Time: math.Inf(1)})
	r.Use(r.reading.Model)
}

func (r *Recogniser) answer(s *segment.Segment) (*Result, error) {
	if s == nil {
		return nil, nil
	}
	defer r.Use(r.reading.Model)
	sign := feature.Extract(s)
	answer, err := r.reading.answer(&sign)
	if err != nil {
		return nil, err
	}
	return &Result{round(sign.Start), round(sign.End), answer, &sign}, nil
}

// Preview returns the words that have been read of the open segment, which may still change. The work
// is kept, so a caller that asks after each body leaves little to do when the hands come to rest.
func (r *Recogniser) Preview() ([]sentence.Word, error) {
	open := r.segmenter.Open()
	if open == nil {
		r.preview = nil
		return nil, nil
	}
	if len(open.Bodies) < 2 || open.End() < max(r.previewed, open.Start())+previewPeriod {
		return r.preview, nil
	}
	r.previewed = open.End()
	sign := feature.Extract(open)
	sign.Flaw = open.Flaw // The hands may yet be seen for long enough.
	stretches, err := r.reading.decode(&sign, unsettled)
	if err != nil {
		return nil, err
	}
	r.preview = nil
	words := r.reading.words(&sign, stretches)
	for i, w := range words {
		if i < len(words)-1 || w.Outcome == sentence.Sure { // The last may be only half made.
			r.preview = append(r.preview, w.Word)
		}
	}
	return r.preview, nil
}

// Clip answers every segment among the bodies that read passes on.
func Clip(model *Model, settings segment.Settings, read func(each func(body.Body)) error) ([]Result, error) {
	results := []Result{}
	var failure error
	keep := func(result *Result, err error) {
		failure = cmp.Or(failure, err)
		if result != nil {
			result.Sign = nil
			results = append(results, *result)
		}
	}
	r := New(model, settings)
	if err := read(func(b body.Body) { keep(r.Add(b)) }); err != nil {
		return nil, err
	}
	keep(r.Flush())
	return results, failure
}

// Answer is Clip, for bodies that are at hand.
func Answer(model *Model, settings segment.Settings, bodies []body.Body) ([]Result, error) {
	return Clip(model, settings, func(each func(body.Body)) error {
		for _, b := range bodies {
			each(b)
		}
		return nil
	})
}
