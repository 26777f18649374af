package rig

import (
	"sync/atomic"
	"testing"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpioreg"
	"periph.io/x/conn/v3/gpio/gpiotest"
)

// LED is a pin in periph's own registry, on a machine that has no GPIO.
type LED struct {
	gpiotest.Pin
	Flashes atomic.Int64
}

// NewLED registers a pin until the test ends.
func NewLED(t testing.TB, name string) *LED {
	led := &LED{N: name}
	Check(gpioreg.Register(led))
	t.Cleanup(func() { Check(gpioreg.Unregister(name)) })
	return led
}

// Out counts the times that the LED is lit.
func (l *LED) Out(level gpio.Level) error {
	if level {
		l.Flashes.Add(1)
	}
	return l.Pin.Out(level)
}
