package body

// Rate is the number of postures in a second of motion.
const Rate = 15

// Posture is the part of a body that signs, in shoulder widths from between the shoulders.
// A hand that was never seen has all its points at its wrist.
type Posture struct {
	Nose              Point
	Shoulders, Elbows [2]Point
	Hands             [2]Hand
}

// Motion is a signer's postures at Rate, with no gaps.
type Motion []Posture

// Resting is the posture of somebody standing with lowered hands.
var Resting = func() Posture {
	p := Posture{Nose: Point{Y: -0.55}}
	for s, x := range [2]float32{1, -1} {
		p.Shoulders[s], p.Elbows[s] = Point{X: 0.5 * x}, Point{X: 0.62 * x, Y: 0.8}
		p.Hands[s] = p.Hands[s].At(Point{X: 0.5 * x, Y: 1.5})
	}
	return p
}()

// At returns the hand moved so that its wrist is at a place.
func (h Hand) At(wrist Point) Hand {
	shift := wrist.Sub(h[HandWrist])
	for i, p := range h {
		h[i] = p.Add(shift)
	}
	return h
}

// Toward returns the posture that is the fraction t of the way to another.
func (p Posture) Toward(q *Posture, t float32) Posture {
	p.Nose = p.Nose.Toward(q.Nose, t)
	for s := range p.Hands {
		p.Shoulders[s] = p.Shoulders[s].Toward(q.Shoulders[s], t)
		p.Elbows[s] = p.Elbows[s].Toward(q.Elbows[s], t)
		p.Hands[s] = p.Hands[s].Toward(&q.Hands[s], t)
	}
	return p
}

// Map returns the posture with f applied to every point.
func (p Posture) Map(f func(Point) Point) Posture {
	p.Nose = f(p.Nose)
	for s := range p.Hands {
		p.Shoulders[s], p.Elbows[s], p.Hands[s] = f(p.Shoulders[s]), f(p.Elbows[s]), p.Hands[s].Map(f)
	}
	return p
}

// Seconds is the time from the first posture to the last.
func (m Motion) Seconds() float64 { return float64(len(m)-1) / Rate }

// At returns the posture at a fraction of the way through.
func (m Motion) At(fraction float32) Posture {
	at := min(max(fraction, 0), 1) * float32(len(m)-1)
	i := int(at)
	return m[i].Toward(&m[min(i+1, len(m)-1)], at-float32(i))
}

// Resample returns n postures, evenly spread from the first to the last.
func (m Motion) Resample(n int) Motion {
	out := make(Motion, n)
	for i := range out {
		out[i] = m.At(float32(i) / float32(max(n-1, 1)))
	}
	return out
}

// Mirror returns the motion as a signer of the other handedness makes it.
func (m Motion) Mirror() Motion {
	out := make(Motion, len(m))
	for i := range m {
		p := m[i].Map(func(p Point) Point { return Point{-p.X, p.Y, p.Z} })
		p.Shoulders[Left], p.Shoulders[Right] = p.Shoulders[Right], p.Shoulders[Left]
		p.Elbows[Left], p.Elbows[Right] = p.Elbows[Right], p.Elbows[Left]
		p.Hands[Left], p.Hands[Right] = p.Hands[Right], p.Hands[Left]
		out[i] = p
	}
	return out
}

// Lowering returns the n postures by which the hands come down from p to rest, keeping their shapes.
func Lowering(p Posture, n int) Motion {
	rest := p
	for s := range rest.Hands {
		if wrist := Resting.Hands[s][HandWrist]; p.Hands[s][HandWrist].Y < wrist.Y {
			rest.Elbows[s], rest.Hands[s] = Resting.Elbows[s], p.Hands[s].At(wrist)
		}
	}
	out := make(Motion, n)
	for i := range out {
		t := float32(i+1) / float32(n)
		out[i] = p.Toward(&rest, t*t*(3-2*t))
	}
	return out
}
