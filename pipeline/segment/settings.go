package segment

// Settings are the waits that end a segment, in seconds.
type Settings struct {
	Rest      float64 // with both wrists lowered and still
	Lost      float64 // with a hand, or the whole signer, lost
	Hold      float64 // with a hand raised and still
	MaxLength float64
}

// Defaults are what training and evaluation use.
var Defaults = Settings{Rest: 0.2, Lost: 0.6, Hold: 2, MaxLength: 15}

// Variations are the defaults, and then each wait changed by itself, for a report of what it does.
func Variations() []Settings {
	all := []Settings{Defaults}
	for wait := range 3 {
		for _, factor := range []float64{0.5, 2, 4} {
			s := Defaults
			*[...]*float64{&s.Rest, &s.Lost, &s.Hold}[wait] *= factor
			all = append(all, s)
		}
	}
	return all
}
