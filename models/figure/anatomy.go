package figure

import "bayan/models/body"

// These limits are in shoulder widths. A limb may look shorter than it is, when it points at the viewer.
const (
	upperArm, forearm = 0.85, 0.8
	// lean is how far the nose may be from its place at rest.
	lean = 0.07
	// lap is the height below which a hand is at rest, and its shape means nothing.
	lap = 1.2
)

// possible returns the nearest posture that a person could take. A guide need not be one: it is a mean of
// several people, and a tracker misplaces the shoulders of a signer who turns or covers them.
func possible(p body.Posture) body.Posture {
	nose := within(p.Nose, body.Resting.Nose, lean)
	for _, s := range body.Sides {
		hand, shoulder := p.Hands[s], body.Resting.Shoulders[s]
		wrist := hand[body.HandWrist]
		if !hand.Found() || wrist.Y > lap {
			hand = hanging(s).At(wrist)
		}
		// A hand at the face goes where the face does, since that place is a part of the sign.
		nearness := min(max(1.6-2*hand[body.MiddleKnuckle].Flat().Distance(p.Nose.Flat()), 0), 1)
		wrist = within(wrist.Add(nose.Sub(p.Nose).Scale(nearness)), shoulder, upperArm+forearm)
		const rounds = 8 // Each brings the elbow nearer to where both bones reach it.
		for range rounds {
			p.Elbows[s] = within(within(p.Elbows[s], wrist, forearm), shoulder, upperArm)
		}
		p.Hands[s] = hand.At(wrist)
	}
	p.Nose = nose
	return p
}

// within returns the nearest point in the picture's plane that is no further than some distance from another.
func within(p, centre body.Point, distance float32) body.Point {
	away := p.Sub(centre).Flat()
	if away.Length() <= distance {
		return p
	}
	return p.Sub(away).Add(away.Unit().Scale(distance))
}

// hanging is a relaxed hand, for one at rest or whose shape no take showed.
func hanging(side body.Side) (h body.Hand) {
	inward := float32(2*side - 1)
	for joint := 1; joint < body.HandPoints; joint++ {
		finger, step := float32((joint-1)/4), float32((joint-1)%4)
		h[joint] = at(inward*(0.11-0.045*finger), 0.25+0.06*step)
		if finger == 0 {
			h[joint] = at(inward*(0.06+0.025*step), 0.06+0.06*step)
		}
	}
	return h
}
