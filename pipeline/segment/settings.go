package segment

// Settings are the waits that end a segment, in seconds.
type Settings struct {
	Rest      float64 // with both wrists lowered and still
	Lost      float64 // with a hand, or the whole signer, lost
	Hold      float64 // with a hand raised and still
	MaxLength float64
}

// Defaults are those of the settings file.
var Defaults = Settings{Rest: 0.2, Lost: 0.6, Hold: 2, MaxLength: 15}

// Variations are the settings, and then each wait changed by itself, for a report of what it does.
func (s Settings) Variations() []Settings {
	all := []Settings{s}
	for wait := range 3 {
		for _, factor := range []float64{0.5, 2, 4} {
			changed := s
			*[...]*float64{&changed.Rest, &changed.Lost, &changed.Hold}[wait] *= factor
			all = append(all, changed)
		}
	}
	return all
}
