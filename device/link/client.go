package link

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	mqtt "github.com/eclipse/paho.mqtt.golang"
)

type publication struct {
	topic    string
	payload  []byte
	retained bool
}

// client is a connection that mends itself and never blocks its caller. Everything goes at QoS 0
// in a clean session, so that no broker stores a sentence; what matters is repeated instead.
type client struct {
	root     string
	options  *mqtt.ClientOptions
	handlers map[string]func(mqtt.Message)
	greet    func() // called on each connection, once subscribed

	paho    mqtt.Client
	outbox  chan publication
	trouble atomic.Value // the last failure logged
	ctx     context.Context
	cancel  func()
	tasks   sync.WaitGroup
}

func newClient(s Settings, counter string) *client {
	c := &client{
		root: s.Prefix + "/" + counter + "/", options: s.options(),
		handlers: map[string]func(mqtt.Message){}, outbox: make(chan publication, 128),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// on handles a topic's messages. Retained ones are from the past, and are dropped.
func on[T any](c *client, topic string, handle func(T)) {
	onTopic(c, topic, func(_ string, message T) { handle(message) })
}

// onTopic is on, for a filter that several topics match.
func onTopic[T any](c *client, filter string, handle func(topic string, message T)) {
	c.handlers[filter] = func(m mqtt.Message) {
		if m.Retained() || len(m.Payload()) == 0 { // An empty message only clears a retained one.
			return
		}
		if message, err := decode[T](m.Payload()); err != nil {
			c.complain("ignored a message", fmt.Errorf("%s: %w", filter, err))
		} else {
			handle(strings.TrimPrefix(m.Topic(), c.root), message)
		}
	}
}

// complain logs a failure once, however often it recurs.
func (c *client) complain(what string, err error) {
	if c.trouble.Swap(what) != what && c.ctx.Err() == nil {
		slog.Warn(what, "cause", explain(err))
	}
}

func (c *client) start() {
	c.options.SetConnectRetry(true).SetConnectRetryInterval(time.Second / 2).SetMaxReconnectInterval(time.Second).
		SetOnConnectHandler(c.subscribe).
		SetConnectionNotificationHandler(func(_ mqtt.Client, event mqtt.ConnectionNotification) {
			switch e := event.(type) {
			case mqtt.ConnectionNotificationFailed:
				c.complain("cannot reach the broker", e.Reason)
			case mqtt.ConnectionNotificationLost:
				c.complain("lost the broker", e.Reason)
			}
		})
	c.paho = mqtt.NewClient(c.options)
	for topic, handle := range c.handlers {
		c.paho.AddRoute(c.root+topic, func(_ mqtt.Client, m mqtt.Message) { handle(m) })
	}
	c.paho.Connect()
	c.tasks.Go(func() {
		for {
			select {
			case p := <-c.outbox:
				c.publish(p)
			case <-c.ctx.Done():
				return
			}
		}
	})
}

func (c *client) subscribe(paho mqtt.Client) {
	filters := map[string]byte{}
	for topic := range c.handlers {
		filters[c.root+topic] = 0
	}
	// In one request, since a cluster writes each one to its disks.
	token := paho.SubscribeMultiple(filters, nil)
	if token.Wait(); token.Error() != nil {
		c.complain("cannot subscribe", token.Error())
		return
	}
	c.trouble.Store("")
	slog.Info("connected to the broker", "topics", c.root+"#")
	c.greet()
}

// publish can block, and its token can succeed with nothing delivered.
func (c *client) publish(p publication) mqtt.Token {
	return c.paho.Publish(c.root+p.topic, 0, p.retained, p.payload)
}

func (c *client) post(p publication) {
	select {
	case c.outbox <- p:
	default: // the broker is not keeping up
	}
}

func (c *client) send(topic string, message any) { c.sendAs(topic, message, false) }

func (c *client) sendAs(topic string, message any, retained bool) {
	if payload, err := encode(message); err != nil {
		c.complain("cannot encode a message", err)
	} else {
		c.post(publication{topic, payload, retained})
	}
}

// every calls f at each interval until the client is closed.
func (c *client) every(interval time.Duration, f func()) {
	c.tasks.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				f()
			case <-c.ctx.Done():
				return
			}
		}
	})
}

// close stops the client, after publishing what is waiting if the broker takes it quickly.
func (c *client) close(last func()) {
	c.cancel()
	flushed := make(chan struct{})
	go func() {
		defer close(flushed)
		c.tasks.Wait()
		last()
		for len(c.outbox) > 0 {
			c.publish(<-c.outbox).WaitTimeout(time.Second)
		}
	}()
	select {
	case <-flushed:
	case <-time.After(time.Second):
	}
	c.paho.Disconnect(250)
}
