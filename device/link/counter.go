package link

import (
	"reflect"
	"slices"
	"sync"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"

	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// repeat is how often an unanswered sentence is sent again.
const repeat = 500 * time.Millisecond

// Counter is the recogniser's end. No method but Close waits for the network.
type Counter struct {
	client   *client
	failed   func(id, reason string)
	requests chan Request

	mu      sync.Mutex
	state   State
	visit   conversation.Draft
	beat    Beat
	heard   time.Time // when the beat was
	pending []pending
}

type pending struct {
	Sentence
	made, sent time.Time
}

// DialCounter starts connecting. It calls failed, from any goroutine, for each sure sentence
// that is not known to have been spoken.
func DialCounter(s Settings, name string, state State, failed func(id, reason string)) *Counter {
	c := &Counter{client: newClient(s, name), failed: failed, state: state, requests: make(chan Request, mostRequests)}
	c.client.options.SetWill(c.client.root+topicAvailable, "offline", 0, true)
	c.client.greet = func() {
		c.announce("online")
		c.sendState(true)
	}
	c.client.handlers[topicAvailable] = func(m mqtt.Message) {
		// The will of a run that lost power can fall due after the next run has connected.
		if !m.Retained() && string(m.Payload()) == "offline" && c.client.ctx.Err() == nil {
			c.announce("online")
		}
	}
	on(c.client, topicDisplay, func(beat Beat) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.beat, c.heard = beat, time.Now()
	})
	on(c.client, topicSpoken, func(answer Spoken) {
		c.settle(answer.OK, "the display says: "+answer.Reason, func(p *pending) bool { return p.ID == answer.ID })
	})
	c.listen()
	c.client.start()
	c.client.every(Heartbeat, func() { c.sendState(false) }) // a cluster writes what is retained to its disks
	c.client.every(repeat/2, c.resend)
	return c
}

func (c *Counter) announce(word string) {
	c.client.post(publication{topicAvailable, []byte(word), true})
}

func (c *Counter) sendState(retained bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.client.sendAs(topicState, c.state, retained)
	if c.visit.ID != "" {
		c.client.send(topicVisit, c.visit)
	}
}

// SetState publishes a change at once. The heartbeat repeats it.
func (c *Counter) SetState(state State) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != state {
		c.state = state
		c.client.sendAs(topicState, state, true)
	}
}

// SetVisit does the same for the visit. The sentences of an earlier one are given up, as failed.
func (c *Counter) SetVisit(visit conversation.Draft) {
	c.mu.Lock()
	changed := !reflect.DeepEqual(c.visit, visit)
	if changed {
		c.visit = visit
		c.client.send(topicVisit, visit)
	}
	c.mu.Unlock()
	if changed {
		c.settle(false, errLeft.Error(), func(p *pending) bool { return p.Visit != visit.ID })
	}
}

// SendBody publishes a skeleton for the visitor's mirror.
func (c *Counter) SendBody(b Body) { c.client.send(topicBody, b) }

// SendStats publishes rates and counts.
func (c *Counter) SendStats(s Stats) { c.client.send(topicStats, s) }

// SendFigures publishes a day's.
func (c *Counter) SendFigures(day usage.Day) { c.client.send(topicFigures, day) }

// Say publishes a sentence, and repeats it unchanged until it is answered or its Lifetime is over.
// One that it retracts is repeated no more.
func (c *Counter) Say(s Sentence) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = slices.DeleteFunc(c.pending, func(p pending) bool { return p.ID == s.Retracts })
	if s.Beat = c.beat; !s.Held {
		c.pending = append(c.pending, pending{s, time.Now(), time.Now()})
	}
	c.client.send(topicSentence, s)
}

func (c *Counter) resend() {
	c.settle(false, "no answer came from a display", func(p *pending) bool { return time.Since(p.made) >= Lifetime })
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range c.pending {
		if p := &c.pending[i]; time.Since(p.sent) >= repeat*3/4 {
			p.sent = time.Now()
			c.client.send(topicSentence, p.Sentence)
		}
	}
}

// settle stops waiting for the sentences that are over.
func (c *Counter) settle(spoken bool, reason string, over func(*pending) bool) {
	var failures []string
	c.mu.Lock()
	c.pending = slices.DeleteFunc(c.pending, func(p pending) bool {
		done := over(&p)
		if done && !spoken && p.Outcome == sentence.Sure {
			failures = append(failures, p.ID)
		}
		return done
	})
	c.mu.Unlock()
	for _, id := range failures {
		c.failed(id, reason)
	}
}

// Settled reports whether every sentence has been answered or given up.
func (c *Counter) Settled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.pending) == 0
}

// Heard reports whether a display is listening, by its heartbeat.
func (c *Counter) Heard() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.heard) < Silence
}

// Close says that the counter is offline, and reports the sentences still unanswered as failed.
func (c *Counter) Close() {
	c.client.close(func() { c.announce("offline") })
	c.settle(false, "the counter stopped before an answer came", func(*pending) bool { return true })
}
