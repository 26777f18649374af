package recognise

import (
	"fmt"
	"slices"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/models/tflite"
	"bayan/pipeline/feature"
)

const (
	// Frames is the number of moments at which the moving encoder reads a stretch of any length.
	Frames = 16
	// size is that of a vector.
	size = phrasebook.VectorSize
)

// Encoder turns stretches of signing, and still hands, into vectors of length one. The vectors of
// one sign lie near each other, whoever made it. It serves one goroutine.
type Encoder struct{ moving, still network }

// network reads nn.Views inputs at once.
type network struct {
	input []float32
	run   func() ([]float32, error)
	close func()
}

// Networks returns a phrasebook's encoders, or says what is wrong with them.
func Networks(encoders phrasebook.Encoders) (moving, still *nn.Network, err error) {
	moving, err = parse("moving", encoders.Moving, Frames, feature.Size)
	if err != nil {
		return nil, nil, err
	}
	still, err = parse("still", encoders.Still, 1, feature.ShapeSize)
	return moving, still, err
}

func parse(name string, data []byte, frames, features int) (*nn.Network, error) {
	n, err := nn.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("its %s encoder is damaged: %w", name, err)
	}
	if n.Frames != frames || n.Features != features || n.Outputs != size {
		return nil, fmt.Errorf("its %s encoder is of the wrong shape", name)
	}
	return n, nil
}

// NewEncoder prepares a phrasebook's encoders in int8.
func NewEncoder(encoders phrasebook.Encoders) (*Encoder, error) { return newEncoder(encoders, inInt8) }

func newFloatEncoder(encoders phrasebook.Encoders) (*Encoder, error) {
	return newEncoder(encoders, inFloat32)
}

func newEncoder(encoders phrasebook.Encoders, prepare func(*nn.Network) (network, error)) (*Encoder, error) {
	moving, still, err := Networks(encoders)
	if err != nil {
		return nil, err
	}
	e := new(Encoder)
	e.moving, err = prepare(moving)
	if err != nil {
		return nil, err
	}
	e.still, err = prepare(still)
	if err != nil {
		e.moving.close()
		return nil, err
	}
	return e, nil
}

func inInt8(n *nn.Network) (network, error) {
	net, err := tflite.Load(n.Export())
	if err != nil {
		return network{}, err
	}
	run := func() ([]float32, error) { return net.Outputs[0], net.Run() }
	return network{net.Input, run, net.Close}, nil
}

func inFloat32(n *nn.Network) (network, error) {
	input, forward := make([]float32, nn.Views*n.Frames*n.Features), n.Float()
	run := func() ([]float32, error) { return forward(input), nil }
	return network{input, run, func() {}}, nil
}

// Close frees the networks.
func (e *Encoder) Close() {
	e.moving.close()
	e.still.close()
}

// Motions returns a vector for each motion, end to end.
func (e *Encoder) Motions(motions ...body.Motion) ([]float32, error) {
	return encode(e.moving, motions, func(m body.Motion, into []float32) {
		feature.Encode(m.Resample(Frames), into, feature.Size)
	})
}

// Shapes returns a vector for each still hand, end to end.
func (e *Encoder) Shapes(shapes ...feature.Shape) ([]float32, error) {
	return encode(e.still, shapes, feature.Shape.Encode)
}

func encode[T any](n network, items []T, fill func(item T, into []float32)) (vectors []float32, err error) {
	for batch := range slices.Chunk(items, nn.Views) {
		for i, item := range batch {
			fill(item, n.input[i*len(n.input)/nn.Views:])
		}
		output, err := n.run()
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, output[:len(batch)*size]...)
	}
	for vector := range slices.Chunk(vectors, size) {
		nn.Normalise(vector)
	}
	return vectors, nil
}
