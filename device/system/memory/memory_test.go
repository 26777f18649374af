package memory

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"bayan/internal/rig"
)

func TestOnlyPagesThatAFileCanBringBackAreReleased(t *testing.T) {
	file := rig.Must(os.Open(rig.Write(filepath.Join(t.TempDir(), "library"), []byte("a"))))
	defer file.Close()
	count := func() int { return len(unchangedFiles(string(rig.Must(os.ReadFile("/proc/self/smaps"))))) }
	before := count()
	mapped := func(protection int) []byte {
		page := rig.Must(unix.Mmap(int(file.Fd()), 0, 1, protection, unix.MAP_PRIVATE))
		t.Cleanup(func() { rig.Check(unix.Munmap(page)) })
		return page
	}
	read, written := mapped(unix.PROT_READ), mapped(unix.PROT_READ|unix.PROT_WRITE)
	written[0] = 'b'
	rig.Check(unix.Mprotect(written, unix.PROT_READ))
	if more := count() - before; more != 1 {
		t.Errorf("%d of the two mappings would be released", more)
	}
	releaseLibraries()
	if got := string(slices.Concat(read, written)); got != "ab" {
		t.Errorf("they now hold %q", got)
	}
}
