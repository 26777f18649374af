package nn

import (
	"encoding/binary"
	"errors"
	"math"

	"bayan/models/tflite/graph"
)

// header begins a stored network. Its weights follow as bfloat16, which is the upper half of a
// float32 and holds more than the int8 that they are run in.
type header struct {
	Sizes  [6]uint16
	Ranges Ranges
}

// largest bounds each size of a stored network, and each weight and range.
const largest = 1024

// Bytes returns the network as it is stored.
func (n *Network) Bytes() []byte {
	h := header{Ranges: n.Ranges}
	for i, size := range n.sizes() {
		h.Sizes[i] = uint16(*size)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, h) // A header is of fixed size.
	for _, weight := range n.Weights {
		data = binary.LittleEndian.AppendUint16(data, uint16((math.Float32bits(weight)+1<<15)>>16))
	}
	return data
}

// Parse is the reverse of Bytes.
func Parse(data []byte) (*Network, error) {
	var h header
	read, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil {
		return nil, errors.New("it is cut off")
	}
	n := &Network{Ranges: h.Ranges}
	for i, size := range n.sizes() {
		*size = int(h.Sizes[i])
		if *size < 1 || *size > largest {
			return nil, errors.New("one of its sizes is out of range")
		}
	}
	for _, r := range []graph.Range{h.Ranges.Input, h.Ranges.Dense[0], h.Ranges.Dense[1], h.Ranges.Output} {
		if !sound(r[0]) || !sound(r[1]) || r[0] >= r[1] {
			return nil, errors.New("one of its ranges is damaged")
		}
	}
	data = data[read:]
	if len(data) != 2*n.Size() {
		return nil, errors.New("its weights do not fit its sizes")
	}
	n.Weights = make([]float32, len(data)/2)
	for i := range n.Weights {
		n.Weights[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		if !sound(n.Weights[i]) {
			return nil, errors.New("one of its weights is damaged")
		}
	}
	return n, nil
}

// sound is false for not-a-number too.
func sound(x float32) bool { return x > -largest && x < largest }

func (s *Shape) sizes() [6]*int {
	return [6]*int{&s.Frames, &s.Features, &s.Wide, &s.Narrow, &s.Units, &s.Outputs}
}
