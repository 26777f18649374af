package vision

import "time"

// Stage is the work of one network, with the cropping for it.
type Stage int

// The stages.
const (
	Detecting Stage = iota
	Posing
	Seeking
	Handling
	stages
)

func (s Stage) String() string {
	return [...]string{"person detector", "pose", "hand finder", "hands"}[s]
}

// Usage is what a stage has cost so far.
type Usage struct {
	Runs int
	Time time.Duration
}

func (u *Usage) since(began time.Time) { u.Runs, u.Time = u.Runs+1, u.Time+time.Since(began) }

// Usages has one for each stage.
type Usages [stages]Usage
