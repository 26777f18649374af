package link

import (
	"context"
	"fmt"
	"log/slog"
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
	handlers map[string]func(payload []byte, retained bool)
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
		handlers: map[string]func([]byte, bool){}, outbox: make(chan publication, 128),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// on handles a topic's messages. Retained ones are from the past, and are dropped.
func on[T any](c *client, topic string, handle func(T)) {
	c.handlers[topic] = func(payload []byte, retained bool) {
		if retained {
			return
		}
		if message, err := decode[T](payload); err != nil {
			c.complain("ignored a message", fmt.Errorf("%s: %w", topic, err))
		} else {
			handle(message)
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
	for topic, handle := range c.handlers {
		token := paho.Subscribe(c.root+topic, 0, func(_ mqtt.Client, m mqtt.Message) { handle(m.Payload(), m.Retained()) })
		if token.Wait(); token.Error() != nil {
			c.complain("cannot subscribe", token.Error())
			return
		}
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

func (c *client) send(topic string, message any) {
	if payload, err := encode(message); err != nil {
		c.complain("cannot encode a message", err)
	} else {
		c.post(publication{topic, payload, topic == topicState})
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
