package link

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

// NotSure is the reason in the answer to a sentence that was never to be spoken.
const NotSure = "it is not sure"

var (
	errLeft      = errors.New("its visitor has left")
	errRetracted = errors.New("its visitor took it back")
)

// late says why a sentence with this stamp may no longer be shown or spoken, if so.
func (d *Display) late(stamp Beat) error {
	switch age := time.Since(d.began).Seconds() - float64(stamp.Tick); {
	case stamp.Boot != d.boot || age < 0:
		return errors.New("it was not made for this run of the display")
	case age > Lifetime.Seconds():
		return errors.New("it is too late")
	}
	return nil
}

// follow shows a visit. A new one silences all that the last left waiting.
func (d *Display) follow(visit conversation.Draft) {
	d.mu.Lock()
	next := d.visit != visit.ID
	d.visit = visit.ID
	d.mu.Unlock()
	if next {
		d.hush(func(m memory) bool { return m.visit != "" })
	}
	d.screen.ShowVisit(visit)
}

// Hush stops the counter's speech, and drops what is waiting.
func (d *Display) Hush() { d.hush(func(memory) bool { return true }) }

func (d *Display) hush(which func(memory) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, m := range d.seen {
		if which(m) {
			m.hush(errLeft)
		}
	}
}

// Say shows and speaks a sentence of the display's own, for a counter that is offline.
func (d *Display) Say(u conversation.Utterance) { d.take(Sentence{Utterance: u, Beat: d.beat()}, true) }

// Repeat speaks a sentence again, for staff.
func (d *Display) Repeat(said conversation.Utterance) error {
	said.ID += conversation.RepeatMark + rand.Text()
	u, _, fresh := d.remember(Sentence{Utterance: said, Beat: d.beat()})
	if !fresh {
		return errCrowded
	}
	return d.enqueue(u)
}

// remember notes a sentence, or else returns the answer that it already has, if any.
func (d *Display) remember(s Sentence) (u utterance, answer *Spoken, fresh bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, repeated := d.seen[s.ID]; repeated || len(d.seen) >= mostRemembered {
		return u, known.answer, false
	}
	for id, m := range d.seen {
		if first, _, _ := strings.Cut(id, conversation.RepeatMark); first == s.Retracts {
			m.hush(errRetracted)
		}
	}
	ctx, hush := context.WithCancelCause(d.client.ctx)
	d.seen[s.ID] = memory{at: time.Now(), visit: s.Visit, hush: hush}
	return utterance{s, ctx}, nil, true
}

var errCrowded = errors.New("too many sentences are waiting")

func (d *Display) enqueue(u utterance) error {
	select {
	case d.queue <- u:
		return nil
	default:
		d.answer(u.ID, errCrowded)
		return errCrowded
	}
}

func (d *Display) receive(s Sentence) {
	if s.ID == "" || len(s.ID) > maxID {
		d.client.complain("ignored a message", errors.New("a sentence needs an id of 1 to 64 bytes"))
		return
	}
	d.mu.Lock()
	unheard := s.Visit != "" && s.Visit != d.visit
	d.mu.Unlock()
	if s.Held || unheard { // the latter comes again, after the heartbeat that tells of its visit
		return
	}
	d.take(s, d.screen.Admits(s.Visit))
}

// take shows a sentence and has it spoken, or says why not.
func (d *Display) take(s Sentence, admitted bool) {
	switch u, answer, fresh := d.remember(s); {
	case answer != nil:
		d.tell(topicSpoken, answer)
	case !fresh: // its answer is on the way, or its sender will give up
	case !admitted:
		d.answer(s.ID, errLeft)
	case !d.speaks():
		d.screen.ShowSentence(s)
		time.AfterFunc(Lifetime, func() { d.giveUp(s.ID) })
	case d.late(s.Beat) != nil: // its visitor may have gone, so only its failure is shown
		d.screen.ShowSentence(Sentence{ID: s.ID, Sentence: sentence.Blank(sentence.Unknown, "")})
		d.answer(s.ID, d.late(s.Beat))
	case s.Outcome != sentence.Sure:
		d.screen.ShowSentence(s)
		d.answer(s.ID, errors.New(NotSure))
	default:
		d.screen.ShowSentence(s)
		_ = d.enqueue(u) // which answers a refusal
	}
}

func (d *Display) speak(u utterance) {
	var early *time.Timer
	wav, err := d.voice.Synthesise(u.ctx, &u.Sentence)
	if err == nil {
		err = d.voice.Play(u.ctx, u.ID, wav, func() error {
			err := cmp.Or(u.ctx.Err(), d.late(u.Beat))
			if err == nil {
				early = time.AfterFunc(underWay, func() { d.answer(u.ID, nil) })
			}
			return err
		})
	}
	if err != nil {
		err = cmp.Or(context.Cause(u.ctx), err)
	}
	if early == nil || early.Stop() || err != nil { // a failure takes the early answer back
		d.answer(u.ID, err)
	}
}

func (d *Display) answer(id string, failure error) {
	answer := Spoken{ID: id, OK: failure == nil}
	if failure != nil {
		answer.Reason = failure.Error()
	}
	d.record(answer)
	d.tell(topicSpoken, answer)
}

func (d *Display) record(answer Spoken) {
	d.mu.Lock()
	if m, ok := d.seen[answer.ID]; ok {
		m.at, m.answer = time.Now(), &answer
		d.seen[answer.ID] = m
	}
	d.mu.Unlock()
	d.screen.ShowSpoken(answer)
}

// giveUp shows a second screen's sentence as failed, if no display has answered it.
func (d *Display) giveUp(id string) {
	d.mu.Lock()
	answered := d.seen[id].answer != nil
	d.mu.Unlock()
	if !answered {
		d.record(Spoken{ID: id, Reason: "no answer came from a display"})
	}
}
