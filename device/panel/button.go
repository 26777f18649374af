package panel

import (
	"context"
	"fmt"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// poll is longer than a contact bounces, and under half of a quick press.
const poll = 25 * time.Millisecond

// Button gives each press of a button between a pin and ground, until the context ends. With no
// pin named, it gives none.
func Button(ctx context.Context, name string) (<-chan struct{}, error) {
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
	presses := make(chan struct{}, 1)
	go func() {
		// A press is two polls down after two up. One that is stuck down from the start is none.
		ticker := time.NewTicker(poll)
		defer ticker.Stop()
		for last, armed := gpio.Low, false; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			level := pin.Read()
			if level == last {
				if armed && level == gpio.Low && len(presses) == 0 {
					presses <- struct{}{}
				}
				armed = level == gpio.High
			}
			last = level
		}
	}()
	return presses, nil
}
