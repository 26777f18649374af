package microphone

import (
	"math"
	"slices"
)

// A server makes up a sentence for silence or for a fan, so it is sent only sound that rises and falls as speech does.
// The lengths are in frames.
const (
	// faintest is the level, of 32,768, below which nothing is speech.
	faintest = 150
	// contrast is how many times louder than the room speech must be.
	contrast = 3
	// briefest is the loud frames of the shortest word. A click or a knock has fewer.
	briefest = 6
	// margin is kept on each side of the speech.
	margin = 15
	// pause ends a caption, and longestCaption ends one that has no pause.
	pause, longestCaption = 35, 600
)

func level(samples Sound) float64 {
	var sum, squares float64
	for _, sample := range samples {
		sum += float64(sample)
		squares += float64(sample) * float64(sample)
	}
	n := float64(len(samples))
	return math.Sqrt(max(squares/n-sum*sum/n/n, 0)) // A cheap microphone's zero is not at zero.
}

// loudFrames returns the places of the frames that stand out from the quietest tenth.
func loudFrames(levels []float64) (loud []int) {
	// Frames that were blanked say nothing of the room.
	heard := slices.DeleteFunc(slices.Sorted(slices.Values(levels)), func(l float64) bool { return l == 0 })
	if len(heard) == 0 {
		return nil
	}
	threshold := max(contrast*heard[len(heard)/10], faintest)
	for i, l := range levels {
		if l > threshold {
			loud = append(loud, i)
		}
	}
	return loud
}

// Speech returns the sound without the quiet at its ends, or nothing if nobody speaks in it.
func (s Sound) Speech() Sound {
	var levels []float64
	for samples := range slices.Chunk(s, frame) {
		levels = append(levels, level(samples))
	}
	loud := loudFrames(levels)
	if len(loud) < briefest {
		return nil
	}
	return s[max(loud[0]-margin, 0)*frame : min((loud[len(loud)-1]+margin)*frame, len(s))]
}

// Cutter cuts running sound into captions, at its pauses.
type Cutter struct {
	sound  Sound
	levels []float64
}

// Add takes the next frame, and returns the speech that it ends, if any.
func (c *Cutter) Add(samples Sound) Sound {
	c.sound, c.levels = append(c.sound, samples...), append(c.levels, level(samples))
	loud := loudFrames(c.levels)
	switch {
	case len(loud) == 0 && len(c.levels) > pause: // Only enough is kept to tell the level of the room.
		c.sound, c.levels = c.sound[frame:], c.levels[1:]
		return nil
	case len(loud) == 0, len(c.levels)-loud[len(loud)-1] <= pause && len(c.levels) < longestCaption:
		return nil
	}
	speech := c.sound.Speech()
	*c = Cutter{}
	return speech
}
