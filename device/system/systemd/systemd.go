// Package systemd tells systemd that a program has started, and that it still works.
package systemd

import (
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

// Ready says that start-up is over. Outside systemd it does nothing.
func Ready() { _, _ = daemon.SdNotify(false, daemon.SdNotifyReady) } // a failure shows as systemd's time-out

// Watchdog returns a function for one loop to call at each turn, however often. If the loop stops,
// systemd restarts the program.
func Watchdog() func() {
	var fed time.Time
	return func() {
		if time.Since(fed) >= time.Second {
			fed = time.Now()
			_, _ = daemon.SdNotify(false, daemon.SdNotifyWatchdog) // as above
		}
	}
}
