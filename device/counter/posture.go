package counter

import "bayan/models/body"

// posture tells a visitor who bends down to a bag from one who walks away.
type posture struct {
	upright body.Point // where their shoulders usually are
	width   float32
	seen    float64
	stooped float64 // when they were last seen well below that
}

// stoopTime is the seconds after which somebody who comes up in that place may be another person.
const stoopTime = 5

// follow takes the next body, and whether the tracker took it for another person's. It reports whether that
// is only the visitor, going down or coming up again.
func (p *posture) follow(b *body.Body, another bool) (same bool) {
	const (
		drop, aside = 0.3, 0.6 // shoulder widths
		settling    = 3        // seconds, in which a place becomes the usual one
	)
	if !b.Present() {
		return false
	}
	shift := b.Centre().Sub(p.upright)
	inPlace := max(shift.X, -shift.X) < aside*p.width
	same = p.stooping(b.Time) && inPlace
	switch {
	case p.width == 0, another && !same:
		*p = posture{upright: b.Centre(), width: b.Width()}
	case inPlace && shift.Y > drop*p.width:
		p.stooped = b.Time
	case !another:
		p.stooped = 0
	}
	p.upright = p.upright.Toward(b.Centre(), float32(min(b.Time-p.seen, 0.2)/settling))
	p.seen = b.Time
	return same
}

func (p *posture) stooping(time float64) bool { return p.stooped > 0 && time-p.stooped < stoopTime }
