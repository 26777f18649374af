package camera

// senderClock turns the times at which a remote camera took its frames into times on this machine's clock, so
// that a network's jitter does not bend the motion.
type senderClock struct {
	offset, last float64 // seconds
}

// timeOf takes a frame's time by its sender, or zero if it has none, and the time of its arrival.
func (c *senderClock) timeOf(taken, arrived float64) float64 {
	const (
		drift = 1.0   // seconds, beyond which one of the clocks has been set
		least = 0.001 // seconds between two frames
	)
	lag := arrived - (taken + c.offset)
	if taken == 0 || c.last == 0 || max(lag, -lag) > drift {
		c.offset = arrived - taken
	}
	c.last = max(taken+c.offset, c.last+least)
	return c.last
}
