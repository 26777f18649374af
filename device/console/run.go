package console

import (
	"crypto/rand"
	"slices"
	"time"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
)

const (
	// takesEach is how many takes each signer is asked for, and mostTries how many tries they get for them.
	takesEach, mostTries = 3, 6
	// countdown comes before the first take of each entry, and before a film.
	countdown = 3 * time.Second
	// abandoned is how long a run waits for a sign before it gives the camera back.
	abandoned = time.Minute

	// afterword is the seconds of rest that end a take. After less, the sentence may go on.
	afterword = 0.9
	// headStart is the seconds by which a take may begin before it is asked for.
	headStart = 0.6
)

// phase is what a run is doing.
type phase string

const (
	counting  phase = "countdown"
	recording phase = "sign"
	saving    phase = "saving"
	paused    phase = "paused"
	finished  phase = "done"
)

// run takes one signer through a list with no touch. It holds no take: each is saved as it is made.
type run struct {
	id     string
	signer string
	shared bool
	items  []item
	place  int
	phase  phase
	since  time.Time // when the phase began
	// outcome is what became of the last try: a verdict, or the name of a flaw.
	outcome string
	failure error // why it had to pause

	segmenter segment.Segmenter
	asked     float64            // when the take was asked for, on the camera's clock; zero until a frame tells
	parts     []*segment.Segment // of the take so far
}

// item is one entry of a run.
type item struct {
	site.Words
	earlier int      // takes that the signer had made of it before this run
	made    []string // the ids of those of this run
	tries   int
}

func (i item) count() int { return i.earlier + len(i.made) }

// unfinished returns what a signer has still to teach: the entries that others have begun, and then the list.
func unfinished(book *phrasebook.Book, signer string) (items []item) {
	for _, e := range book.Entries {
		own := len(slices.DeleteFunc(e.AllTakes(), func(t phrasebook.Take) bool { return !t.By(signer) }))
		wanted := own > 0 || len(e.Trained) == 0 && !e.Ready
		if wanted && own < takesEach {
			items = append(items, item{Words: site.WordsOf(&e), earlier: own})
		}
	}
	for _, p := range book.Planned {
		items = append(items, item{Text: p.Text, English: p.English, Speech: p.Speech})
	}
	return items
}

func newRun(signer string, shared bool, items []item, waits segment.Settings) *run {
	r := &run{id: rand.Text(), signer: signer, shared: shared, items: items, segmenter: segment.Segmenter{Settings: waits}}
	r.goTo(0)
	return r
}

// active reports whether there is a run, and it has the camera.
func (r *run) active() bool { return r != nil && r.phase != paused && r.phase != finished }

func (r *run) enter(p phase) { r.phase, r.since, r.asked, r.parts = p, time.Now(), 0, nil }

// goTo begins the countdown for the item at a place, or ends the run if there is none.
func (r *run) goTo(place int) {
	r.place, r.failure = place, nil
	if place >= len(r.items) {
		r.enter(finished)
		return
	}
	r.items[place].tries = 0
	r.enter(counting)
}

// follow takes the next body, and returns the segments of a try that has just ended.
func (r *run) follow(b *body.Body) []*segment.Segment {
	ended := r.segmenter.Add(*b)
	if r.phase == counting && time.Since(r.since) >= countdown {
		r.enter(recording)
	}
	if r.phase != recording {
		return nil
	}
	if r.asked == 0 {
		r.asked = b.Time
	}
	if ended != nil && ended.Start() >= r.asked-headStart { // An earlier one was practice.
		r.parts = append(r.parts, ended)
	}
	switch {
	case r.segmenter.State() == sentence.Signing:
	case r.parts != nil && b.Time-r.parts[len(r.parts)-1].End() >= afterword:
		return r.parts
	case r.parts == nil && time.Since(r.since) > abandoned:
		r.enter(paused)
	}
	return nil
}

// advance asks for the next take, or goes on to the next item.
func (r *run) advance() {
	current := &r.items[r.place]
	current.tries++
	if current.count() >= takesEach || current.tries >= mostTries {
		r.goTo(r.place + 1)
		return
	}
	r.enter(recording)
}
