package segment

import "bayan/models/body"

// Heights are in shoulder widths below the shoulders, and distances in shoulder widths.
const (
	// Raised is the height above which a wrist is signing,
	Raised  = 0.8
	lowered = 0.9  // until it is below this
	low     = 1.05 // or this, for as long as its hand is seen to move
	table   = 0.5  // no counter is higher than this
	twitch  = 0.1  // less movement than this is stillness
	plunge  = 8    // no arm falls by so much in a second
	// settle is the seconds without movement after which a hand counts as still.
	settle = 0.1
)

// arm follows one wrist, in the body's own measure.
type arm struct {
	time  float64
	wrist body.Point
	seen  bool // its hand is, in this frame
	clear bool // or at least the pose is confident of the wrist

	anchor      body.Point // the pose's wrist, when it last went somewhere
	anchorHand  body.Hand  // the hand, when it or its fingers last moved
	went, moved float64

	// A hand that stays still above the line of rest, on a counter or under a chin, is parked.
	parked bool
	spot   body.Point

	// lost is set when a raised hand vanishes and its wrist falls to rest at one jump: that is the pose
	// guessing, since an arm takes longer.
	lost bool
}

func (a *arm) update(b *body.Body, s body.Side) {
	hand, coarse := &b.Hands[s], b.Pose[body.Wrist+s]
	high := a.seen && a.wrist.Y < table && b.Wrist(s).Y-a.wrist.Y > plunge*float32(b.Time-a.time)
	a.time = b.Time
	a.wrist, a.seen = b.Wrist(s), hand.Found()
	a.lost = !a.seen && a.wrist.Y > lowered && (a.lost || high)
	a.clear = a.seen || b.Visibility[body.Wrist+s] > 0.5

	if coarse.Distance(a.anchor) > twitch {
		a.anchor, a.went = coarse, b.Time
	}
	switch {
	case !a.seen:
		a.moved = max(a.moved, a.went)
	case !a.anchorHand.Found() || hand.Distance(&a.anchorHand) > twitch:
		a.anchorHand, a.moved = *hand, b.Time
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
func (a *arm) up() bool { return a.wrist.Y < Raised && !a.atSpot() }

// aloft is up for a hand that may already be signing: one that is seen may dip a little lower.
func (a *arm) aloft() bool { return a.up() || a.seen && a.wrist.Y < lowered && !a.atSpot() }

// busy reports whether the hand is anything but lowered and still.
func (a *arm) busy(now float64) bool {
	return a.aloft() || a.seen && a.wrist.Y < low && now-a.went < settle
}
