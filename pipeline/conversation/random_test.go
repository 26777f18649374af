package conversation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bayan/pipeline/sentence"
)

// people is how many visitors come before their words are used again.
const people = 5

// world does random things at a site, and keeps its own account of the truth. Each visitor has words and a letter
// of their own, which begin with that letter, so that any text shows whose it is.
type world struct {
	*site
	dice   *rand.Rand
	person int
	broken []string
	recent []string // the latest actions, for a failure's report

	called   bool
	reported map[string]bool // the replies that the page reported while they were on it

	line      []string // what the visitor has signed since they last spoke, paused or edited
	lineVisit string
	signed    float64
}

func initial(person int) string { return string(rune('v' + person%people)) }

func newWorld(seed uint64) *world {
	texts := []string{"agree"}
	for person := range people {
		i := initial(person)
		texts = append(texts, i, i+"1", i+"2", i+"3", i+"4.")
	}
	w := &world{dice: rand.New(rand.NewPCG(seed, 0)), reported: map[string]bool{}}
	w.site = newSite(Settings{Pause: 2, Keep: seed%5 == 0, Confirm: seed%7 == 0}, texts...)
	w.onSay = w.checkLine
	return w
}

func (w *world) pick(options ...string) string { return options[w.dice.IntN(len(options))] }

func (w *world) own() string { return initial(w.person) + w.pick("1", "2", "3") }

func (w *world) breaks(format string, values ...any) {
	w.broken = append(w.broken, fmt.Sprintf(format, values...))
}

func (w *world) act() {
	action := w.pick(
		"sign", "sign", "sign", "sign", "sign", "tick", "tick", "tick", "tick", "tick", "pause", "pause", "camera", "camera",
		"edit", "edit", "touch", "reply", "see", "see", "other", "link", "link", "rare")
	w.recent = append(w.recent[max(len(w.recent)-30, 0):], fmt.Sprintf("\n%.2f %s ", w.now, action))
	switch action {
	case "sign":
		w.signSomething()
	case "tick":
		w.tick(w.dice.Float64() / 2)
	case "pause":
		w.wait(4 * w.dice.Float64())
	case "camera":
		w.step("camera", w.pick("ready", "ready", "ready", "ready", "signing", "signing", "empty", "fault", "ready stooping"))
	case "edit":
		w.edit()
	case "touch":
		w.step(w.pick("touch", "dialog"), "keyboard")
	case "reply":
		w.step(w.pick("reply", "reply", "caption"), w.own())
	case "see":
		w.see()
	case "other":
		w.step(w.pick("retract", "repeat", "reread"), w.own())
	case "link":
		w.step(w.pick("cut", "stop", "mend", "mend", "mend", "mend", "resume", "resume", "resume", "resume"), "")
	case "rare":
		w.doSomethingRare()
	}
}

// step takes one of a script's steps, which may well be refused.
func (w *world) step(verb, text string) {
	w.recent[len(w.recent)-1] += verb + " " + text
	_ = w.do(verb, text)
}

func (w *world) doSomethingRare() {
	switch verb := w.pick("next", "next", "leave", "call", "coming", "done", "reload", "restart", "arrive", "giveback"); verb {
	case "next":
		w.step(verb, "")
		w.person++
	case "leave":
		w.step("camera", "empty")
		w.wait(2*busy + 10) // An outage may begin just as the counter's own wait ends.
		w.checkSpeech()
		if !w.settings.Keep {
			w.person++
		}
	case "call", "done":
		w.step(verb, "")
		w.called = verb == "call"
	case "arrive":
		w.step(verb, "")
		if w.settings.Keep { // Another pupil begins a line of their own.
			w.line = nil
		}
	case "reload":
		w.step(verb, w.pick("", "without "+w.own()))
	case "giveback":
		earlier := w.desk.StaffView().Earlier
		if len(earlier) > 0 && w.foreign(textsOf(earlier[0].Turns)) == "" { // Staff know their visitor's face.
			w.step(verb, "")
		}
	default:
		w.step(verb, "")
	}
}

