package body

// Core returns where a take's sign begins and ends, without the rise from rest and the fall back
// to it, which all signs share.
func (m Motion) Core() (from, to int) {
	const (
		brisk = 0.6 / Rate // shoulder widths from one posture to the next
		low   = 0.6        // a rise begins below this height
	)
	height := func(i int) float32 {
		return min(m[i].Hands[Left][HandWrist].Y, m[i].Hands[Right][HandWrist].Y)
	}
	most := min(len(m)/3, Rate*2/3)
	for height(0) > low && from < most && height(from)-height(from+1) > brisk {
		from++
	}
	last := len(m) - 1
	for height(len(m)-1) > low && len(m)-1-last < most && height(last)-height(last-1) > brisk {
		last--
	}
	return from, last + 1
}

// Travel returns some postures on the way from one to another.
func Travel(from, to Posture, postures int) Motion {
	for side := range from.Hands { // A hand that was not seen has no shape to pass through.
		a, b := &from.Hands[side], &to.Hands[side]
		if !a.Found() {
			*a = b.At(a[HandWrist])
		} else if !b.Found() {
			*b = a.At(b[HandWrist])
		}
	}
	m := make(Motion, postures)
	for i := range m {
		t := float32(i+1) / float32(postures+1)
		m[i] = from.Toward(&to, t*t*(3-2*t))
	}
	return m
}

// Span is a stretch of a motion, in postures.
type Span struct{ From, To int }

// Join runs takes together as a fluent signer would: only the first rises from rest, and only the last
// falls back. It asks how many postures each travel takes, and says where each take has gone.
func Join(travel func() int, takes ...Motion) (line Motion, spans []Span) {
	for i, take := range takes {
		from, to := take.Core()
		if i == len(takes)-1 {
			to = len(take)
		}
		if i == 0 {
			from = 0
		} else {
			line = append(line, Travel(line[len(line)-1], take[from], travel())...)
		}
		spans = append(spans, Span{len(line), len(line) + to - from})
		line = append(line, take[from:to]...)
	}
	return line, spans
}
