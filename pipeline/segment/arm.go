package segment

import "bayan/models/body"

// Heights are in shoulder widths below the shoulders, and distances in shoulder widths.
const (
	raised  = 0.8  // a wrist above this is signing
	lowered = 0.9  // until it is below this
	low     = 1.05 // or this, for as long as its hand is seen to move
	table   = 0.5  // no counter is higher than this
	twitch  = 0.1  // less movement than this is stillness
	// settle is the seconds without movement after which a hand counts as still.
	settle = 0.1
)

// arm follows one wrist, in the body's own measure.
type arm struct {
	wrist body.Point
	seen  bool // its hand is, in this frame
	clear bool // or at least the pose is confident of the wrist

	anchor     body.Point // the pose's wrist and the hand, when they last moved
	anchorHand body.Hand
	moved      float64

	// A hand that stays still above the line of rest, on a counter or under a chin, is parked.
	parked bool
	spot   body.Point

	// lost is set when an unseen hand's wrist falls to rest at one jump: that is the pose
	// guessing, since an arm takes longer.
	lost bool
}

func (a *arm) update(b *body.Body, s body.Side) {
	hand, coarse := &b.Hands[s], b.Pose[body.Wrist+s]
	high := a.clear && a.wrist.Y < table
	a.wrist, a.seen = b.Wrist(s), hand.Found()
	a.lost = !a.seen && a.wrist.Y > lowered && (a.lost || high)
	a.clear = a.seen || b.Visibility[body.Wrist+s] > 0.5

	shift := coarse.Distance(a.anchor)
	if a.seen && a.anchorHand.Found() {
		shift = hand.Distance(&a.anchorHand)
	}
	if shift > twitch {
		a.anchor, a.anchorHand, a.moved = coarse, *hand, b.Time
	} else if !a.anchorHand.Found() {
		a.anchorHand = *hand
	}

	// A hand comes back to its counter after a sign, but one that leaves a chin has left it.
	if a.wrist.Y > low || a.spot.Y < table && !a.atSpot() {
		a.parked = false
	}
}

func (a *arm) park() { a.parked, a.spot = a.wrist.Y < low, a.wrist }

func (a *arm) atSpot() bool {
	if a.spot.Y >= table {
		return a.parked && a.wrist.Y > a.spot.Y-1.5*twitch
	}
	return a.parked && a.wrist.Distance(a.spot) < 2*twitch
}

// up reports whether the hand is in signing space, moving or not.
func (a *arm) up() bool { return a.wrist.Y < raised && !a.atSpot() }

// busy reports whether the hand is anything but lowered and still.
func (a *arm) busy(now float64) bool {
	moving := a.seen && a.wrist.Y < low && now-a.moved < settle
	return a.up() || a.seen && !a.atSpot() && a.wrist.Y < lowered || moving
}