func (w *world) signSomething() {
	if w.stopped || w.camera.State != sentence.Ready && w.camera.State != sentence.Signing {
		return
	}
	i := initial(w.person)
	parts := w.pick(w.own(), w.own(), w.own(), w.own()+"+"+w.own(), w.own()+"+?"+w.own(), "?"+w.own(), "~"+w.own(), "*", i, i+"4.")
	draft := w.visit.Draft()
	if draft.ID != w.lineVisit || draft.Words == nil && w.now-w.signed >= w.settings.Pause {
		w.line = nil
	}
	w.lineVisit, w.signed = draft.ID, w.now
	words := strings.Split(parts, "+")
	unseen := w.visit.reaching || w.now-w.visit.covered < coveredFor
	switch {
	case unseen && parts == "*": // It was a reach for the screen.
	case unseen:
		w.line = append(w.line, "*")
	case parts == i || strings.HasSuffix(parts, "."): // A letter or a sentence stands alone, and ends a lone miss.
		if draft.Words == nil {
			w.line = nil
		}
	case len(words) > 1 && slices.Contains(draft.Words, Gap): // The screen asked for it again.
		w.line = words
	default:
		w.line = slices.DeleteFunc(w.line, func(earlier string) bool { return earlier == "?"+parts })
		w.line = append(w.line, words...)
	}
	w.step("sign", parts)
	w.camera = Watched{State: sentence.Ready}
}

func (w *world) edit() {
	v := w.desk.VisitorView()
	touches := []Touch{
		{Kind: Edit, Action: "say", Line: w.pick("words", "spelling")},
		{Kind: Edit, Action: w.pick("remove", "clear"), Line: w.pick("words", "spelling"), Index: w.dice.IntN(2)},
		{Kind: Edit, Action: "type", Text: w.own()},
		{Kind: Choose, Action: "gallery", Entry: w.pick(w.own(), initial(w.person))},
		{Kind: Choose},
	}
	if len(v.Choices) > 0 {
		touches = append(touches, Touch{Kind: Choose, Entry: v.Choices[0].ID})
	}
	t := touches[w.dice.IntN(len(touches))]
	w.recent[len(w.recent)-1] += fmt.Sprint(t.Kind, " ", t.Action, " ", t.Line, " ", t.Entry)
	if w.touch(Visitor, t) == nil {
		w.line = nil // The visitor has seen the line, and made it what they want.
	}
}

// see has the page report any reply at all, as a stale one might.
func (w *world) see() {
	v := w.desk.VisitorView()
	if len(v.Turns) == 0 {
		return
	}
	id := v.Turns[w.dice.IntN(len(v.Turns))].ID
	if v.Reply != nil && v.Reply.ID == id {
		w.reported[id] = true
	}
	_ = w.touch(Visitor, Touch{Kind: Seen, ID: id, Action: w.pick("", "dismiss")})
}

// checkLine requires that what is spoken with no touch has every word of the line, and that none was in doubt.
func (w *world) checkLine(cause Event, u Utterance) {
	if _, touched := cause.(Touch); touched || u.Held || u.Outcome != sentence.Sure {
		return
	}
	if w.settings.Confirm {
		w.breaks("%q was spoken without a touch", u.Text)
	}
	if strings.HasSuffix(u.Text, ".") {
		return
	}
	missing := func(word string) bool { return !slices.Contains(strings.Fields(u.Text), word) }
	if u.Visit == w.lineVisit && slices.ContainsFunc(w.line, missing) {
		w.breaks("%q was spoken for %q", u.Text, w.line)
	}
	w.line = nil
}

// foreign returns a text that is another visitor's, if there is one.
func (w *world) foreign(texts []string) string {
	for _, text := range texts {
		for person := 1; person < people; person++ {
			if strings.Contains(text, initial(w.person+person)) {
				return text
			}
		}
	}
	return ""
}

func (w *world) checkSpeech() {
	if text := w.foreign(w.spoken); text != "" {
		w.breaks("%q was spoken to visitor %s", text, initial(w.person))
	}
	w.spoken = nil
}

func (w *world) check() {
	w.checkSpeech()
	if text := w.foreign(slices.Concat(w.visitorSees(), w.staffSee())); text != "" {
		w.breaks("%q was shown to visitor %s", text, initial(w.person))
	}
	staff := w.desk.StaffView()
	if (staff.Call != nil) != w.called {
		w.breaks("the call is %+v, and should be open: %t", staff.Call, w.called)
	}
	for _, turn := range staff.Turns {
		if turn.Seen && !w.reported[turn.ID] {
			w.breaks("%q is marked as seen", turn.Text)
		}
	}
}

func TestAMillionRandomEventsBreakNoRule(t *testing.T) {
	const worlds, actions = 500, 2000
	lines := 0
	for seed := range uint64(worlds) {
		w := newWorld(seed)
		for range actions {
			w.act()
			lines += len(w.spoken)
			w.check()
			if w.broken != nil {
				t.Fatalf("with seed %d, %s, after %s", seed, w.broken[0], w.recent)
			}
		}
	}
	if lines < worlds*actions/100 {
		t.Errorf("only %d sentences were spoken, which tests little", lines)
	}
}
