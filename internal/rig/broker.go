package rig

import (
	"fmt"
	"net"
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
	address, config string
	process         *exec.Cmd
}

// Mosquitto starts a broker, which ends with the test.
func Mosquitto(t testing.TB) *Broker {
	b := &Broker{t: t, address: FreeAddress(t)}
	_, port, _ := net.SplitHostPort(b.address)
	b.URL = "tcp://" + b.address
	b.config = Write(filepath.Join(t.TempDir(), "mosquitto.conf"), fmt.Appendf(nil, "listener %s 127.0.0.1\nallow_anonymous true\n", port))
	b.Start()
	t.Cleanup(b.Kill)
	return b
}

// Start starts the broker again, at the same address.
func (b *Broker) Start() {
	b.process = exec.CommandContext(b.t.Context(), "sh", "-c", `PATH=$PATH:/usr/sbin exec mosquitto -c "$0"`, b.config)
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

// Spy is a plain client that records every message.
type Spy struct {
	client   mqtt.Client
	mu       sync.Mutex
	messages map[string][]string
	times    map[string][]time.Time
}

// Spy connects one. It first receives whatever the broker has retained.
func (b *Broker) Spy() *Spy {
	s := &Spy{client: mqtt.NewClient(mqtt.NewClientOptions().AddBroker(b.URL)), messages: map[string][]string{}, times: map[string][]time.Time{}}
	wait(s.client.Connect())
	wait(s.client.Subscribe("#", 0, func(_ mqtt.Client, m mqtt.Message) {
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
