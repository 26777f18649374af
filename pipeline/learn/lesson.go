package learn

import (
	"math/rand/v2"
	"slices"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/dataset"
	"bayan/pipeline/feature"
)

// lesson is what one route's network is taught, and how. Its samples are takes as other signers
// might make them, and signs that are no entry.
type lesson struct {
	entries []*phrasebook.Entry
	takes   []takes
	mirrors []int
	spelled []body.Motion // takes of the static entries, which to the moving network are no entry

	shape    nn.Shape
	schedule nn.Schedule
	sample   nn.Sampler
}

// newLesson holds the recipe, which is the same for every data set.
func newLesson(book *phrasebook.Book, route phrasebook.Route, set *dataset.Set) *lesson {
	l := &lesson{entries: book.Classes(route)}
	l.takes = gather(l.entries, set)
	classes := len(l.entries) + 1
	if route == phrasebook.Static {
		l.shape = nn.Shape{Frames: 1, Features: feature.ShapeSize, Width: 192, Units: 32, Classes: classes}
		l.schedule = nn.Schedule{Steps: 3000 + 20*classes, Batch: 64, Rate: 0.003, Decay: 0.05, Dropout: 0.2, Smoothing: 0.1}
		l.sample = l.sampleShape
		return l
	}

	var motions [][]body.Motion
	var lengths []int
	for class, t := range l.takes {
		motions, l.entries[class].Longest = append(motions, t.motions()), t.longest()
		for _, m := range t.motions() {
			lengths = append(lengths, len(m))
		}
	}
	for _, t := range gather(book.Classes(phrasebook.Static), set) {
		l.spelled = append(l.spelled, slices.DeleteFunc(t.motions(), func(m body.Motion) bool { return m == nil })...)
	}
	pairMirrors(l.entries, motions)
	l.mirrors = classify.Mirrors(l.entries)
	l.shape = nn.Shape{Frames: framesFor(lengths), Features: feature.Size, Width: 128, Units: 48, Classes: classes}
	l.schedule = nn.Schedule{Steps: min(6000+20*classes, 16000), Batch: 32, Rate: 0.006, Decay: 0.05, Dropout: 0.2, Smoothing: 0.1}
	l.sample = l.sampleMotion
	return l
}

// framesFor suits the longer takes.
func framesFor(lengths []int) int {
	slices.Sort(lengths)
	return feature.Moments(lengths[len(lengths)*9/10])
}

func (l *lesson) sampleMotion(rng *rand.Rand, rows []float32, stride int) int {
	d, count := dice{rng}, len(l.takes)
	class := d.IntN(count)
	m := l.takes[class].draw(d).Motion
	if d.chance(0.5) {
		other := l.takes[(class+1+d.IntN(max(count-1, 1)))%count].draw(d).Motion
		m, class = counterfeit(d, m, other), count
		if len(l.spelled) > 0 && d.chance(0.1) {
			m = pick(d, l.spelled)
		}
	}
	return l.show(d, m, class, rows, stride)
}

// show writes a motion as another signer might make it, and returns the class that it then has.
func (l *lesson) show(d dice, m body.Motion, class int, rows []float32, stride int) int {
	m = vary(d, retime(d, m, l.shape.Frames))
	if feature.Lead(m) < d.within(classify.Even) {
		m, class = m.Mirror(), l.mirrors[class]
	}
	feature.Encode(m, rows, stride)
	return class
}

func (l *lesson) sampleShape(rng *rand.Rand, row []float32, _ int) int {
	d := dice{rng}
	class := d.IntN(len(l.takes))
	shape := pick(d, l.takes[class].draw(d).Shapes)
	if shape.Turned { // or the network would learn that this entry points nowhere
		shape = aim(d, shape, pick(d, l.takes[class].draw(d).Shapes))
	}
	if d.chance(0.15) {
		shape, class = counterfeitShape(d, shape), len(l.takes)
	}
	varyShape(d, shape).Encode(row)
	return class
}
