package fleet

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

var key, stranger = ed25519.NewKeyFromSeed(make([]byte, 32)), ed25519.NewKeyFromSeed(slices.Repeat([]byte{1}, 32))

func orderFor(serial int64, file []byte) link.Order {
	return link.Order{Group: "g", Serial: serial, Phrasebook: fmt.Sprintf("%x", sha256.Sum256(file)), Size: len(file)}
}

func TestOnlyWhatWasSignedIsInstalled(t *testing.T) {
	broker, shelf := link.Settings{Broker: rig.Mosquitto(t).URL, Prefix: "bayan"}, &site.Shelf{Path: filepath.Join(t.TempDir(), "book")}
	var served atomic.Pointer[[]byte]
	var standing atomic.Pointer[link.Standing]
	var hub *link.Hub
	hub = link.NewHub(broker, link.Listeners{
		Standing: func(_ string, s link.Standing) { standing.Store(&s) },
		Fetch: func(counter string, f link.Fetch) {
			hub.SendPiece(counter, link.Piece{Fetch: f, Content: slices.Collect(slices.Chunk(*served.Load(), link.PieceSize))[f.Piece]})
		},
	})
	hub.Start()
	defer hub.Close()
	folder := t.TempDir()
	follow := func() (stop func()) {
		ctx, cancel := context.WithCancel(t.Context())
		f := Follower{Counter: "c", Broker: broker, Key: PublicKey(key), Group: "g", Folder: folder, Book: shelf.Current, Install: Installer{Shelf: shelf, Folder: folder}.Install}
		var running sync.WaitGroup
		running.Go(func() { f.Run(ctx) })
		return func() {
			cancel()
			running.Wait()
		}
	}
	offer := func(order link.Order, file []byte, trouble string, serial int64) {
		t.Helper()
		served.Store(&file)
		rig.Await(t, fmt.Sprintf("serial %d, and the trouble %q", serial, trouble), func() bool {
			hub.Offer("c", link.Offer{Order: order})
			s := standing.Load()
			return s != nil && s.Serial == serial && strings.Contains(s.Trouble, trouble) && (trouble == "") == (s.Trouble == "")
		})
	}
	text := func() string {
		book := rig.Must(shelf.Current())
		return book.Entries[book.Index(rig.Demos()[0].ID)].Text
	}
	stop := follow()
	defer func() { stop() }()

	good, garbled := rig.Encoded(rig.Reworded("جديد")), rig.Reworded("مشوه")
	altered := slices.Clone(good)
	altered[len(altered)/2] ^= 1
	raised := Sign(key, orderFor(1, good))
	raised.Serial = 4
	for i := range garbled.Entries { // so that the one sign that is tried is not its entry's
		garbled.Entries[i].Demo = i == garbled.Index(rig.Demos()[0].ID)
		garbled.Entries[i].Guide = rig.Demos()[1].Guide
	}
	offer(orderFor(1, good), good, "not signed", 0)
	offer(Sign(stranger, orderFor(2, good)), good, "not that of fleet.key", 0)
	offer(Sign(key, orderFor(3, good)), altered, "altered", 0)
	offer(raised, good, "not that of fleet.key", 0)
	offer(Sign(key, orderFor(5, rig.Encoded(garbled))), rig.Encoded(garbled), "self-test", 0)
	if text() != rig.Demos()[0].Text {
		t.Fatal("a refused release was installed")
	}
	offer(Sign(key, orderFor(7, good)), good, "", 7)

	// After a restart, neither an earlier order nor another group's is carried out.
	stop()
	stop = follow()
	earlier, elsewhere := rig.Encoded(rig.Reworded("قديم")), orderFor(9, good)
	elsewhere.Group = "h"
	offer(orderFor(10, good), good, "not signed", 7)
	served.Store(&earlier)
	hub.Offer("c", link.Offer{Order: Sign(key, orderFor(6, earlier))})
	hub.Offer("c", link.Offer{Order: Sign(key, elsewhere)})
	offer(Sign(stranger, orderFor(11, good)), earlier, "not that of fleet.key", 7)
	if text() != "جديد" {
		t.Errorf("the text is %s", text())
	}
}

func takeBy(signer string, shared bool, m body.Motion) phrasebook.Take {
	return phrasebook.Take{Signer: signer, Shared: shared, Landmarks: phrasebook.LandmarksOf(m)}
}

func TestOnlySharedTakesAreSentAndTheRestWithdrawn(t *testing.T) {
	book, words := new(phrasebook.Book), site.Words{Text: "a", Kind: phrasebook.Word}
	takes := []phrasebook.Take{takeBy("A", true, make(body.Motion, 2)), takeBy("B", false, make(body.Motion, 3)), takeBy("C", true, make(body.Motion, 4))}
	rig.Must(site.Add(book, words, []phrasebook.Take{takeBy("held", true, make(body.Motion, 5))})).Takes = takes
	s := sharer{stored: map[string]bool{"gone": false, rig.Must(Pack(words, takes[2])).ID: true}}
	rig.Check(s.compare(book))
	if got := s.waiting; len(got) != 2 || got[0].id != "gone" || got[0].take != nil || got[1].take.Signer != "A" {
		t.Errorf("%+v", got)
	}
}

func TestWhatNoLessonMakesIsRefused(t *testing.T) {
	sent := func(signer, text string, m body.Motion) link.Take {
		take := link.Take{Signer: signer, Text: text, Motion: m.Bytes()}
		take.ID = TakeID(take)
		return take
	}
	longest, lost := make(body.Motion, mostPostures), body.Motion{body.Resting, {Nose: body.Point{X: float32(math.NaN())}}}
	forged := sent("A", "a", longest)
	if _, _, err := Unpack(forged); err != nil {
		t.Error(err)
	}
	forged.Signer = "B"
	for i, take := range []link.Take{
		forged, sent("A", "", longest), sent("", "a", longest), sent("A", "a", lost), sent("A", "a", make(body.Motion, mostPostures+1)),
	} {
		if _, _, err := Unpack(take); err == nil {
			t.Errorf("take %d was admitted", i)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add("A", "شكراً", make(body.Motion, 2).Bytes())
	f.Fuzz(func(t *testing.T, signer, text string, data []byte) {
		sent := link.Take{Signer: signer, Text: text, Motion: data}
		sent.ID = TakeID(sent)
		if words, take, err := Unpack(sent); err == nil {
			if _, err := site.Add(new(phrasebook.Book), words, []phrasebook.Take{take}); err != nil {
				t.Errorf("a pooled take cannot be taught: %v", err)
			}
		}
	})
}
