package link

import (
	"slices"
	"strings"

	mqtt "github.com/eclipse/paho.mqtt.golang"

	"bayan/pipeline/usage"
)

// Listeners are given what every counter sends, with its name. They must not block. The topic of
// one that is nil is not subscribed to.
type Listeners struct {
	State    func(string, State)
	Stats    func(string, Stats)
	Figures  func(string, usage.Day)
	Standing func(string, Standing)
	Fetch    func(string, Fetch)
	Take     func(string, Take)
	Sentence func(string, Sentence)
	// Remembered is given the last state that the broker keeps of each counter, even one that is switched off.
	// It is given an empty one when the broker is told to forget a counter.
	Remembered func(string, State)
	// Offline is given the name of each counter as it stops, or as the broker loses it.
	Offline func(string)
}

// Hub is a hub's end of the fleet.
type Hub struct{ client *client }

// NewHub returns one that has yet to be started.
func NewHub(s Settings, l Listeners) *Hub {
	c := newClient(s, "")
	c.root, c.greet = s.Prefix+"/", func() {}
	hear(c, topicState, l.State)
	hear(c, topicStats, l.Stats)
	hear(c, topicFigures, l.Figures)
	hear(c, topicRelease, l.Standing)
	hear(c, topicFetch, l.Fetch)
	hear(c, topicTake, l.Take)
	hear(c, topicSentence, l.Sentence)
	if l.Remembered != nil {
		hearRemembered(c, l.Remembered)
	}
	if l.Offline != nil {
		c.handlers["+/"+topicAvailable] = func(m mqtt.Message) {
			if !m.Retained() && string(m.Payload()) == "offline" {
				l.Offline(c.senderOf(m))
			}
		}
	}
	return &Hub{c}
}

func hear[T any](c *client, topic string, listen func(string, T)) {
	if listen != nil {
		onTopic(c, "+/"+topic, func(heard string, message T) { listen(strings.TrimSuffix(heard, "/"+topic), message) })
	}
}

// hearRemembered takes the messages that the listener of states leaves out.
func hearRemembered(c *client, listen func(string, State)) {
	const filter = "+/" + topicState
	live := c.handlers[filter]
	c.handlers[filter] = func(m mqtt.Message) {
		if m.Retained() || len(m.Payload()) == 0 {
			state, _ := decode[State](m.Payload()) // One that cannot be read counts as empty.
			listen(c.senderOf(m), state)
		} else if live != nil {
			live(m)
		}
	}
}

// senderOf returns the counter under whose name a hub has heard a message.
func (c *client) senderOf(m mqtt.Message) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(m.Topic(), c.root), "/")
	return name
}

// Start begins connecting.
func (h *Hub) Start() { h.client.start() }

// Offer sends an order to a counter.
func (h *Hub) Offer(counter string, o Offer) { h.client.send(counter+"/"+topicOffer, o) }

// SendPiece answers a fetch.
func (h *Hub) SendPiece(counter string, p Piece) {
	line, _ := encode(p.Fetch) // two strings and a number
	h.client.post(publication{topic: counter + "/" + topicPiece, payload: slices.Concat(line, []byte("\n"), p.Content)})
}

// SendStored answers a take.
func (h *Hub) SendStored(counter string, s Stored) { h.client.send(counter+"/"+topicStored, s) }

// Forget has the broker drop what it remembers of a counter.
func (h *Hub) Forget(counter string) {
	for _, topic := range []string{topicAvailable, topicState} {
		h.client.post(publication{topic: counter + "/" + topic, retained: true})
	}
}

// Connected reports whether the broker is there.
func (h *Hub) Connected() bool { return h.client.paho.IsConnectionOpen() }

// Close disconnects.
func (h *Hub) Close() { h.client.close(func() {}) }
