package display

import (
	"context"
	"slices"
	"time"

	"bayan/device/microphone"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

// behind is how many captions may wait for the server. Any more would be too late to follow a lesson by.
const behind = 3

// wanted reports whether the room should be listened to. A pause stops that as it stops the camera.
func (t *talk) wanted() bool {
	t.mu.Lock()
	on := t.captions && t.current == nil
	t.mu.Unlock()
	return on && slices.ContainsFunc(t.counters, func(c *counter) (watching bool) {
		c.with(func(d *conversation.Desk) { watching = d.State() != sentence.Paused })
		return watching
	})
}

// caption listens to the room for as long as captions are wanted, and shows what is said at every counter.
func (t *talk) caption() {
	speeches := make(chan microphone.Sound, behind)
	defer close(speeches)
	t.tasks.Go(func() {
		for speech := range speeches {
			text, _ := t.transcribe(t.ctx, speech) // Staff are shown a failure.
			if text == "" || !t.wanted() {
				continue
			}
			for _, c := range t.counters {
				c.step(conversation.Captioned{Text: text})
			}
		}
	})
	for ; t.ctx.Err() == nil; t.sleep(time.Second / 2) {
		if t.wanted() {
			t.listen(speeches)
		}
	}
}

func (t *talk) listen(speeches chan<- microphone.Sound) {
	ctx, stop := context.WithCancel(t.ctx)
	defer stop()
	var cutter microphone.Cutter
	_ = t.record(ctx, func(sound microphone.Sound) { // Staff are shown a failure.
		if !t.wanted() {
			stop()
		}
		if speech := cutter.Add(sound); speech != nil && len(speeches) < behind {
			speeches <- speech
		}
	})
}
