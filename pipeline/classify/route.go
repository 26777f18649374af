package classify

import (
	"fmt"
	"slices"

	"bayan/models/body"
	"bayan/models/lite"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// Even is the lead below which neither hand clearly leads, so that a sign is learnt either way
// round. Below half of it, it is also read both ways. Any other has its leading hand on the right.
const Even = 0.25

// route is one network and the entries that it knows.
type route struct {
	kind    phrasebook.Route
	entries []*phrasebook.Entry
	mirrors []int

	frames int
	input  []float32 // of nn.Views views
	run    func() ([]float32, error)
	close  func()
}

func newRoute(book *phrasebook.Book, kind phrasebook.Route) *route {
	entries := book.Classes(kind)
	r := &route{kind: kind, entries: entries, mirrors: Mirrors(entries), close: func() {}}
	if kind == phrasebook.Taught { // which also has a class for the signs of the other routes
		r.mirrors = append(r.mirrors, len(r.mirrors))
	}
	return r
}

// Mirrors returns, for each class of a route's network, the one that it becomes in a mirror.
func Mirrors(entries []*phrasebook.Entry) []int {
	mirrors := make([]int, len(entries)+1)
	for i := range mirrors {
		mirrors[i] = i
	}
	for i, e := range entries {
		if twin := slices.IndexFunc(entries, func(other *phrasebook.Entry) bool { return other.ID == e.Mirror }); twin >= 0 {
			mirrors[i] = twin
		}
	}
	return mirrors
}

func (r *route) load(file []byte) error {
	net, err := lite.Load(file)
	if err != nil {
		return fmt.Errorf("phrasebook: %w", err)
	}
	width := [...]int{phrasebook.Moving: feature.Size, phrasebook.Static: feature.ShapeSize, phrasebook.Taught: feature.Size}[r.kind]
	if len(net.Shape) != 3 || len(net.Input) != nn.Views*net.Shape[1]*width || len(net.Input) == 0 || len(net.Outputs[0]) != nn.Views*len(r.mirrors) {
		net.Close()
		return fmt.Errorf("phrasebook: its %s network does not fit its %d entries", r.kind, len(r.entries))
	}
	r.frames, r.input, r.close = net.Shape[1], net.Input, net.Close
	r.run = func() ([]float32, error) { return net.Outputs[0], net.Run() }
	return nil
}

// view is one way of reading a sign.
type view struct {
	mirrored bool
	encode   func(into []float32)
}

func (r *route) views(sign *feature.Sign) (views []view) {
	if r.kind == phrasebook.Static {
		for _, shape := range sign.Shapes {
			views = append(views, view{false, shape.Encode}, view{false, shape.Mirror().Encode})
		}
		return views
	}
	if sign.Motion == nil {
		return nil
	}
	// Where a sign begins and ends is a matter of a few frames, so it is also read without its edges.
	edge := min(len(sign.Motion)/10, body.Rate/5)
	lead := feature.Lead(sign.Motion)
	for i, cut := range []body.Motion{sign.Motion, sign.Motion[edge : len(sign.Motion)-edge]} {
		m, mirrored := cut.Resample(r.frames), lead < 0
		if i > 0 && max(lead, -lead) < Even/2 {
			mirrored = !mirrored
		}
		if mirrored {
			m = m.Mirror()
		}
		views = append(views, view{mirrored, func(into []float32) { feature.Encode(m, into, feature.Size) }})
	}
	return views
}

// probabilities gives one for each entry, and a last one for anything else.
func (r *route) probabilities(sign *feature.Sign) ([]float32, error) {
	sum, views := make([]float32, len(r.mirrors)), r.views(sign)
	for batch := range slices.Chunk(views, nn.Views) {
		for i, v := range batch {
			v.encode(r.input[i*len(r.input)/nn.Views:])
		}
		logits, err := r.run()
		if err != nil {
			return nil, err
		}
		for i, v := range batch {
			for class, logit := range logits[i*len(sum):][:len(sum)] {
				if v.mirrored {
					class = r.mirrors[class]
				}
				sum[class] += logit / float32(len(views))
			}
		}
	}
	if len(views) > 0 {
		nn.Softmax(sum)
	}
	return sum, nil
}
