package track

import "sync"

// Pace picks the frames that a tracker has a use for, so that the others need not be decoded.
// The goroutine that reads frames may ask it while another tracks.
type Pace struct {
	mu           sync.Mutex
	period, last float64 // seconds between frames, and when one was last due
}

// Due reports whether the frame at a time should be tracked, and takes it that it will be.
func (p *Pace) Due(time float64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time < p.last+0.75*p.period {
		return false
	}
	p.last = min(max(p.last+p.period, time-p.period/2), time+p.period/4)
	return true
}

func (p *Pace) set(rate float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.period = 1 / rate
}
