// Package panel shows the counter's state on GPIO LEDs, and reads its buttons.
package panel

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpioreg"
	"periph.io/x/host/v3"

	"bayan/pipeline/sentence"
)

// Pins names the LEDs' pins. Any may be empty.
type Pins struct{ Green, Yellow, Red string }

// Again asks the visitor to sign again. The panel shows it beside the counter's own states.
const Again sentence.State = "again"

const (
	green = iota
	yellow
	red
)

// beat is the length of one character of a pattern.
const beat = 100 * time.Millisecond

// signals differ in rhythm as well as colour, for a visitor who cannot tell red from green.
var signals = map[sentence.State]struct {
	colour  int
	pattern string
}{
	sentence.Empty:   {green, "#............................."},
	sentence.Ready:   {green, "#"},
	sentence.Signing: {yellow, "###..."},
	Again:            {red, "#.#.#....."},
	sentence.Paused:  {yellow, "#########.#........."},
	sentence.Fault:   {red, "##########.........."},
}

// Panel is the LEDs. A nil Panel has none, and shows nothing.
type Panel struct {
	leds   [3]gpio.PinOut // by colour; one pin may stand for several
	states chan sentence.State
	done   chan struct{}
}

// Open claims the pins. With none named it returns nil, and does not look for GPIO at all.
func Open(pins Pins) (*Panel, error) {
	spare := cmp.Or(pins.Green, pins.Yellow, pins.Red)
	if spare == "" {
		return nil, nil
	}
	p := &Panel{states: make(chan sentence.State), done: make(chan struct{})}
	for colour, name := range [3]string{pins.Green, pins.Yellow, pins.Red} {
		name = cmp.Or(name, spare)
		pin, err := find(name)
		if err == nil {
			err = pin.Out(gpio.Low)
		}
		if err != nil {
			return nil, fmt.Errorf("leds: pin %s: %w", name, err)
		}
		p.leds[colour] = pin
	}
	go p.run()
	return p, nil
}

func find(name string) (gpio.PinIO, error) {
	if _, err := host.Init(); err != nil { // which does its work once
		return nil, fmt.Errorf("GPIO: %w", err)
	}
	if pin := gpioreg.ByName(name); pin != nil {
		return pin, nil
	}
	return nil, fmt.Errorf("it is not among the %d GPIO pins that this user can reach", len(gpioreg.All()))
}

// Show starts a state's pattern, unless it is already showing.
func (p *Panel) Show(state sentence.State) {
	if p != nil {
		p.states <- state
	}
}

// Close leaves every LED dark.
func (p *Panel) Close() {
	if p != nil {
		close(p.states)
		<-p.done
	}
}

func (p *Panel) run() {
	defer close(p.done)
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	var state sentence.State
	var lit gpio.PinOut
	var failed bool
	light := func(led gpio.PinOut) {
		var err error
		if lit != nil && lit != led {
			err = lit.Out(gpio.Low)
		}
		if led != nil && lit != led {
			err = errors.Join(err, led.Out(gpio.High))
		}
		if lit = led; err != nil && !failed {
			failed = true
			slog.Warn("an LED cannot be set", "cause", err)
		}
	}
	defer light(nil)

	for step := 0; ; {
		select {
		case next, open := <-p.states:
			if !open {
				return
			}
			if next == state {
				continue
			}
			state, step = next, 0
			ticker.Reset(beat)
		case <-ticker.C:
			step++
		}
		if s, ok := signals[state]; ok && s.pattern[step%len(s.pattern)] == '#' {
			light(p.leds[s.colour])
		} else {
			light(nil)
		}
	}
}
