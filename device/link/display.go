package link

import (
	"context"
	"crypto/rand"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"bayan/pipeline/conversation"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

// Screen shows what a counter sends. Its methods must not block.
type Screen interface {
	// Admits reports whether a sentence of a visit may still be shown and spoken.
	Admits(visit string) bool
	ShowState(State)
	ShowVisit(conversation.Draft)
	ShowEcho(conversation.Echoed)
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
	ready  func() bool               // whether a standby's voice can speak; nil for a display that always does
	rival  atomic.Pointer[time.Time] // when a standby last heard another display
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
	visit  string  // none for the display's own
	answer *Spoken // nil while it waits its turn
	hush   context.CancelCauseFunc
}

// NewDisplay returns a display that has yet to be started.
func NewDisplay(s Settings, counter string, screen Screen, voice Voice) *Display {
	return &Display{
		client: newClient(s, counter), screen: screen, voice: voice, boot: rand.Text(), began: time.Now(),
		queue: make(chan utterance, mostWaiting), seen: map[string]memory{}, asked: map[string]chan Response{},
	}
}

// NewStandby returns a display that speaks only while its voice is ready and no other display is heard.
// Otherwise it is a second screen: the counter does not hear of it, and it shows what the other has answered.
func NewStandby(s Settings, counter string, screen Screen, voice Voice, ready func() bool) *Display {
	d := NewDisplay(s, counter, screen, voice)
	d.ready = ready
	return d
}

// Outranked reports whether this is a standby that hears another display.
func (d *Display) Outranked() bool {
	heard := d.rival.Load()
	return heard != nil && time.Since(*heard) < Silence
}

// speaks reports whether this display is the one that answers sentences. A standby first listens for another.
func (d *Display) speaks() bool {
	return d.ready == nil || time.Since(d.began) > 2*Heartbeat && !d.Outranked() && d.ready()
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
	if d.ready != nil {
		on(d.client, topicSpoken, d.record)
		on(d.client, topicDisplay, func(beat Beat) {
			if beat.Boot != d.boot {
				d.rival.Store(new(time.Now()))
			}
		})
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
	if d.speaks() {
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
