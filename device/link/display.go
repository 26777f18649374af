package link

import (
	"context"
	"crypto/rand"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

// Screen shows what a counter sends. Its methods must not block.
type Screen interface {
	ShowState(State)
	ShowVisit(Visit)
	ShowReply(Response)
	ShowBody(Body)
	ShowSentence(Sentence)
	ShowSpoken(Spoken)
}

// Voice speaks in two steps, so that lateness is judged after synthesis, just before the sound.
type Voice interface {
	Synthesise(ctx context.Context, s *Sentence) (wav []byte, err error)
	// Play waits for its turn, and then plays unless start returns an error.
	Play(ctx context.Context, id string, wav []byte, start func() error) error
}

const (
	// mostWaiting and mostRemembered are far more sentences than can be signed in a Lifetime.
	mostWaiting    = 32
	mostRemembered = 4096
	// underWay is how long speech must run without failing to be answered as spoken. The end of a
	// long sentence could come after its sender has given up.
	underWay = 500 * time.Millisecond
	// stuck is longer than the longest sentence takes at the slowest pace, after another's.
	stuck = 10 * time.Minute
)

// Display is the speaker and display unit's end.
type Display struct {
	client *client
	screen Screen
	voice  Voice
	boot   string
	began  time.Time
	queue  chan utterance
	busy   atomic.Pointer[time.Time] // since when, with one utterance

	mu    sync.Mutex
	seen  map[string]memory
	asked map[string]chan Response
	visit string
}

// utterance is a sentence that waits its turn, until its context ends.
type utterance struct {
	Sentence
	ctx context.Context
}

// memory is what is known of a sentence that could still be repeated.
type memory struct {
	at     time.Time
	answer *Spoken // nil while it waits its turn
	hush   context.CancelCauseFunc
}

// NewDisplay returns a display that has yet to be started. One with no voice is a second screen:
// the counter does not hear of it, and it shows what the display that speaks has answered.
func NewDisplay(s Settings, counter string, screen Screen, voice Voice) *Display {
	return &Display{
		client: newClient(s, counter), screen: screen, voice: voice, boot: rand.Text(), began: time.Now(),
		queue: make(chan utterance, mostWaiting), seen: map[string]memory{}, asked: map[string]chan Response{},
	}
}

// Start begins connecting, and then shows and speaks the counter's sentences.
func (d *Display) Start() {
	d.client.greet = d.sendBeat
	d.client.handlers[topicAvailable] = func(mqtt.Message) { d.sendBeat() } // so that a new counter need not wait
	on(d.client, topicState, d.screen.ShowState)
	on(d.client, topicBody, d.screen.ShowBody)
	on(d.client, topicVisit, d.follow)
	d.listen()
	on(d.client, topicSentence, d.receive)
	if d.voice == nil {
		on(d.client, topicSpoken, d.record)
	}
	d.client.start()
	d.client.every(Heartbeat, func() {
		d.sendBeat()
		d.mu.Lock()
		defer d.mu.Unlock()
		maps.DeleteFunc(d.seen, func(_ string, m memory) bool {
			old := m.answer != nil && time.Since(m.at) > 6*Lifetime
			if old {
				m.hush(nil)
			}
			return old
		})
	})
	d.client.tasks.Go(func() {
		for {
			select {
			case u := <-d.queue:
				d.busy.Store(new(time.Now()))
				d.speak(u)
				d.busy.Store(nil)
			case <-d.client.ctx.Done():
				return
			}
		}
	})
}

func (d *Display) sendBeat() { d.tell(topicDisplay, d.beat()) }

// tell sends what only the display that speaks may.
func (d *Display) tell(topic string, message any) {
	if d.voice != nil {
		d.client.send(topic, message)
	}
}

func (d *Display) beat() Beat { return Beat{d.boot, int64(time.Since(d.began).Seconds())} }

// Connected reports whether the broker is there.
func (d *Display) Connected() bool { return d.client.paho.IsConnectionOpen() }

// Stuck reports whether speech has stopped moving on.
func (d *Display) Stuck() bool {
	since := d.busy.Load()
	return since != nil && time.Since(*since) > stuck
}

// Close stops any speech, and disconnects.
func (d *Display) Close() { d.client.close(func() {}) }
