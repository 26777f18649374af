// Package rig is what tests stand on: real recordings, a real broker, and a signer made of numbers.
package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// Data returns the path of a recording, or skips the test where there are none.
func Data(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("BAYAN_DATA"), name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the recordings, and %s is not there (set DATA for make)", path)
	}
	return path
}

// Glob returns the recordings that match a pattern within a data set.
func Glob(t testing.TB, set, pattern string) []string {
	t.Helper()
	files := Must(filepath.Glob(filepath.Join(Data(t, set), pattern)))
	if len(files) == 0 {
		t.Fatalf("%s has no %s", set, pattern)
	}
	return files
}

// Must is for the set-up of a test, where an error means that the test itself is broken.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check is Must, for a call with no value.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Write makes a file, and the folders above it.
func Write(path string, content []byte) string {
	Check(os.MkdirAll(filepath.Dir(path), 0o700))
	Check(os.WriteFile(path, content, 0o600))
	return path
}

// FFmpeg makes a file with the given name and arguments, and returns its path.
func FFmpeg(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	args = append(append([]string{"-v", "error"}, args...), path)
	if output, err := exec.CommandContext(t.Context(), "ffmpeg", args...).CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, output)
	}
	return path
}

// Await fails the test if something does not come to hold. Its limit is generous: it is there to
// end a test that hangs, not to time anything.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// ReportLatency gives a benchmark the median and 95th percentile of some waits, in place of its own time.
func ReportLatency(b *testing.B, name string, waits []time.Duration) {
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(waits)), name+"-samples")
	b.ReportMetric(1000*waits[len(waits)/2].Seconds(), name+"-median-ms")
	b.ReportMetric(1000*waits[(95*len(waits)-1)/100].Seconds(), name+"-p95-ms")
}
