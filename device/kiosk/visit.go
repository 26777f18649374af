package kiosk

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/compose"
	"bayan/pipeline/recognise"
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
	lineID   string          // of the last word, which the line is spoken under
	preview  []sentence.Word // of the segment that is open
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
	shown := k.refiner.of(k.visit.words())
	refining := k.refiner.working(ctx, k.Refine, k.visit.words())
	if k.visit.isCovered() || shown != k.refiner.of(k.visit.words()) {
		k.visit.Stir(k.now())
	}
	if k.visit.Due(k.now()) && !refining && k.recogniser.State() == sentence.Ready {
		k.sayWords(true)
	}
}

// answer takes a segment's result, if there is one, into the visit. One that is not spoken at once is
// still published at once, as held if it is sure.
func (k *Kiosk) answer(r *recognise.Result) {
	v := &k.visit
	if v.reaching || v.isCovered() {
		v.reaching = k.recogniser.State() == sentence.Signing
		return
	}
	if r == nil {
		return
	}
	k.meter.answered(r.Outcome)
	k.Console.Answered(r.Sentence)
	if k.Answered != nil {
		k.Answered(r.Sentence)
	}
	v.Stir(k.now())
	if slices.ContainsFunc(r.Words, func(w sentence.Word) bool { return w.Outcome == sentence.Sure }) {
		v.failures, k.again = 0, time.Time{}
	} else {
		v.failures, k.again = v.failures+1, time.Now()
	}
	k.publish(r.Sentence, v.Read(compose.LineOf(k.book.Book, r.Sentence)))
}

func (k *Kiosk) entry(id string) *phrasebook.Entry {
	if i := k.book.Index(id); i >= 0 {
		return &k.book.Entries[i]
	}
	return nil
}

// publish sends an answer, after the line that came before it, if that is due. The answer is held unless
// it is due itself.
func (k *Kiosk) publish(answer sentence.Sentence, due []compose.Line) {
	if len(due) > 1 {
		k.sayLine(due[0], true)
	}
	held := answer.Outcome == sentence.Sure && len(due) == 0
	id := k.say(link.Sentence{Sentence: answer, Held: held})
	if e := k.entry(answer.Entry); held && (e == nil || !e.Spells()) {
		k.visit.lineID = id
	}
}

// words returns the entries of the line, if it has no open place.
func (v *visit) words() []*phrasebook.Entry {
	if !v.Line().Whole() {
		return nil
	}
	return v.Line().Entries()
}

func (k *Kiosk) sayWords(refine bool) { k.sayLine(k.visit.Take(), refine) }

func (k *Kiosk) sayLine(line compose.Line, refine bool) {
	s := link.Sentence{ID: k.visit.lineID, Sentence: line.Sentence()}
	k.visit.lineID = ""
	if refined := k.refiner.of(line.Entries()); refine && refined != "" {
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
