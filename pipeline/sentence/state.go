package sentence

// State is what the counter is doing, as its LEDs and screens show it.
type State string

// The states of a counter.
const (
	Empty   State = "empty"   // nobody is in view
	Ready   State = "ready"   // somebody is, with hands at rest
	Signing State = "signing" // a segment is open
	Paused  State = "paused"  // it has been told not to watch
	Fault   State = "fault"   // a part is not working
)
