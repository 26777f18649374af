package feature

import (
	"math"
	"slices"

	"bayan/models/body"
	"bayan/pipeline/segment"
)

// shoulderWidth is one for the whole segment, since shoulders turn and shrug. It is that of the
// segment's first second, so that what has been read of a growing segment stays as it was.
func shoulderWidth(s *segment.Segment) float32 {
	var widths []float32
	for i := 0; i < len(s.Bodies) && s.Bodies[i].Time <= s.Start()+1; i++ {
		widths = append(widths, s.Bodies[i].Width())
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// motion returns a segment relative to the signer, at a steady rate, with its gaps filled.
func motion(s *segment.Segment) body.Motion {
	scale := 1 / shoulderWidth(s)
	frames := make(body.Motion, len(s.Bodies))
	for i := range frames {
		centre := s.Bodies[i].Centre()
		b := s.Bodies[i].Map(func(p body.Point) body.Point { return p.Sub(centre).Scale(scale) })
		p := &frames[i]
		p.Nose = b.Pose[body.Nose].Flat()
		for _, side := range body.Sides {
			p.Shoulders[side], p.Elbows[side] = b.Pose[body.Shoulder+side].Flat(), b.Pose[body.Elbow+side].Flat()
			p.Hands[side] = b.Hands[side].Map(deepen).At(b.Wrist(side))
			if s.Parked[side] {
				p.Elbows[side], p.Hands[side] = body.Resting.Elbows[side], body.Resting.Hands[side]
			}
		}
	}
	for _, side := range body.Sides {
		fill(frames, s.Bodies, side)
	}

	steady := make(body.Motion, max(2, 1+int(math.Round((s.End()-s.Start())*body.Rate))))
	at := 0
	for i := range steady {
		time := s.Start() + float64(i)/body.Rate
		for at+2 < len(frames) && s.Bodies[at+1].Time < time {
			at++
		}
		steady[i] = frames[at].Toward(&frames[at+1], share(time, &s.Bodies[at], &s.Bodies[at+1]))
	}
	return steady
}

// deepen undoes the hand network's flattening: bones keep their lengths best, as a hand turns,
// at twice the depth that it reports.
func deepen(p body.Point) body.Point { return body.Point{X: p.X, Y: p.Y, Z: 2 * p.Z} }

// fill gives a hand a shape in the frames where it was not found, from the nearest where it was.
// Its place is the pose's wrist, except in a short gap, where a straight path is the better guess.
func fill(frames body.Motion, bodies []body.Body, side body.Side) {
	const (
		short   = 0.25 // seconds
		hanging = 1.3  // shoulder widths, below which a hand's shape is of no use
	)
	var seen []int
	for i := range frames {
		if frames[i].Hands[side].Found() {
			seen = append(seen, i)
		}
	}
	for i := range frames {
		n, found := slices.BinarySearch(seen, i)
		if found || len(seen) == 0 || frames[i].Hands[side][body.HandWrist].Y > hanging {
			continue
		}
		before, after := seen[max(n-1, 0)], seen[min(n, len(seen)-1)]
		hand := frames[before].Hands[side].Toward(&frames[after].Hands[side], share(bodies[i].Time, &bodies[before], &bodies[after]))
		if before == after || bodies[after].Time-bodies[before].Time > short {
			hand = hand.At(frames[i].Hands[side][body.HandWrist])
		}
		frames[i].Hands[side] = hand
	}
}

// share is how far a time is from one body's to another's.
func share(time float64, from, to *body.Body) float32 {
	return float32(min(max((time-from.Time)/max(to.Time-from.Time, 1e-6), 0), 1))
}
