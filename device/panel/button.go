package panel

import (
	"context"
	"fmt"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// poll is longer than a contact bounces, and under half of a quick press.
const poll = 25 * time.Millisecond

// Button gives true when a button between a pin and ground is pressed, and false when it is let go, until the
// context ends. With no pin named, it gives neither.
func Button(ctx context.Context, name string) (<-chan bool, error) {
	if name == "" {
		return nil, nil
	}
	pin, err := find(name)
	if err == nil {
		err = pin.In(gpio.PullUp, gpio.NoEdge)
	}
	if err != nil {
		return nil, fmt.Errorf("buttons: pin %s: %w", name, err)
	}
	changes := make(chan bool, 2)
	go follow(ctx, pin, changes)
	return changes, nil
}

// follow believes a level that has held for two polls. A button that is stuck down from the start is not pressed.
func follow(ctx context.Context, pin gpio.PinIn, changes chan<- bool) {
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	last, steady := gpio.Low, gpio.Low
	for pressed := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		level := pin.Read()
		changed := level == last && level != steady
		last = level
		if !changed {
			continue
		}
		steady = level
		if level == gpio.High && !pressed {
			continue
		}
		pressed = level == gpio.Low
		select {
		case changes <- pressed:
		case <-ctx.Done():
		}
	}
}
