package feature

import (
	"slices"

	"bayan/models/body"
)

const (
	briefest = body.Rate / 3   // postures in a hold
	around   = 1.4 * body.Rate // postures that the rise and fall may add
)

// Hold is one letter of several that were spelled without lowering the hand.
type Hold struct {
	Start, End float64 // seconds into the motion
	Shapes     []Shape
	Bounced    bool // the hand dipped or slid on its way here, as it does to double a letter
}

func leading(m body.Motion) body.Side {
	if Lead(m) < 0 {
		return body.Left
	}
	return body.Right
}

// spells reports whether a hand is where letters are made. One at the head, or with the other
// for company, is making a word.
func spells(p *body.Posture, side body.Side) bool {
	const head, highest = 0.28, -0.45 // its radius; in shoulder widths
	hand, eyes := &p.Hands[side], p.Nose.Sub(body.Point{Y: 0.12})
	return hand.Found() && activity(&p.Hands[side.Other()]) <= 0.9 && hand[body.HandWrist].Y >= highest &&
		!slices.ContainsFunc(hand[:], func(p body.Point) bool { return p.Distance(eyes) < head })
}

// stays reports whether a hand goes nowhere but to a place, give or take, and back down.
func stays(m body.Motion, side body.Side, wrist body.Point, slack float32) bool {
	return !slices.ContainsFunc(m, func(p body.Posture) bool {
		at := p.Hands[side][body.HandWrist]
		return at.Distance(wrist) > slack+2*max(at.Y-wrist.Y, 0)
	})
}

func shapes(hold body.Motion, side body.Side) (shapes []Shape) {
	for _, p := range hold.Resample(briefest) {
		shapes = append(shapes, Shape{Hand: p.Hands[side]})
	}
	return shapes
}

// held returns the shapes of a hand that was raised beside the body, held still and lowered.
func held(m body.Motion) []Shape {
	const wander = 0.07 // shoulder widths
	side := leading(m)
	var from, to int // the longest hold
	for start := range m {
		end := start
		for end < len(m) && m[end].Hands[side].Distance(&m[start].Hands[side]) < wander {
			end++
		}
		if end-start > to-from {
			from, to = start, end
		}
	}
	middle := &m[(from+to)/2]
	if to-from < briefest || len(m)-(to-from) > around || !spells(middle, side) || !stays(m, side, middle.Hands[side][body.HandWrist], 0.15) {
		return nil
	}
	return shapes(m[from:to], side)
}

// Spelling returns the holds of a motion that is little else, if there are several.
func Spelling(m body.Motion) (holds []Hold) {
	const (
		stir, bounce = 0.09, 0.1       // shoulder widths, of any one point and of the wrist
		between      = 0.8 * body.Rate // postures from one letter to the next
	)
	side, last := leading(m), 0 // where the last hold ended
	wrist := func(i int) body.Point { return m[i].Hands[side][body.HandWrist] }
	for start, end := 0, 0; start < len(m); start++ {
		for end = start; end < len(m) && farthest(&m[start].Hands[side], &m[end].Hands[side]) < stir; {
			end++
		}
		if end-start < briefest {
			continue
		}
		if !spells(&m[(start+end)/2], side) || !stays(m, side, wrist(start), 0.6) || start-last > between {
			return nil
		}
		hold := Hold{Start: float64(start) / body.Rate, End: float64(end-1) / body.Rate, Shapes: shapes(m[start:end], side)}
		for i := last; last > 0 && i <= (start+end)/2; i++ {
			hold.Bounced = hold.Bounced || wrist(i).Distance(wrist(last-1)) > bounce
		}
		holds, last, start = append(holds, hold), end, end-1
	}
	if len(holds) < 2 || len(m)-last > between {
		return nil
	}
	return holds
}

func farthest(a, b *body.Hand) (most float32) {
	for i, p := range a {
		most = max(most, p.Distance(b[i]))
	}
	return most
}
