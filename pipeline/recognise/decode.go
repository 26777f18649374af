package recognise

import (
	"math"
	"slices"

	"bayan/models/body"
)

// A path's score is the sum, over its windows, of their seconds times their similarity. Travel
// between signs counts as a fair match, and each word has a cost, so that one sign is not read as two.
const (
	travelSimilarity = 0.45
	wordCost         = 0.17
	// floorSimilarity is what signing that matches no entry counts as.
	floorSimilarity = 0.3
	// paceCost weighs how much faster or slower than its template a word is made.
	paceCost = 0.07
	// longestTravel is in nodes.
	longestTravel = 2
)

const (
	// rivals is how many entries are weighed for each word.
	rivals = 5

	nodeSeconds = float32(stride) / body.Rate
	impossible  = -math.MaxFloat32
)

// match is a template laid over a stretch of the segment.
type match struct {
	score    float32 // of the best path that ends with it
	from     int     // the node at which its first part begins
	weakest  float32 // the similarity of its worst part
	template *template
}

// search finds the best way of laying templates over a lattice, one node at a time.
type search struct {
	index *index
	first int // the node at which it begins
	// matches has, for each node and row, the best path that ends there with that part of its template.
	matches [][]match
}

// advance works out the matches that end at the next node. Before gives the score of the best path
// up to a node, after which a word may begin.
func (s *search) advance(column []window, before func(node int) float32) []match {
	matches := slices.Repeat([]match{{score: impossible}}, s.index.rows())
	for i := range column {
		w := &column[i]
		if w.from < s.first {
			continue
		}
		fresh, earlier := match{score: before(w.from), from: w.from, weakest: 1}, s.matches[w.from-s.first]
		seconds := w.seconds()
		pace := logf(seconds)
		for j := range s.index.templates {
			t := &s.index.templates[j]
			misfit := paceCost * t.misfit(pace)
			for row := t.row; row < t.row+t.Parts; row++ {
				m := fresh
				if row > t.row {
					m = earlier[row-1]
				}
				m.score += seconds * (w.scores[row] - misfit)
				if m.score > matches[row].score {
					matches[row] = match{m.score, m.from, min(m.weakest, w.scores[row]), t}
				}
			}
		}
	}
	s.matches = append(s.matches, matches)
	return matches
}

// misfit is how unlike the template's own pace a window's is, given the logarithm of its seconds.
func (t *template) misfit(pace float32) float32 {
	if t.still {
		return 0
	}
	return (pace - t.pace) * (pace - t.pace)
}

// step is the last word of the best path up to a node.
type step struct {
	score    float32
	from, to int // nodes; equal before the first word
}

// decoder finds the best path of words through a lattice as that grows.
type decoder struct {
	search
	// rise is the nodes of travel that may come before the first word.
	rise int
	ends []step // for each node, the best path whose last word ends there
}

// arrival returns the best path up to a node, which may end with some travel.
func (d *decoder) arrival(node int) step {
	best := step{score: impossible}
	if node <= d.rise {
		best.score = float32(node) * nodeSeconds * travelSimilarity
	}
	for end := max(node-longestTravel, 1); end <= node; end++ {
		s := d.ends[end]
		s.score += float32(node-end) * nodeSeconds * travelSimilarity
		if s.score > best.score {
			best = s
		}
	}
	return best
}

// follow catches up with a lattice, of which it may keep its work for some first nodes.
func (d *decoder) follow(l *lattice, kept, rise int) {
	if rise != d.rise {
		d.rise, kept = rise, 0
	}
	d.matches, d.ends = d.matches[:kept], d.ends[:kept]
	before := func(node int) float32 { return d.arrival(node).score - wordCost }
	for node := kept; node < len(l.columns); node++ {
		best := step{score: impossible, to: node}
		matches := d.advance(l.columns[node], before)
		for _, t := range d.index.templates {
			if m := &matches[t.row+t.Parts-1]; m.score > best.score {
				best.score, best.from = m.score, m.from
			}
		}
		for _, w := range l.columns[node] { // Signing that matches nothing is a word too.
			if score := before(w.from) + w.seconds()*floorSimilarity; score > best.score {
				best.score, best.from = score, w.from
			}
		}
		d.ends = append(d.ends, best)
	}
}

// path returns the stretches of the best path's words, in order. Some nodes of travel may follow the last.
func (d *decoder) path(fall int) (steps []step) {
	last := len(d.ends) - 1
	best := step{score: impossible}
	for end := max(last-fall, 1); end <= last; end++ {
		s := d.ends[end]
		s.score += float32(last-end) * nodeSeconds * travelSimilarity
		if s.score > best.score {
			best = s
		}
	}
	for ; best.to > 0; best = d.arrival(best.from) {
		steps = append(steps, best)
	}
	slices.Reverse(steps)
	return steps
}

// rivalsOver returns the best match of each entry over one stretch, best first.
func (x *index) rivalsOver(l *lattice, from, to int) []match {
	s := search{index: x, first: from}
	only := func(node int) float32 {
		if node == from {
			return 0
		}
		return impossible
	}
	var matches []match
	for node := from; node <= to; node++ {
		matches = s.advance(l.columns[node], only)
	}
	return x.rank(matches)
}

// rank returns the best few of some matches that are whole, with none of an entry but its best.
func (x *index) rank(matches []match) (ranked []match) {
	for _, t := range x.templates {
		m := matches[t.row+t.Parts-1]
		if m.template == nil || m.weakest == unmatched {
			continue
		}
		same := slices.IndexFunc(ranked, func(other match) bool { return other.template.entry == t.entry })
		if same >= 0 && ranked[same].score >= m.score {
			continue
		}
		if same >= 0 {
			ranked = slices.Delete(ranked, same, same+1)
		}
		place := len(ranked)
		for place > 0 && ranked[place-1].score < m.score {
			place--
		}
		ranked = slices.Insert(ranked, place, m)
		ranked = ranked[:min(len(ranked), rivals)]
	}
	return ranked
}
