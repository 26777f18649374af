package rig

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// FreeAddress returns a loopback address that is the test's own until it ends, though nothing
// listens on it yet. The port is below those that the kernel hands out, and an abstract socket
// named after it keeps other tests off it, in any process.
func FreeAddress(t testing.TB) string {
	for {
		address := fmt.Sprintf("127.0.0.1:%d", 20000+rand.IntN(12000))
		claim, err := new(net.ListenConfig).Listen(t.Context(), "unix", "@bayan-test-"+address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address); err == nil {
			Check(listener.Close())
			return address
		}
	}
}

// AwaitListener waits for a program to take its address.
func AwaitListener(t testing.TB, what, address string) {
	t.Helper()
	Await(t, what, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
}
