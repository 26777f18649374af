// Package memory keeps a counter's resident memory small.
package memory

// #include <malloc.h>
import "C"

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// Economise has the process spend a little time to save memory, until restore is called. A program calls it
// before it starts anything else.
func Economise() (restore func()) {
	// Nearly all of the heap is the phrasebook's numbers, which cost the collector little to look over.
	const garbagePercent = 15
	before := debug.SetGCPercent(garbagePercent)
	// Each thread would have an arena of its own, and keep there what it has freed.
	C.mallopt(C.M_ARENA_MAX, 1)
	releaseLibraries()
	return func() { debug.SetGCPercent(before) }
}

// Trim gives the system all that Go and C have finished with.
func Trim() {
	debug.FreeOSMemory()
	C.malloc_trim(0)
}

// releaseLibraries gives back the pages of the program and its libraries that have been read so far. Debian's
// OpenCV brings in over two hundred libraries, and most of what their loading reads is never needed again.
// A page that is needed comes back from its file. No library may be unloaded meanwhile.
func releaseLibraries() {
	table, _ := os.ReadFile("/proc/self/smaps") // Without it, nothing is given back.
	for _, m := range unchangedFiles(string(table)) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.start, m.end-m.start, unix.MADV_DONTNEED) // A refusal costs only memory.
	}
}

// mapping is a range of addresses.
type mapping struct{ start, end uintptr }

// unchangedFiles returns the mappings of files that cannot be written to, and never have been. The loader
// writes to some before it protects them, and to give those back would lose what it wrote.
func unchangedFiles(smaps string) (found []mapping) {
	var last mapping
	var unchanged bool
	for line := range strings.Lines(smaps) {
		fields := strings.Fields(line)
		switch name := fields[0]; {
		case !strings.HasSuffix(name, ":"): // It is the heading of a mapping.
			_, err := fmt.Sscanf(name, "%x-%x", &last.start, &last.end)
			isFile := len(fields) > 5 && strings.HasPrefix(fields[5], "/")
			unchanged = err == nil && isFile && (fields[1] == "r--p" || fields[1] == "r-xp")
		case name == "Anonymous:":
			unchanged = unchanged && fields[1] == "0"
		case name == "Swap:" && unchanged && fields[1] == "0": // It comes after Anonymous, which leaves out what is swapped.
			found = append(found, last)
		}
	}
	return found
}
