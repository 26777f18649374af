package link

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"bayan/pipeline/sentence"
)

// Screen shows what a counter sends. Its methods must not block.
type Screen interface {
	ShowState(State)
	ShowBody(Body)
	ShowSentence(Sentence)
	ShowSpoken(Spoken)
}

// Voice speaks in two steps, so that lateness is judged after synthesis, just before the sound.
type Voice interface {
	Synthesise(ctx context.Context, text string) (wav []byte, err error)
	Play(ctx context.Context, id string, wav []byte) error
}

const (
	// mostWaiting and mostRemembered are far more sentences than can be signed in a Lifetime.
	mostWaiting    = 32
	mostRemembered = 4096
	// underWay is how long speech must run without failing to be answered as spoken. The end of a
	// long sentence could come after its sender has given up.
	underWay = 500 * time.Millisecond
)

// Display is the speaker and display unit's end.
type Display struct {
	client *client
	screen Screen
	voice  Voice
	boot   string
	began  time.Time
	queue  chan Sentence

	mu   sync.Mutex
	seen map[string]memory
}

// memory is what is known of a sentence that could still be repeated.
type memory struct {
	at     time.Time
	answer *Spoken // nil while it waits its turn
}

// DialDisplay starts connecting, and then shows and speaks a counter's sentences.
func DialDisplay(s Settings, counter string, screen Screen, voice Voice) *Display {
	d := &Display{
		client: newClient(s, counter), screen: screen, voice: voice, boot: rand.Text(), began: time.Now(),
		queue: make(chan Sentence, mostWaiting), seen: map[string]memory{},
	}
	d.client.greet = d.sendBeat
	d.client.handlers[topicAvailable] = func([]byte, bool) { d.sendBeat() } // so that a new counter need not wait
	on(d.client, topicState, screen.ShowState)
	on(d.client, topicBody, screen.ShowBody)
	on(d.client, topicSentence, d.receive)
	d.client.start()
	d.client.every(Heartbeat, func() {
		d.sendBeat()
		d.mu.Lock()
		defer d.mu.Unlock()
		maps.DeleteFunc(d.seen, func(_ string, m memory) bool { return m.answer != nil && time.Since(m.at) > 6*Lifetime })
	})
	d.client.tasks.Go(func() {
		for {
			select {
			case s := <-d.queue:
				d.speak(s)
			case <-d.client.ctx.Done():
				return
			}
		}
	})
	return d
}

func (d *Display) sendBeat() {
	d.client.send(topicDisplay, Beat{d.boot, int64(time.Since(d.began).Seconds())})
}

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

func (d *Display) receive(s Sentence) {
	if s.ID == "" || len(s.ID) > maxID {
		d.client.complain("ignored a message", errors.New("a sentence needs an id of 1 to 64 bytes"))
		return
	}
	d.mu.Lock()
	known, repeated := d.seen[s.ID]
	full := len(d.seen) >= mostRemembered
	if !repeated && !full {
		d.seen[s.ID] = memory{at: time.Now()}
	}
	d.mu.Unlock()

	switch late := d.late(s.Beat); {
	case repeated && known.answer != nil:
		d.client.send(topicSpoken, known.answer)
	case repeated, full: // its answer is on the way, or its sender will give up
	case late != nil: // its visitor may have gone, so only its failure is shown
		d.screen.ShowSentence(Sentence{ID: s.ID, Sentence: sentence.Sentence{Outcome: sentence.Unknown}})
		d.answer(s.ID, late)
	case s.Outcome != sentence.Sure:
		d.screen.ShowSentence(s)
		d.answer(s.ID, errors.New("it is not sure"))
	case len(d.queue) == mostWaiting:
		d.answer(s.ID, errors.New("too many sentences are waiting"))
	default:
		d.screen.ShowSentence(s)
		d.queue <- s
	}
}

func (d *Display) speak(s Sentence) {
	ctx := d.client.ctx
	wav, err := d.voice.Synthesise(ctx, cmp.Or(s.Speech, s.Text))
	if err = cmp.Or(err, d.late(s.Beat)); err != nil {
		d.answer(s.ID, err)
		return
	}
	early := time.AfterFunc(underWay, func() { d.answer(s.ID, nil) })
	if err := d.voice.Play(ctx, s.ID, wav); early.Stop() || err != nil { // a failure takes the early answer back
		d.answer(s.ID, err)
	}
}

func (d *Display) answer(id string, failure error) {
	answer := Spoken{ID: id, OK: failure == nil}
	if failure != nil {
		answer.Reason = failure.Error()
	}
	d.mu.Lock()
	d.seen[id] = memory{time.Now(), &answer}
	d.mu.Unlock()
	d.screen.ShowSpoken(answer)
	d.client.send(topicSpoken, answer)
}

// Close stops any speech, and disconnects.
func (d *Display) Close() { d.client.close(func() {}) }
