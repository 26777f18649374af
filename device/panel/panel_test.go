package panel

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/gpio"

	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

// watch returns what LEDs show of a state for three seconds: a letter for each tenth.
func watch(p *Panel, state sentence.State, leds ...*rig.LED) (seen string) {
	for range 30 {
		p.Show(state)
		time.Sleep(beat / 2)
		lit := "."
		for _, led := range leds {
			if led.Read() {
				lit = strings.TrimPrefix(lit, ".") + led.N
			}
		}
		seen += lit
		time.Sleep(beat / 2)
	}
	return seen
}

func TestEachStateHasItsColour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		leds := []*rig.LED{rig.NewLED(t, "g"), rig.NewLED(t, "y"), rig.NewLED(t, "r")}
		p := rig.Must(Open(Pins{"g", "y", "r"}))
		for state, want := range map[sentence.State]string{
			sentence.Empty: "g.....", sentence.Ready: "gggggg", sentence.Signing: "yyy...", Again: "r.r.r.", sentence.Fault: "rrrrrr",
		} {
			if got := watch(p, state, leds...); !strings.HasPrefix(got, want) {
				t.Errorf("%s shows %s", state, got)
			}
		}
		p.Show(sentence.Ready)
		p.Close()
		if leds[green].Read() {
			t.Error("an LED is lit after Close")
		}
	})
}

func TestOneLEDTellsEveryStateApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		led := rig.NewLED(t, "y")
		p := rig.Must(Open(Pins{Yellow: "y"}))
		defer p.Close()
		seen := map[string]bool{strings.Repeat(".", 30): true}
		for state := range signals {
			seen[watch(p, state, led)] = true
		}
		if len(seen) != 7 {
			t.Errorf("six states and darkness look like %v", seen)
		}
	})
}

func TestABouncingButtonIsOnePress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pin, count := rig.NewLED(t, "b"), 0
		presses := rig.Must(Button(t.Context(), "b"))
		for _, level := range "----------_-_-_____________________-_--------------_----------__________" { // at 10 ms each
			rig.Check(pin.Out(gpio.Level(level == '-')))
			time.Sleep(10*time.Millisecond + time.Microsecond)
			for range len(presses) {
				if <-presses {
					count++
				}
			}
		}
		if count != 2 {
			t.Errorf("%d presses", count)
		}
	})
}

func TestGPIOIsNeededOnlyWhenPinsAreNamed(t *testing.T) {
	p := rig.Must(Open(Pins{}))
	p.Show(sentence.Ready)
	p.Close()
	if _, err := Open(Pins{Red: "nonesuch"}); err == nil || !strings.Contains(err.Error(), "nonesuch") {
		t.Error(err)
	}
}
