package counter

import (
	"context"
	"time"

	"bayan/device/link"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
)

// step gives the visit an event, and carries out its effects.
func (c *Counter) step(event conversation.Event) conversation.Effects {
	effects := c.visit.Step(event, time.Since(c.began).Seconds())
	if effects.Forget {
		c.recogniser.Forget()
	}
	if !effects.Counted.IsZero() {
		c.Figures.Add(time.Now(), effects.Counted)
	}
	if effects.Gift != nil {
		c.give(*effects.Gift)
	}
	if len(effects.Say) > 0 { // A display takes a sentence only for a visit that it has been told of.
		c.link.SetVisit(c.visit.Draft())
	}
	for _, u := range effects.Say {
		if u.Outcome != sentence.Sure {
			c.again = time.Now()
		} else {
			c.again = time.Time{}
		}
		c.link.Say(link.Sentence{Utterance: u, Demo: c.Source.Caption != nil})
	}
	return effects
}

// watch tells the visit what the counter sees, and how far its line has been refined.
func (c *Counter) watch(ctx context.Context) {
	c.step(c.refiner.follow(ctx, c.Refine, c.visit.Words()))
	c.step(conversation.Watched{State: c.state().State, Preview: c.preview, Stooping: c.posture.stooping(c.frameTime)})
}

// answer takes a segment's result, if there is one.
func (c *Counter) answer(r *recognise.Result) {
	if r == nil || len(c.step(conversation.Signed{Sentence: r.Sentence}).Say) == 0 {
		return // It was a reach for the screen.
	}
	if c.Visit.AskForTakes {
		c.unsure.follow(c.visit.Draft().ID)
		c.unsure.add(*r)
	}
	if r.Outcome != sentence.Unknown {
		c.tracker.Claim()
	}
	c.meter.answered(r.Outcome)
	c.Console.Answered(r.Sentence)
	if c.Answered != nil {
		c.Answered(r.Sentence)
	}
}
