package link

import (
	"bytes"
	"math/rand/v2"
	"sync"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

// The topics between a counter and the hubs, under <prefix>/<counter>/ like the rest.
const (
	topicRelease = "release"
	topicOffer   = "offer"
	topicFetch   = "fetch"
	topicPiece   = "piece"
	topicTake    = "take"
	topicStored  = "stored"
)

const (
	// PieceSize is well within the 1 MB that NATS carries by default.
	PieceSize = 128 << 10
	// standingPeriod is how often a counter says which release it has, and so how soon it hears of another.
	standingPeriod = 5 * time.Second
)

// Order tells a group of counters which phrasebook to use. A later one has a higher serial.
type Order struct {
	Group      string `json:"group"`
	Serial     int64  `json:"serial"`
	Phrasebook string `json:"phrasebook"` // the file's SHA-256
	Size       int    `json:"size"`
	Signature  []byte `json:"signature"`
}

// Standing is the order that a counter last carried out, and why it refused a later one, if it did.
type Standing struct {
	Group      string `json:"group"`
	Serial     int64  `json:"serial"`
	Phrasebook string `json:"phrasebook"`
	Trouble    string `json:"trouble,omitempty"`
	// Withdrawn is set if its phrasebook is no longer made from that order's, as after an undo in its console.
	// Base is then the release that it is made from, if any.
	Withdrawn bool   `json:"withdrawn,omitempty"`
	Base      string `json:"base,omitempty"`
}

// Offer is an order, from a hub that will serve its pieces.
type Offer struct {
	Order
	Hub string `json:"hub"`
}

// Fetch asks one hub for a piece of a phrasebook.
type Fetch struct {
	Hub        string `json:"hub"`
	Phrasebook string `json:"phrasebook"`
	Piece      int    `json:"piece"`
}

// Piece answers it. It goes as a line of JSON and then its content, which as JSON would cost a
// fleet more than all else that it sends.
type Piece struct {
	Fetch
	Content []byte
}

// Take is one that its signer agreed to share. With only an id, it is withdrawn.
type Take struct {
	ID      string `json:"id"`
	Signer  string `json:"signer,omitempty"`
	Text    string `json:"text,omitempty"`
	English string `json:"english,omitempty"`
	Speech  string `json:"speech,omitempty"`
	Kind    string `json:"kind,omitempty"`
	Motion  []byte `json:"motion,omitempty"`
	Shake   bool   `json:"shake,omitempty"` // of the head
}

// Stored answers a take, once the database has committed it or its withdrawal.
type Stored struct {
	ID        string `json:"id"`
	Withdrawn bool   `json:"withdrawn,omitempty"`
	Error     string `json:"error,omitempty"` // why it will never be
}

// Member is a counter's end of the fleet. It has a connection of its own, so that no sentence
// waits behind a phrasebook. What does not fit its channels is dropped, and comes again.
type Member struct {
	Offers   chan Offer
	Pieces   chan Piece
	Receipts chan Stored

	client   *client
	mu       sync.Mutex
	standing Standing
}

// DialMember starts connecting.
func DialMember(s Settings, counter string, standing Standing) *Member {
	m := &Member{
		Offers: make(chan Offer, 8), Pieces: make(chan Piece, 2), Receipts: make(chan Stored, 8),
		client: newClient(s, counter), standing: standing,
	}
	on(m.client, topicOffer, into(m.Offers))
	m.client.handlers[topicPiece] = func(message mqtt.Message) {
		line, content, _ := bytes.Cut(message.Payload(), []byte("\n"))
		if fetch, err := decode[Fetch](line); err == nil && len(content) <= PieceSize {
			into(m.Pieces)(Piece{fetch, content})
		}
	}
	// Nobody waits for it, so it lets counters and displays have a struggling broker first.
	const unhurried = 20 * time.Second
	m.client.options.SetKeepAlive(unhurried).SetPingTimeout(unhurried).SetConnectTimeout(unhurried).SetWriteTimeout(unhurried).
		SetReconnectingHandler(func(mqtt.Client, *mqtt.ClientOptions) {
			select {
			case <-time.After(rand.N(unhurried)):
			case <-m.client.ctx.Done():
			}
		})
	on(m.client, topicStored, into(m.Receipts))
	m.client.greet = m.sendStanding
	m.client.start()
	m.client.every(standingPeriod, m.sendStanding)
	return m
}

func into[T any](queue chan<- T) func(T) {
	return func(message T) {
		select {
		case queue <- message:
		default:
		}
	}
}

func (m *Member) sendStanding() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.client.send(topicRelease, m.standing)
}

// SetStanding publishes a change at once.
func (m *Member) SetStanding(standing Standing) {
	m.mu.Lock()
	changed := m.standing != standing
	m.standing = standing
	m.mu.Unlock()
	if changed {
		m.sendStanding()
	}
}

// Fetch asks for a piece, once.
func (m *Member) Fetch(f Fetch) { m.client.send(topicFetch, f) }

// Share sends a take, once.
func (m *Member) Share(t Take) { m.client.send(topicTake, t) }

// Close disconnects.
func (m *Member) Close() { m.client.close(func() {}) }
