package boot

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
)

const (
	book    = "/var/lib/bayan/desk/phrasebook.bayan"
	asBayan = "setpriv --reuid bayan --regid bayan --clear-groups "
)

// deleting is a command that changes the phrasebook, and is quick.
func deleting(e phrasebook.Entry) string {
	return asBayan + "bayan teach --phrasebook " + book + " --kind " + string(e.Kind) + " --delete '" + e.Text + "'"
}

var entries = regexp.MustCompile(`(\d+) entries`)

// lastCount is the number of entries that a text last speaks of.
func lastCount(t *testing.T, text string) int {
	t.Helper()
	matches := entries.FindAllStringSubmatch(text, -1)
	if matches == nil {
		t.Fatal("no entries are counted in: ", text)
	}
	return rig.Must(strconv.Atoi(matches[len(matches)-1][1]))
}

// Each cut comes as a change to the phrasebook begins to reach the card. What was reported as saved
// must be there afterwards, and the change under way must be whole or absent.
func TestPowerCuts(t *testing.T) {
	b := installedBoard(t)
	dice := rand.New(rand.NewPCG(1, 2))
	left := rig.Must(phrasebook.Starter()).Entries
	remove := func() string {
		left = left[1:]
		return deleting(left[0])
	}
	// loaded checks that the counter runs on the file, and returns its number of entries.
	loaded := func() int {
		t.Helper()
		b.settle()
		hash, _, _ := strings.Cut(b.run("sha256sum "+book), " ")
		contains(t, b.run(heartbeat), hash)
		return lastCount(t, b.run("STATE_DIRECTORY=/var/lib/bayan bayan doctor phrasebook"))
	}
	written := func() time.Time { return rig.Must(os.Stat(b.file("card"))).ModTime() }

	b.on()
	b.settle()
	before := b.run(identity)
	for range 3 {
		saved := lastCount(t, b.run(remove()))
		b.run("(sleep 1; " + remove() + ") >/dev/null 2>&1 &")
		last := written()
		rig.Await(t, "a write to the card", func() bool { return written() != last })
		time.Sleep(time.Duration(dice.IntN(200)) * time.Millisecond)
		b.cut()
		b.on()
		count := loaded()
		t.Logf("%d entries were saved before the cut, and %d are there after it", saved, count)
		if count != saved && count != saved-1 {
			t.Error("a change was lost")
		}
	}

	saved := loaded()
	b.run(asBayan + "sh -c 'size=1073741824; while [ $size -ge 4096 ]; do fallocate -l $size /var/lib/bayan/filler$size || true; size=$((size / 2)); done'")
	contains(t, b.run("! "+remove()), "no space left")
	b.run("sync")
	b.cut()
	b.on()
	if count := loaded(); count != saved {
		t.Errorf("on a full card, %d entries became %d", saved, count)
	}
	if after := b.run(identity); after != before {
		t.Errorf("the board was\n%s\nand is now\n%s", before, after)
	}
}
