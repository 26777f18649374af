package roster

import (
	"strings"

	"bayan/device/camera"
	"bayan/hub/store"
	"bayan/pipeline/sentence"
)

// Causes are what can be wrong with a counter. The page has a text for each of these names.
const (
	causeDown      = "down"
	causeCamera    = "camera"
	causeSlow      = "slow"
	causeStrained  = "strained"
	causeNoDisplay = "no-display"
	causeRefused   = "refused"
	causeWithdrawn = "withdrawn"
	causeRevoked   = "revoked"
	causeUnpaired  = "unpaired"
)

// cameraCauses tell the faults of a camera apart, by a part of the reason that its counter gives.
var cameraCauses = [][2]string{
	{"not plugged in", "unplugged"},
	{"frozen", "frozen"},
	{"no video comes", "no-video"},
	{"pictures", "no-pictures"},
}

// ownCauses returns what is wrong with a counter that is up, by its own report.
func ownCauses(c store.Counter) (causes []string) {
	add := func(cause string, holds bool) {
		if holds {
			causes = append(causes, cause)
		}
	}
	blind, measured := c.State.State == sentence.Fault, c.Stats.Effort != ""
	add(cameraCause(c.State.Reason), blind)
	add(causeSlow, !blind && measured && c.Stats.CameraFPS < camera.SlowFPS)
	add(causeStrained, measured && c.Stats.Effort != "full")
	add(causeNoDisplay, c.Stats.NoDisplay)
	add(causeRefused, c.Release.Trouble != "")
	add(causeWithdrawn, c.Release.Withdrawn)
	return causes
}

func cameraCause(reason string) string {
	for _, known := range cameraCauses {
		if strings.Contains(reason, known[0]) {
			return known[1]
		}
	}
	return causeCamera
}

// detailOf returns a counter's own words for its faults, which are in English.
func detailOf(c store.Counter) string {
	if c.State.State != sentence.Fault {
		return c.Release.Trouble
	}
	return strings.Trim(c.State.Reason+"; "+c.Release.Trouble, "; ")
}
