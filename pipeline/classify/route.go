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

// Even is the lead below which neither hand clearly leads, so that a sign is read both as it
// is and mirrored. Any other is read with its leading hand on the right.
const Even = 0.25

// route is one network and the entries that it knows.
type route struct {
	kind    phrasebook.Route
	entries []*phrasebook.Entry
	mirrors []int

	frames int
	input  []float32
	run    func() ([]float32, error)
	close  func()
}

func newRoute(book *phrasebook.Book, kind phrasebook.Route) *route {
	entries := book.Classes(kind)
	return &route{kind: kind, entries: entries, mirrors: Mirrors(entries), close: func() {}}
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
	width := [...]int{phrasebook.Moving: feature.Size, phrasebook.Static: feature.ShapeSize}[r.kind]
	if len(net.Shape) != 3 || len(net.Input) != net.Shape[1]*width || len(net.Input) == 0 || len(net.Outputs[0]) != len(r.mirrors) {
		net.Close()
		return fmt.Errorf("phrasebook: its %s network does not fit its %d entries", r.kind, len(r.entries))
	}
	r.frames, r.input, r.close = net.Shape[1], net.Input, net.Close
	r.run = func() ([]float32, error) { return net.Outputs[0], net.Run() }
	return nil
}

// view is one way of reading a sign.
type view struct {
	weight   float32
	mirrored bool
	encode   func(into []float32)
}

func (r *route) views(sign *feature.Sign) (views []view) {
	if r.kind == phrasebook.Static {
		for _, shape := range sign.Shapes {
			weight := 0.5 / float32(len(sign.Shapes))
			views = append(views, view{weight, false, shape.Encode}, view{weight, false, shape.Mirror().Encode})
		}
		return views
	}
	if sign.Motion == nil {
		return nil
	}
	// Where a sign begins and ends is a matter of a few frames, so it is also read without its edges.
	edge := min(len(sign.Motion)/10, body.Rate/5)
	for _, cut := range []body.Motion{sign.Motion, sign.Motion[edge : len(sign.Motion)-edge]} {
		m := cut.Resample(r.frames)
		flipped := min(max(0.5-feature.Lead(m)/(2*Even), 0), 1)
		views = append(views,
			view{(1 - flipped) / 2, false, func(into []float32) { feature.Encode(m, into, feature.Size) }},
			view{flipped / 2, true, func(into []float32) { feature.Encode(m.Mirror(), into, feature.Size) }})
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.weight == 0 })
}

// probabilities gives one for each entry, and a last one for anything else.
func (r *route) probabilities(sign *feature.Sign) ([]float32, error) {
	sum, views := make([]float32, len(r.mirrors)), r.views(sign)
	for _, v := range views {
		v.encode(r.input)
		logits, err := r.run()
		if err != nil {
			return nil, err
		}
		for class, logit := range logits {
			if v.mirrored {
				class = r.mirrors[class]
			}
			sum[class] += v.weight * logit
		}
	}
	if len(views) > 0 {
		nn.Softmax(sum)
	}
	return sum, nil
}
