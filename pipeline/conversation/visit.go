package conversation

import (
	"cmp"
	"slices"
	"strconv"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// These waits are in seconds.
const (
	// left is how long a visitor must be out of view, with no touch, to have gone.
	left = 2.0
	// stooped is that wait for one who was seen to bend down.
	stooped = 5.0
	// busy is that wait after a touch or a reply, when the camera cannot see them.
	busy = 30.0
	// reach is how long a hand may stay up after a touch, and still be only on its way down.
	reach = 1.5
	// coveredFor is how long a dialog is taken to hide the screen after the page has said so.
	coveredFor = 1.0
	// never is earlier than any time.
	never = -1e9
)

// ids makes ones that differ from all others, given a prefix that does.
type ids struct {
	prefix string
	made   int
}

func (n *ids) next() string {
	n.made++
	return n.prefix + strconv.Itoa(n.made)
}

// Visit is the visitor's side of one counter. It outlasts each visitor.
type Visit struct {
	settings  Settings
	ids       *ids
	edition   *edition
	state     sentence.State
	lastBlind float64 // when the camera last could not see
	paused    bool
	call      call
	done      []string // the latest touches' transactions, so that one that is sent again counts once
	stay

	now     float64
	effects Effects
}

// stay is one visitor's time at the counter. Nothing in it is kept for the next.
type stay struct {
	Composer
	id       string
	lineID   string                       // of the last segment, which the line is spoken under
	said     map[string]sentence.Sentence // by id
	preview  []sentence.Word
	refined  Refined
	failures int
	why      string
	screen   string // the dialog that last hid the screen
	gift     *Gift  // that they are being asked for
	counted  usage.Counts

	until         float64 // when it ends unless they are seen again; never, while nobody has come
	touched       float64
	touchedUnseen float64 // when they last touched the screen from out of view
	covered       float64
	reaching      bool // the hand that is up has been at the screen
}

// NewVisit returns one that nobody has come to. The prefix of its ids must be random.
func NewVisit(settings Settings, catalog Catalog, prefix string) *Visit {
	return newVisit(settings, newEdition(catalog), &ids{prefix: prefix})
}

func newVisit(settings Settings, e *edition, n *ids) *Visit {
	v := &Visit{settings: settings, ids: n, edition: e, state: sentence.Empty, lastBlind: never}
	v.next()
	return v
}

// Step takes an event.
func (v *Visit) Step(event Event, now float64) Effects {
	stalled := now-v.now > busy
	v.now, v.effects = now, Effects{}
	if stalled && v.until != never && !v.settings.Keep { // Anybody may have come or gone meanwhile.
		v.effects.Forget = true
		v.next()
	}
	switch e := event.(type) {
	case Watched:
		v.watch(e)
	case Arrived:
		v.arrive(e)
	case Signed:
		v.read(e.Sentence)
	case Touch:
		v.effects.Err = v.touch(e)
	case Refined:
		shown := v.refinement(v.Words())
		v.refined = e
		if v.refinement(v.Words()) != shown { // The pause starts afresh, so that the visitor can read it.
			v.Stir(now)
		}
	case Reloaded:
		v.edition = newEdition(e.Catalog)
		v.Reload(v.edition.book)
	case SpeakerTried:
		v.keepOpen()
		v.say(Utterance{Sentence: sentence.SpeakerTrial, Notice: true})
	case Finished:
		if len(v.Line()) > 0 && !v.Waits() {
			v.sayLine(v.Take(), true)
		}
	}
	return v.effects
}

// Paused reports whether the counter has been told not to watch.
func (v *Visit) Paused() bool { return v.paused }

// Call returns Asked or Coming while a call for an interpreter is open.
func (v *Visit) Call() string {
	switch {
	case v.call.id == "":
		return ""
	case v.call.coming:
		return Coming
	}
	return Asked
}

// Words returns the entries of the line, if it has no open place.
func (v *Visit) Words() []*phrasebook.Entry {
	if !v.Line().Whole() {
		return nil
	}
	return v.Line().Entries()
}

// next clears everything for a new visitor.
func (v *Visit) next() {
	v.stay = stay{
		Settings: v.settings, id: v.ids.next(), said: map[string]sentence.Sentence{},
		until: never, touched: never, touchedUnseen: never, covered: never,
	}
}

// drop forgets what was signed and not yet spoken.
func (v *Visit) drop() { v.Composer = Composer{Settings: v.settings} }

func (v *Visit) inView() bool { return v.state == sentence.Ready || v.state == sentence.Signing }

func (v *Visit) blind() bool { return v.state == sentence.Fault || v.state == sentence.Paused }

func (v *Visit) isCovered() bool { return v.now-v.covered < coveredFor }

// markPresent notes that the camera has just seen the visitor, so that the visit ends once it sees them no more.
func (v *Visit) markPresent() { v.until = max(v.until, v.now+left) }

// keepOpen notes that there is a visitor, and gives time to one whom the camera does not see.
func (v *Visit) keepOpen() {
	if v.inView() {
		v.markPresent()
		return
	}
	v.until = v.now + busy
}

func (v *Visit) watch(w Watched) {
	wasBlind := v.blind()
	v.state, v.preview = w.State, w.Preview
	v.reaching = v.reaching && w.State == sentence.Signing
	switch {
	case v.blind():
		v.lastBlind = v.now
		if !wasBlind && v.until != never {
			v.keepOpen()
		}
		if len(v.Line()) > 0 { // The line would otherwise be spoken whenever the picture came back.
			v.Doubt()
		}
	case v.inView() && w.Stooping:
		v.until = v.now + stooped
	case v.inView():
		v.until = v.now + left
	}
	if !v.settings.Keep && v.until != never && v.now > v.until {
		v.next()
	}
	if v.state == sentence.Signing || v.isCovered() {
		v.Stir(v.now)
	}
	refining := v.refined.Working && slices.Equal(v.refined.Words, v.Words())
	if v.Due(v.now) && !refining && v.state == sentence.Ready && !w.Stooping {
		v.sayLine(v.Take(), true)
	}
}

// arrive takes a person for a new visitor, unless they were at the screen or were there when the camera came
// back. Looking like the last visitor proves nothing, where most people wear white or black.
func (v *Visit) arrive(a Arrived) {
	v.effects.Forget = true
	switch {
	case v.settings.Keep: // What was said stays, but one pupil does not finish another's line.
		v.drop()
		v.failures = 0
	case v.until == never: // There is no earlier visitor to clear.
	case v.now-v.lastBlind <= left, !a.Unlike && v.now-v.touchedUnseen <= left:
		if len(v.Line()) > 0 || v.state == sentence.Signing {
			v.Doubt()
		}
	default:
		v.next()
		v.markPresent()
	}
}

// read takes a segment's answer. One that is not spoken at once is still published at once.
func (v *Visit) read(answer sentence.Sentence) {
	v.markPresent()
	if v.reaching || v.isCovered() {
		guessed := slices.ContainsFunc(answer.Words, func(w sentence.Word) bool { return w.Entry != "" })
		if guessed || v.now-v.touched > reach {
			v.Stir(v.now)
			v.Doubt()
		}
		return
	}
	v.Stir(v.now)
	v.failures, v.why = v.failures+1, causes[answer.Reason]
	if slices.ContainsFunc(answer.Words, func(w sentence.Word) bool { return w.Outcome == sentence.Sure }) {
		v.failures = 0
		v.count(usage.Counts{BySign: 1})
	}
	offered := slices.ContainsFunc(answer.Words, func(w sentence.Word) bool { return w.Outcome == sentence.Unsure })
	if offered || v.failures > 1 { // One movement that is no sign may be a passer-by's.
		v.count(usage.Counts{})
	}
	v.publish(answer, v.Read(LineOf(v.edition.book, answer)))
}

// causes gives the screens' names for the reasons that a visitor can do something about.
var causes = map[string]string{
	sentence.HandLost: "hand", sentence.HandsUnseen: "hand", sentence.SignerLost: "body",
	sentence.TooLong: "long", sentence.AfterHold: "hold", sentence.FewFrames: "camera", sentence.CameraFailed: "camera",
}

// publish says an answer, after the line that came before it, if that is due. The answer is held unless it
// is due itself.
func (v *Visit) publish(answer sentence.Sentence, due []Line) {
	if len(due) > 1 {
		v.sayLine(due[0], true)
	}
	held := answer.Outcome == sentence.Sure && len(due) == 0
	id := v.say(Utterance{Sentence: answer, Held: held})
	if e := v.edition.entry(answer.Entry); held && (e == nil || !e.Spells()) {
		v.lineID = id
	}
}

// refinement returns that of some words, if there is one and it differs.
func (v *Visit) refinement(words []*phrasebook.Entry) string {
	if v.refined.Text == "" || !slices.Equal(words, v.refined.Words) || v.refined.Text == sentence.Of(words...).Text {
		return ""
	}
	return v.refined.Text
}

func (v *Visit) sayLine(line Line, refine bool) {
	u := Utterance{ID: v.lineID, Sentence: line.Sentence()}
	v.lineID = ""
	if refined := v.refinement(line.Entries()); refine && refined != "" {
		u.Raw, u.Text, u.Speech = u.Text, refined, refined
	}
	v.say(u)
}

// say gives an utterance to this visit, and returns its id.
func (v *Visit) say(u Utterance) string {
	u.ID, u.Visit = cmp.Or(u.ID, v.ids.next()), v.id
	if u.Outcome == sentence.Sure && !u.Held {
		if len(v.said) >= mostTurns { // A classroom's visit lasts all day.
			clear(v.said)
		}
		v.said[u.ID] = u.Sentence
	}
	if u.Outcome == sentence.Sure && !u.Held && !u.Notice {
		v.count(usage.Counts{Heard: 1})
		v.countEntries(u.Sentence, usage.EntryCounts{Spoken: 1})
	}
	v.effects.Say = append(v.effects.Say, u)
	return u.ID
}
