package kiosk

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline"
	"bayan/pipeline/compose"
	"bayan/pipeline/sentence"
)

const (
	// left is how long a visitor must be out of view, with no touch, to have gone.
	left = 2 * time.Second
	// typing is that wait after a touch by somebody out of view, who may be leaning to the screen.
	typing = 30 * time.Second
)

// visit is one visitor's time at the counter.
type visit struct {
	compose.Composer
	id       string
	lineID   string // of the last word, which the line is spoken under
	failures int
	called   time.Time // for an interpreter
	touched  time.Time // by somebody out of view
	covered  time.Time // when a dialog was last known to cover the screen
	reaching bool      // the hand that is up is at the screen, not signing
	until    time.Time // when it ends unless they are seen again; zero while nobody has come
}

// next clears everything for a new visitor.
func (k *Kiosk) next() {
	k.visit, k.again = visit{Composer: compose.Composer{Settings: k.Compose}, id: rand.Text()}, time.Time{}
	k.showVisit()
}

// arrive is called for each new person in view.
func (k *Kiosk) arrive() {
	k.recogniser.Forget()
	switch {
	case k.Keep: // what was said stays, but one pupil does not finish another's line
		k.visit.drop()
		k.visit.failures = 0
	case !k.visit.until.IsZero() && (k.tracker.Unlike || time.Since(k.visit.touched) > left):
		k.next()
	}
}

// touch keeps the visit open for somebody whom the camera does not see, and keeps the reach of
// somebody whom it does from being read as a sign.
func (k *Kiosk) touch() {
	k.visit.reaching = k.recogniser.State() == sentence.Signing
	if k.visit.Stir(k.now()); k.recogniser.State() == sentence.Empty {
		k.visit.touched, k.visit.until = time.Now(), time.Now().Add(typing)
	}
}

// drop forgets what was signed and not yet spoken.
func (v *visit) drop() { v.Composer = compose.Composer{Settings: v.Settings} }

func (v *visit) isCovered() bool { return time.Since(v.covered) < time.Second }

func (k *Kiosk) now() float64 { return time.Since(k.began).Seconds() }

// tend does what time alone brings about.
func (k *Kiosk) tend(ctx context.Context) {
	switch state := k.recogniser.State(); {
	case state == sentence.Signing:
		k.visit.Stir(k.now())
		fallthrough
	case state == sentence.Ready:
		k.visit.until = time.Now().Add(left)
	case !k.Keep && !k.visit.until.IsZero() && time.Now().After(k.visit.until):
		k.next()
	}
	// A pause starts afresh when the visitor can see the line again, or sees it refined.
	shown := k.refiner.of(k.visit.Words)
	refining := k.refiner.working(ctx, k.Refine, k.visit.Words)
	if k.visit.isCovered() || shown != k.refiner.of(k.visit.Words) {
		k.visit.Stir(k.now())
	}
	if k.visit.Due(k.now()) && !refining && k.recogniser.State() == sentence.Ready {
		k.sayWords(true)
	}
}

// answer takes one segment's results into the visit.
func (k *Kiosk) answer(results []pipeline.Result) {
	if v := &k.visit; v.reaching || v.isCovered() {
		v.reaching = k.recogniser.State() == sentence.Signing
		return
	}
	var run []*phrasebook.Entry
	for _, r := range results {
		k.meter.answered(r.Outcome)
		if k.Console.Answered(r.Sentence); k.Answered != nil {
			k.Answered(r.Sentence)
		}
		k.visit.Stir(k.now())
		switch e := k.entry(r.Entry); {
		case len(results) > 1:
			run = append(run, e)
			k.say(link.Sentence{Sentence: r.Sentence, Held: true})
		case e != nil:
			k.take(e, r.Sentence, false)
		default:
			var candidates []*phrasebook.Entry
			for _, c := range r.Candidates {
				if c.Confidence > 0 || len(candidates) == 0 { // or it is of the other route
					candidates = append(candidates, k.entry(c.Entry))
				}
			}
			k.visit.Miss(candidates, r.Outcome == sentence.Unsure)
			k.visit.failures, k.again = k.visit.failures+1, time.Now()
			k.say(link.Sentence{Sentence: r.Sentence})
		}
	}
	if run != nil {
		k.visit.Spell(run...)
		k.visit.failures, k.again = 0, time.Time{}
	}
}

func (k *Kiosk) entry(id string) *phrasebook.Entry {
	if i := k.book.Index(id); i >= 0 && !k.book.Entries[i].Retired {
		return &k.book.Entries[i]
	}
	return nil
}

// take composes an entry that was signed or chosen. One that is not spoken at once is still
// published at once, as held.
func (k *Kiosk) take(e *phrasebook.Entry, answer sentence.Sentence, touched bool) {
	k.visit.failures, k.again = 0, time.Time{}
	if k.visit.Precedes(e, touched) {
		k.sayWords(true)
	}
	held := k.visit.Add(e, touched)
	if id := k.say(link.Sentence{Sentence: answer, Held: held}); held && !e.Spells() {
		k.visit.lineID = id
	}
}

func (k *Kiosk) sayWords(refine bool) {
	s := link.Sentence{ID: k.visit.lineID}
	refined := k.refiner.of(k.visit.Words)
	if s.Sentence = k.visit.TakeWords(); refine && refined != "" {
		s.Raw, s.Text, s.Speech = s.Text, refined, refined
	}
	k.say(s)
}

// say publishes a sentence of this visit, and returns its id.
func (k *Kiosk) say(s link.Sentence) string {
	s.ID, s.Visit, s.Demo = cmp.Or(s.ID, rand.Text()), k.visit.id, k.Source.Caption != nil
	k.link.Say(s)
	return s.ID
}
