package body

import (
	"encoding/binary"
	"errors"
	"math"
)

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

// postureBytes is the size of a stored posture.
const postureBytes = 12 * (5 + 2*HandPoints)

// points calls f with each of a posture's points, in the order in which they are stored.
func (p *Posture) points(f func(*Point)) {
	for _, point := range [...]*Point{&p.Nose, &p.Shoulders[Left], &p.Shoulders[Right], &p.Elbows[Left], &p.Elbows[Right]} {
		f(point)
	}
	for s := range p.Hands {
		for i := range p.Hands[s] {
			f(&p.Hands[s][i])
		}
	}
}

// Bytes returns the motion as little-endian float32. It does without encoding/binary's reflection,
// which is twenty times slower.
func (m Motion) Bytes() []byte {
	data := make([]byte, 0, len(m)*postureBytes)
	for i := range m {
		m[i].points(func(p *Point) {
			for _, value := range [...]float32{p.X, p.Y, p.Z} {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
			}
		})
	}
	return data
}

// ParseMotion is the reverse of Bytes. It refuses a point that no body has.
func ParseMotion(data []byte) (Motion, error) {
	const reach = 100 // shoulder widths
	if len(data) == 0 || len(data)%postureBytes != 0 {
		return nil, errors.New("it does not hold whole postures")
	}
	value := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])) }
	m, sound := make(Motion, len(data)/postureBytes), true
	for i := range m {
		m[i].points(func(p *Point) {
			*p = Point{value(0), value(1), value(2)}
			sound = sound && p.Dot(*p) < reach*reach // Not-a-number fails every comparison.
			data = data[12:]
		})
	}
	if !sound {
		return nil, errors.New("it holds a value that is not a number, or is far from any body")
	}
	return m, nil
}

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
