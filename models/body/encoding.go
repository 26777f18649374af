package body

import (
	"encoding/binary"
	"errors"
	"math"
)

const (
	// PostureValues is the number of coordinates in a stored posture.
	PostureValues = 3 * (5 + 2*HandPoints)
	// steps is how many a shoulder width has in the compact form. One is about a fifth of a millimetre.
	steps = 2048
)

var errPostures = errors.New("it does not hold whole postures")

// values calls a function with each of a motion's coordinates, in the order in which they are stored. The
// encodings use it in place of encoding/binary's reflection, which is twenty times slower.
func (m Motion) values(visit func(*float32)) {
	point := func(p *Point) {
		visit(&p.X)
		visit(&p.Y)
		visit(&p.Z)
	}
	for i := range m {
		p := &m[i]
		point(&p.Nose)
		point(&p.Shoulders[Left])
		point(&p.Shoulders[Right])
		point(&p.Elbows[Left])
		point(&p.Elbows[Right])
		for side := range p.Hands {
			for joint := range p.Hands[side] {
				point(&p.Hands[side][joint])
			}
		}
	}
}

// Bytes returns the motion as little-endian float32.
func (m Motion) Bytes() []byte {
	data := make([]byte, 0, 4*len(m)*PostureValues)
	m.values(func(value *float32) { data = binary.LittleEndian.AppendUint32(data, math.Float32bits(*value)) })
	return data
}

// ParseMotion is the reverse of Bytes. It refuses a point that no body has.
func ParseMotion(data []byte) (Motion, error) {
	const reach = 100 // shoulder widths
	if len(data) == 0 || len(data)%(4*PostureValues) != 0 {
		return nil, errPostures
	}
	m := make(Motion, len(data)/(4*PostureValues))
	sound := true
	m.values(func(value *float32) {
		*value = math.Float32frombits(binary.LittleEndian.Uint32(data))
		sound = sound && *value > -reach && *value < reach // Not-a-number fails every comparison.
		data = data[4:]
	})
	if !sound {
		return nil, errors.New("it holds a value that is not a number, or is far from any body")
	}
	return m, nil
}

// Compact returns the motion as little-endian int16, and reports whether that has lost nothing.
func (m Motion) Compact() (data []byte, exact bool) {
	data, exact = make([]byte, 0, 2*len(m)*PostureValues), true
	m.values(func(value *float32) {
		rounded := int16(min(max(math.Round(float64(*value)*steps), math.MinInt16), math.MaxInt16))
		exact = exact && float32(rounded)/steps == *value
		data = binary.LittleEndian.AppendUint16(data, uint16(rounded))
	})
	return data, exact
}

// ParseCompact is the reverse of Compact.
func ParseCompact(data []byte) (Motion, error) {
	if len(data) == 0 || len(data)%(2*PostureValues) != 0 {
		return nil, errPostures
	}
	m := make(Motion, len(data)/(2*PostureValues))
	m.values(func(value *float32) {
		*value = float32(int16(binary.LittleEndian.Uint16(data))) / steps
		data = data[2:]
	})
	return m, nil
}
