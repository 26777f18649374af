package counter

import (
	"bayan/device/link"
	"bayan/models/body"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

// Console is the operator's page. The run loop calls it, so none of its methods may wait.
type Console interface {
	// Wishes is also called by the camera's goroutine.
	Wishes() Wishes
	See(*video.Frame, *body.Body)
	Answered(sentence.Sentence)
	Status(state link.State, stats link.Stats, display bool)
	// Given takes a sign that a visitor has agreed to give.
	Given(words site.Words, motion body.Motion, shake bool)
}

// Wishes are what an operator wants of the counter now.
type Wishes struct {
	Zone track.Zone
	// Flipped is set where the camera was found to be the opposite of what its settings say.
	Flipped bool
	// Teaching is set while the console has the camera. The counter is then paused.
	Teaching bool
	// Filming is set while it wants every frame, and no landmarks.
	Filming bool
	// SpeakerTrials goes up each time that the speaker is to be tried.
	SpeakerTrials int
}

// Unattended is the Console of a counter that has none, and so only a zone.
type Unattended track.Zone

// Wishes has only the zone.
func (u Unattended) Wishes() Wishes { return Wishes{Zone: track.Zone(u)} }

// See does nothing.
func (Unattended) See(*video.Frame, *body.Body) {}

// Answered does nothing.
func (Unattended) Answered(sentence.Sentence) {}

// Status does nothing.
func (Unattended) Status(link.State, link.Stats, bool) {}

// Given does nothing.
func (Unattended) Given(site.Words, body.Motion, bool) {}

// consult takes up what the operator has changed.
func (c *Counter) consult() {
	before := c.wishes
	c.wishes = c.Console.Wishes()
	if c.wishes.Flipped != before.Flipped { // All that it has found is now on the other side.
		c.tracker.Forget()
	}
	c.tracker.Zone = c.wishes.Zone
	if c.wishes.Teaching != before.Teaching {
		c.step(conversation.Touch{Kind: conversation.Next})
	}
	if c.wishes.SpeakerTrials != before.SpeakerTrials {
		c.step(conversation.SpeakerTried{})
	}
}
