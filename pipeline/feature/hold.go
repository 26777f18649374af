package feature

import (
	"slices"

	"bayan/models/body"
)

const (
	// briefest is the postures of the shortest hold.
	briefest = body.Rate / 3
	// stir is how far, in shoulder widths, any point of a held hand may move.
	stir = 0.1
)

// Hold is a stretch of a motion in which the leading hand keeps its shape and place.
type Hold struct {
	From, To int   // postures
	Shape    Shape // the mean of its hands
	Wrist    body.Point
	side     body.Side
}

// holdAround returns the hold that a posture is in.
func holdAround(m body.Motion, side body.Side, middle int) Hold {
	near := func(i int) bool { return farthest(&m[i].Hands[side], &m[middle].Hands[side]) < stir }
	h := Hold{From: middle, To: middle + 1, Wrist: m[middle].Hands[side][body.HandWrist], side: side}
	for h.From > 0 && near(h.From-1) {
		h.From--
	}
	for h.To < len(m) && near(h.To) {
		h.To++
	}
	for i := h.From; i < h.To; i++ {
		h.Shape.Hand = h.Shape.Hand.Toward(&m[i].Hands[side], 1/float32(i-h.From+1))
	}
	return h
}

// Steadiest returns a motion's longest hold.
func Steadiest(m body.Motion) (longest Hold) {
	side := leading(m)
	for middle := range m {
		h := holdAround(m, side, middle)
		if h.To-h.From > longest.To-longest.From {
			longest = h
		}
	}
	return longest
}

// Spelled returns the hold that a motion mostly is, if it could be a letter or a digit.
func Spelled(m body.Motion) (h Hold, ok bool) {
	side := leading(m)
	if !spells(&m[len(m)/2], side) {
		return h, false
	}
	h = holdAround(m, side, len(m)/2)
	return h, h.Fills(m) && !holdsUp(m[:h.From], side) && !holdsUp(m[h.To:], side)
}

// holdsUp reports whether a hand is held, however briefly, as it is for another letter.
func holdsUp(m body.Motion, side body.Side) bool {
	for middle := range m {
		h := holdAround(m, side, middle)
		if h.To-h.From >= briefest-1 && spells(&m[middle], side) && activity(&m[middle].Hands[side]) == 1 {
			return true
		}
	}
	return false
}

// Fills reports whether a motion is little more than this hold, made where letters are.
func (h Hold) Fills(m body.Motion) bool {
	const slack = 0.3 // shoulder widths by which the wrist may stray, on its way to or from another letter
	strays := func(p body.Posture) bool {
		at := p.Hands[h.side][body.HandWrist]
		return at.Distance(h.Wrist) > slack+2*max(at.Y-h.Wrist.Y, 0)
	}
	length := h.To - h.From
	return length >= briefest && 2*length > len(m) && spells(&m[(h.From+h.To)/2], h.side) && !slices.ContainsFunc(m, strays)
}

// Bounces reports whether the leading hand dips or slides within a motion, as it does to double a letter.
func Bounces(m body.Motion) bool {
	const bounce = 0.1 // shoulder widths
	side := leading(m)
	start := m[0].Hands[side][body.HandWrist]
	return slices.ContainsFunc(m, func(p body.Posture) bool { return p.Hands[side][body.HandWrist].Distance(start) > bounce })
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

func farthest(a, b *body.Hand) (most float32) {
	for i, p := range a {
		most = max(most, p.Distance(b[i]))
	}
	return most
}
