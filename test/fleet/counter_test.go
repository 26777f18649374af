package fleet

import (
	"context"
	"crypto/rand"
	"fmt"
	dice "math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

// talking is the mean time between one counter's sentences, which is far less than at a real one.
const talking = 10 * time.Second

// fate is what became of a sentence.
type fate struct {
	said   time.Time
	spoken []time.Time
	failed bool
}

// counter is a simulated one, with its display. Each has the real link, and the counter the real
// follower, which checks every signature. There is no camera, speaker or self-test.
type counter struct {
	name, folder string
	link         *link.Counter
	book         atomic.Pointer[phrasebook.Book]
	release      atomic.Pointer[string] // the hash of the last that it was given

	mu    sync.Mutex
	fates map[string]*fate
}

func (c *counter) note(id string, change func(*fate)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fates[id] == nil {
		c.fates[id] = new(fate)
	}
	change(c.fates[id])
}

// spokeAfter reports whether a sentence that it said after a time has been spoken.
func (c *counter) spokeAfter(moment time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range c.fates {
		if f.said.After(moment) && f.spoken != nil {
			return true
		}
	}
	return false
}

func (*counter) ShowState(link.State)         {}
func (*counter) ShowVisit(conversation.Draft) {}
func (*counter) ShowEcho(conversation.Echoed) {}
func (*counter) Admits(string) bool           { return true }
func (*counter) ShowBody(link.Body)           {}
func (*counter) ShowSentence(link.Sentence)   {}
func (*counter) ShowSpoken(link.Spoken)       {}

func (*counter) Synthesise(context.Context, *link.Sentence) ([]byte, error) { return nil, nil }

func (c *counter) Play(_ context.Context, id string, _ []byte, start func() error) error {
	err := start()
	if now := time.Now(); err == nil {
		c.note(id, func(f *fate) { f.spoken = append(f.spoken, now) })
	}
	return err
}

// start connects it until the context ends.
func (c *counter) start(ctx context.Context, tasks *sync.WaitGroup, broker link.Settings, key string) {
	c.fates = map[string]*fate{}
	c.book.Store(new(phrasebook.Book))
	c.release.Store(new(""))
	display := link.NewDisplay(broker, c.name, c, c)
	display.Start()
	c.link = link.DialCounter(broker, c.name, link.State{State: sentence.Ready}, func(id, _ string) { c.note(id, func(f *fate) { f.failed = true }) })
	c.link.SetVisit(conversation.Draft{ID: "visit"})
	follower := fleet.Follower{
		Counter: c.name, Broker: broker, Key: key, Group: "all", Folder: c.folder,
		Book: func() (*phrasebook.Book, error) { return c.book.Load(), nil },
		Install: func(_ context.Context, release *phrasebook.Book) error {
			c.release.Store(new(release.Hash))
			return nil
		},
	}
	tasks.Go(func() {
		follower.Run(ctx)
		c.link.Close()
		display.Close()
	})
}

// talk says sentences, and sends its counts as a real one does.
func (c *counter) talk(ctx context.Context) {
	stats, next := time.NewTicker(5*time.Second), time.After(dice.N(talking))
	defer stats.Stop()
	for said := 0; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-stats.C:
			c.link.SendStats(link.Stats{Run: "run", Outcomes: map[sentence.Outcome]int{sentence.Sure: said}})
		case <-next:
			id := rand.Text()
			c.note(id, func(f *fate) { f.said = time.Now() })
			c.link.Say(link.Sentence{ID: id, Visit: "visit", Outcome: sentence.Sure, Text: thanks})
			said, next = said+1, time.After(dice.N(2*talking))
		}
	}
}

// teach gives it one more take to share, of two seconds.
func (c *counter) teach() {
	var takes []phrasebook.Take
	if old := c.book.Load(); old.Entries != nil {
		takes = old.Clone().Entries[0].Takes
	}
	takes = append(takes, phrasebook.Take{Signer: c.name, Shared: true, Landmarks: phrasebook.LandmarksOf(make(body.Motion, 2*body.Rate+len(takes)))})
	c.book.Store(&phrasebook.Book{Hash: fmt.Sprint(len(takes)), Entries: []phrasebook.Entry{{Text: thanks, Kind: phrasebook.Sentence, Takes: takes}}})
}
