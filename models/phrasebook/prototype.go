package phrasebook

import (
	"encoding/binary"
	"errors"
	"math"
)

const (
	// VectorSize is the number of values in an encoder's vector.
	VectorSize = 128
	// MaxParts bounds the parts of a prototype: two minutes in parts of a second or two.
	MaxParts = 120
	// Thirds is the number of vectors in each of a moving prototype's Thirds.
	Thirds = 3
)

// Prototype is a take, or the mean of one signer's, as the encoder sees it.
type Prototype struct {
	Seconds float32 `json:"seconds,omitempty"` // without the rise and fall of the hands; zero for a hand shape
	Shake   bool    `json:"shake,omitempty"`   // it is made with a shake of the head
	// Parts is how many stretches it is read in, one after another. A single sign has one.
	Parts int `json:"parts,omitempty"`
	// Vectors has one for each part, end to end: of the sign as it was made, and of its mirror image.
	Vectors [2][]float32 `json:"-"`
	// Whole has the same for all of a take that has several parts.
	Whole [2][]float32 `json:"-"`
	// Thirds has the same for the first, middle and last third of a sign that moves.
	Thirds [2][]float32 `json:"-"`
}

// Other is a sign that is no entry.
type Other struct {
	Static bool `json:"static,omitempty"`
	Prototype
}

// prototypes returns all of an entry's, in the order in which their vectors are stored.
func (e *Entry) prototypes() (all []*Prototype) {
	for i := range e.Trained {
		all = append(all, &e.Trained[i])
	}
	for i := range e.Takes {
		all = append(all, &e.Takes[i].Prototype)
	}
	return all
}

func (b *Book) others() (all []*Prototype) {
	for i := range b.Others {
		all = append(all, &b.Others[i].Prototype)
	}
	return all
}

var errVectors = errors.New("its vectors are damaged, or do not fit its prototypes")

// block is one of a prototype's lists of vectors, and how many values it must have.
type block struct {
	values *[]float32
	length int
}

// blocks returns them in the order in which they are stored.
func (p *Prototype) blocks() []block {
	const most = 6
	all := make([]block, 0, most)
	for view := range p.Vectors {
		all = append(all, block{&p.Vectors[view], p.Parts * VectorSize})
		if p.Parts > 1 {
			all = append(all, block{&p.Whole[view], VectorSize})
		}
		if p.Seconds > 0 {
			all = append(all, block{&p.Thirds[view], Thirds * VectorSize})
		}
	}
	return all
}

// packVectors appends each value, which is from -1 to 1, as a 16-bit fraction.
func packVectors(data []byte, prototypes []*Prototype) ([]byte, error) {
	for _, p := range prototypes {
		for _, b := range p.blocks() {
			if b.length == 0 || len(*b.values) != b.length {
				return nil, errVectors
			}
			for _, value := range *b.values {
				data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(value)*math.MaxInt16))))
			}
		}
	}
	return data, nil
}

func unpackVectors(data []byte) []float32 {
	values := make([]float32, len(data)/2)
	for i := range values {
		values[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) / math.MaxInt16
	}
	return values
}

// assignVectors shares out the values of a member among its prototypes.
func assignVectors(values []float32, prototypes []*Prototype) error {
	for _, p := range prototypes {
		if p.Parts < 1 || p.Parts > MaxParts {
			return errVectors
		}
		for _, b := range p.blocks() {
			if len(values) < b.length {
				return errVectors
			}
			*b.values, values = values[:b.length:b.length], values[b.length:]
		}
	}
	if len(values) > 0 {
		return errVectors
	}
	return nil
}

// checkPrototypes refuses those that could not be compared with each other, or with a sign.
func checkPrototypes(static bool, prototypes ...*Prototype) error {
	for _, p := range prototypes {
		if p.Parts != prototypes[0].Parts || static != (p.Seconds == 0) || p.Seconds < 0 || static && p.Parts != 1 {
			return errVectors
		}
	}
	return nil
}
