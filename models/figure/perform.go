package figure

import (
	"slices"

	"bayan/models/body"
)

// Perform returns a guide as a signer gives it: from rest, and back to rest.
func Perform(guide body.Motion) body.Motion {
	const travel, pause = 6, 9 // postures
	rise, fall := body.Lowering(guide[0], travel), body.Lowering(guide[len(guide)-1], travel)
	slices.Reverse(rise)
	return slices.Concat(slices.Repeat(rise[:1], pause), rise, guide, fall, slices.Repeat(fall[travel-1:], pause))
}

// Line returns guides as they are signed in a row, with the hands kept up.
func Line(guides ...body.Motion) body.Motion {
	const travel = 4 // postures
	line, _ := body.Join(func() int { return travel }, guides...)
	return line
}

// Fidget is a gesture that is no sign: a loose hand that wanders about.
func Fidget() body.Motion {
	m := slices.Repeat(body.Motion{body.Resting}, 4*body.Rate)
	for i := range m {
		angle := float32(i) / 5
		wrist := at(-0.55, 0.25).Add(at(0.3, 0).Turn(angle))
		m[i].Hands[body.Right] = hanging(body.Right).Map(func(p body.Point) body.Point { return p.Turn(2 + angle/6) }).At(wrist)
	}
	return m
}
