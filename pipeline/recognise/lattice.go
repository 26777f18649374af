package recognise

import (
	"math"
	"slices"

	"bayan/models/body"
	"bayan/models/nn"
	"bayan/pipeline/feature"
)

// stride is the postures between two nodes, which are where a window may begin or end.
const stride = 2

// lengths are those of the windows, in nodes: from 0.4 to 4 seconds.
var lengths = [nn.Views]int{3, 4, 6, 8, 11, 15, 21, 30}

// unmatched is the similarity to a template that a window cannot be.
const unmatched = -1

// window is a stretch of a segment, compared with every template.
type window struct {
	from, to int       // nodes
	scores   []float32 // for each row of the index
}

func (w *window) seconds() float32 { return float32((w.to-w.from)*stride) / body.Rate }

// lattice is the windows of a segment, by the node at which they end. It grows with the segment.
type lattice struct {
	motion  body.Motion
	columns [][]window
}

// posture returns the place in the motion of a node.
func (l *lattice) posture(node int) int { return min(node*stride, len(l.motion)-1) }

// stretch returns the motion between two nodes.
func (l *lattice) stretch(from, to int) body.Motion {
	return l.motion[l.posture(from) : l.posture(to)+1]
}

// rebase changes the lattice to another motion, and keeps the windows that are the same in both.
func (l *lattice) rebase(m body.Motion) {
	same := 0
	for same < min(len(m), len(l.motion)) && m[same] == l.motion[same] {
		same++
	}
	l.motion = m
	l.columns = l.columns[:min(len(l.columns), (same+stride-1)/stride)]
}

// extend adds the windows that end at the next node.
func (m *Model) extend(l *lattice) error {
	to := len(l.columns)
	var column []window
	var motions []body.Motion
	for _, length := range lengths {
		from := max(to-length, 0)
		if from < to && (len(column) == 0 || column[len(column)-1].from > from) {
			column = append(column, window{from: from, to: to})
			motions = append(motions, l.stretch(from, to))
		}
	}
	scores := slices.Repeat([]float32{unmatched}, len(column)*m.index.rows())
	for i := range column {
		column[i].scores = scores[i*m.index.rows():][:m.index.rows()]
	}
	if err := m.scoreMoving(column, motions); err != nil {
		return err
	}
	if err := m.scoreStill(column, motions); err != nil {
		return err
	}
	l.columns = append(l.columns, column)
	return nil
}

func (m *Model) scoreMoving(column []window, motions []body.Motion) error {
	rows := m.index.movingRows
	if rows == 0 {
		return nil
	}
	vectors, err := m.encoder.Motions(motions...)
	if err != nil {
		return err
	}
	products := make([]float32, len(column)*rows)
	nn.Products(products, vectors, m.index.vectors[:rows*size], size)
	for i := range column {
		copy(column[i].scores, products[i*rows:][:rows])
	}
	return nil
}

// scoreStill compares the windows that are mostly one held hand with the hand shapes.
func (m *Model) scoreStill(column []window, motions []body.Motion) error {
	if m.index.movingRows == m.index.rows() {
		return nil
	}
	var held []*window
	var shapes []feature.Shape
	for i, motion := range motions {
		hold, ok := feature.Spelled(motion)
		if ok {
			held = append(held, &column[i])
			shapes = append(shapes, hold.Shape)
		}
	}
	return m.scoreShapes(held, shapes)
}

// stillHandicap is taken from a hand shape's similarity. One frame matches more easily than a
// movement does, and this puts the two on one scale.
const stillHandicap = 0.1

func (m *Model) scoreShapes(windows []*window, shapes []feature.Shape) error {
	vectors, err := m.encoder.Shapes(shapes...)
	if err != nil {
		return err
	}
	first := m.index.movingRows
	for i, w := range windows {
		nn.Products(w.scores[first:], vectors[i*size:][:size], m.index.vectors[first*size:], size)
		for row := first; row < len(w.scores); row++ {
			w.scores[row] -= stillHandicap
		}
	}
	return nil
}

func logf(x float32) float32 { return float32(math.Log(float64(x))) }
