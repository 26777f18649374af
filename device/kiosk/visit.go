package kiosk

import (
	"context"
	"time"

	"bayan/device/link"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
)

// step gives the visit an event, and carries out its effects.
func (k *Kiosk) step(event conversation.Event) conversation.Effects {
	effects := k.visit.Step(event, time.Since(k.began).Seconds())
	if effects.Forget {
		k.recogniser.Forget()
	}
	if len(effects.Say) > 0 { // A display takes a sentence only for a visit that it has been told of.
		k.link.SetVisit(k.visit.Draft())
	}
	for _, u := range effects.Say {
		if u.Outcome != sentence.Sure {
			k.again = time.Now()
		} else {
			k.again = time.Time{}
		}
		k.link.Say(link.Sentence{Utterance: u, Demo: k.Source.Caption != nil})
	}
	return effects
}

// watch tells the visit what the counter sees, and how far its line has been refined.
func (k *Kiosk) watch(ctx context.Context) {
	k.step(k.refiner.follow(ctx, k.Refine, k.visit.Words()))
	k.step(conversation.Watched{State: k.state().State, Preview: k.preview, Stooping: k.posture.stooping(k.frameTime)})
}

// answer takes a segment's result, if there is one.
func (k *Kiosk) answer(r *recognise.Result) {
	if r == nil || len(k.step(conversation.Signed{Sentence: r.Sentence}).Say) == 0 {
		return // It was a reach for the screen.
	}
	k.meter.answered(r.Outcome)
	k.Console.Answered(r.Sentence)
	if k.Answered != nil {
		k.Answered(r.Sentence)
	}
}
