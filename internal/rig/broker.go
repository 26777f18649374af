package rig

import (
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

// Broker is a Mosquitto of the test's own.
type Broker struct {
	URL             string
	t               testing.TB
	address, folder string
	process         *exec.Cmd
}

// Mosquitto starts an open broker, which ends with the test.
func Mosquitto(t testing.TB) *Broker {
	folder, address := t.TempDir(), FreeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	Write(filepath.Join(folder, "mosquitto.conf"), fmt.Appendf(nil, "listener %s 127.0.0.1\nallow_anonymous true\n", port))
	return MosquittoIn(t, folder, address)
}

// MosquittoIn starts the broker of a folder's mosquitto.conf.
func MosquittoIn(t testing.TB, folder, address string) *Broker {
	b := &Broker{URL: "tcp://" + address, t: t, address: address, folder: folder}
	b.Start()
	t.Cleanup(b.Kill)
	return b
}

// RunMosquitto is a script that does so in its working folder. Started by root, Mosquitto would
// become a user who cannot read the files.
const RunMosquitto = `{ echo user root; cat mosquitto.conf; } >test.conf && PATH=$PATH:/usr/sbin exec mosquitto -c test.conf`

// Start starts the broker again, at the same address.
func (b *Broker) Start() {
	b.process = exec.CommandContext(b.t.Context(), "sh", "-c", RunMosquitto)
	b.process.Dir = b.folder
	b.process.Cancel = func() error { return nil } // it must outlive the clients that are closed at clean-up
	Check(b.process.Start())
	AwaitListener(b.t, "Mosquitto", b.address)
}

// Kill ends the broker without warning.
func (b *Broker) Kill() {
	_ = b.process.Process.Kill()
	_ = b.process.Wait()
}

// Freeze makes the broker silent, with its connections still open.
func (b *Broker) Freeze() { Check(b.process.Process.Signal(syscall.SIGSTOP)) }

// Process is the broker's, until it is killed.
func (b *Broker) Process() *os.Process { return b.process.Process }

// Spy is a plain client that records every message.
type Spy struct {
	client   mqtt.Client
	mu       sync.Mutex
	messages map[string][]string
	times    map[string][]time.Time
}

// Spy connects one, for some topics or else all. It first receives whatever the broker has retained.
func (b *Broker) Spy(topics ...string) *Spy {
	return b.spy(mqtt.NewClientOptions().AddBroker(b.URL), topics)
}

// SpyAs connects one over TLS, with a login.
func (b *Broker) SpyAs(user, password string) *Spy {
	return b.spy(mqtt.NewClientOptions().AddBroker("ssl://"+b.address).SetUsername(user).SetPassword(password).
		SetTLSConfig(&tls.Config{InsecureSkipVerify: true}), nil)
}

func (b *Broker) spy(options *mqtt.ClientOptions, topics []string) *Spy {
	s := &Spy{client: mqtt.NewClient(options), messages: map[string][]string{}, times: map[string][]time.Time{}}
	filters := map[string]byte{}
	if topics == nil {
		filters["#"] = 0
	}
	for _, topic := range topics {
		filters[topic] = 0
	}
	wait(s.client.Connect())
	wait(s.client.SubscribeMultiple(filters, func(_ mqtt.Client, m mqtt.Message) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.messages[m.Topic()] = append(s.messages[m.Topic()], string(m.Payload()))
		s.times[m.Topic()] = append(s.times[m.Topic()], time.Now())
	}))
	b.t.Cleanup(func() { s.client.Disconnect(0) })
	return s
}

// Heard returns the payloads of a topic so far.
func (s *Spy) Heard(topic string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages[topic])
}

// Times returns when each of those came.
func (s *Spy) Times(topic string) []time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.times[topic])
}

// Publish sends a message.
func (s *Spy) Publish(topic, payload string) { wait(s.client.Publish(topic, 0, false, payload)) }

func wait(token mqtt.Token) {
	token.Wait()
	Check(token.Error())
}
