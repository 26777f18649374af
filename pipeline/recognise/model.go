// Package recognise reads signing. It encodes windows of a segment, compares them with a phrasebook's
// prototypes, finds the best path of words, and says how likely each word is to be right.
// docs/recognition.md gives the reasons.
package recognise

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

// edgeSlack is the nodes of travel, beyond the rise and the fall of the hands, that may begin or end a segment.
const edgeSlack = 2

// Model is a phrasebook that is ready to read signs. It serves one goroutine.
type Model struct {
	encoder    *Encoder
	index      *index
	calibrator Calibrator
}

// Load prepares a phrasebook, which must not change while the model is in use.
func Load(book *phrasebook.Book) (*Model, error) { return load(book, NewEncoder) }

// LoadFloat is Load with the encoders in float32, to show what int8 loses.
func LoadFloat(book *phrasebook.Book) (*Model, error) { return load(book, newFloatEncoder) }

func load(book *phrasebook.Book, prepare func(phrasebook.Encoders) (*Encoder, error)) (*Model, error) {
	calibrator, err := fittedCalibrator()
	if err != nil {
		return nil, err
	}
	encoder, err := prepare(book.Encoders)
	if err != nil {
		return nil, err
	}
	return &Model{encoder, newIndex(book), calibrator}, nil
}

// Close frees the networks.
func (m *Model) Close() { m.encoder.Close() }

// Read answers one segment.
func (m *Model) Read(sign *feature.Sign) (sentence.Sentence, error) { return m.begin().answer(sign) }

// Decode returns the words of a segment with the evidence for each, which the calibrator is fitted on.
func (m *Model) Decode(sign *feature.Sign) ([]Stretch, error) { return m.begin().decode(sign, 0) }

// reading is the work on one segment, which is kept while the segment grows.
type reading struct {
	*Model
	lattice
	decoder decoder
}

func (m *Model) begin() *reading {
	return &reading{Model: m, decoder: decoder{search: search{index: m.index}}}
}

func (r *reading) answer(sign *feature.Sign) (sentence.Sentence, error) {
	stretches, err := r.decode(sign, 0)
	if err != nil {
		return sentence.Sentence{}, err
	}
	return r.judge(sign, stretches), nil
}

// decode reads a sign, but for some last postures that may yet change.
func (r *reading) decode(sign *feature.Sign, unsettled int) ([]Stretch, error) {
	if sign.Photo != nil {
		return r.decodePhoto(sign.Photo)
	}
	r.rebase(sign.Motion)
	kept := len(r.columns)
	last := (len(sign.Motion) - 1 - unsettled + stride - 1) / stride
	for len(r.columns) <= last {
		if err := r.extend(&r.lattice); err != nil {
			return nil, err
		}
	}
	coreFrom, coreTo := sign.Motion.Core()
	r.decoder.follow(&r.lattice, kept, coreFrom/stride+edgeSlack)
	path := r.decoder.path((len(sign.Motion)-coreTo)/stride + edgeSlack)
	stretches := make([]Stretch, len(path))
	for place := range path {
		var err error
		stretches[place], err = r.stretch(sign, path, place)
		if err != nil {
			return nil, err
		}
	}
	weighCompany(stretches)
	return stretches, nil
}

// decodePhoto reads a photo as a segment of one window.
func (r *reading) decodePhoto(hand *feature.Shape) ([]Stretch, error) {
	only := window{to: 1, scores: slices.Repeat([]float32{unmatched}, r.index.rows())}
	if err := r.scoreShapes([]*window{&only}, []feature.Shape{*hand}); err != nil {
		return nil, err
	}
	ranked := r.index.rivalsOver(&lattice{columns: [][]window{nil, {only}}}, 0, 1)
	return []Stretch{{Candidates: r.index.weigh(ranked, setting{seconds: nodeSeconds})}}, nil
}
