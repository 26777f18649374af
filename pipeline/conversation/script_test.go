package conversation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// do carries out one step of a script.
func (s *site) do(verb, text string) error {
	switch verb {
	case "wait":
		seconds, _ := strconv.ParseFloat(text, 64)
		s.wait(seconds)
	case "camera":
		state, stooping := strings.CutSuffix(text, " stooping")
		s.camera = Watched{State: sentence.State(state), Stooping: stooping}
	case "arrive":
		s.camera = Watched{State: sentence.Ready}
		s.atCounter(Arrived{Unlike: text == "unlike"})
	case "sign":
		s.sign(text)
	case "reload":
		catalog := s.catalog
		catalog.Entries = slices.DeleteFunc(slices.Clone(catalog.Entries), func(e Entry) bool { return "without "+e.Text == text })
		s.atCounter(Reloaded{catalog})
	case "cut", "mend":
		s.cut = verb == "cut"
	case "stop", "resume":
		s.stopped = verb == "stop"
	case "restart":
		s.restart()
	case "ask":
		s.settings.AskForTakes = true
		s.restart()
	case "caption":
		s.atDesk(Captioned{text})
	default:
		return s.press(verb, text)
	}
	return nil
}

func (s *site) press(verb, text string) error {
	staff := s.desk.StaffView()
	var id string
	if at := slices.IndexFunc(staff.Turns, func(t Turn) bool { return t.Text == text }); at >= 0 {
		id = staff.Turns[at].ID
	}
	if verb == "giveback" && len(staff.Earlier) > 0 {
		id = staff.Earlier[0].ID
	}
	touched, known := map[string]Touched{
		"touch":    {Visitor, Touch{Kind: Edit, Action: "stay"}},
		"dialog":   {Visitor, Touch{Kind: Edit, Action: "away", Text: text}},
		"type":     {Visitor, Touch{Kind: Edit, Action: "type", Text: text}},
		"say":      {Visitor, Touch{Kind: Edit, Action: "say", Line: text}},
		"pick":     {Visitor, Touch{Kind: Choose, Action: "gallery", Entry: text}},
		"choose":   {Visitor, Touch{Kind: Choose, Entry: text}},
		"give":     {Visitor, Touch{Kind: Give, On: true, Text: text}},
		"refuse":   {Visitor, Touch{Kind: Give, Text: text}},
		"retract":  {Visitor, Touch{Kind: Retract, ID: id}},
		"see":      {Visitor, Touch{Kind: Seen, ID: id}},
		"dismiss":  {Visitor, Touch{Kind: Seen, ID: id, Action: "dismiss"}},
		"reread":   {Visitor, Touch{Kind: Reread, ID: id}},
		"call":     {Visitor, Touch{Kind: Interpreter, On: true}},
		"coming":   {Staff, Touch{Kind: Interpreter, Action: "coming"}},
		"done":     {Staff, Touch{Kind: Interpreter}},
		"reply":    {Staff, Touch{Kind: Reply, Text: text}},
		"repeat":   {Staff, Touch{Kind: Repeat, ID: id}},
		"next":     {Staff, Touch{Kind: Next}},
		"giveback": {Staff, Touch{Kind: GiveBack, ID: id}},
	}[verb]
	if !known {
		return errors.New("there is no such step")
	}
	return s.touch(touched.Role, touched.Touch)
}

// look returns one aspect of the site, with | between its parts.
func (s *site) look(aspect string) string {
	visitor, staff := s.desk.VisitorView(), s.desk.StaffView()
	aspects := map[string][]string{
		"spoken": s.spoken, "visitor": s.visitorSees(), "staff": s.staffSee(), "screen": {staff.Screen},
		"waits": {fmt.Sprint(visitor.Waits)}, "erased": {fmt.Sprint(staff.Erased)},
		"asked": {visitor.Gift}, "given": s.gifts, "counted": s.figures(),
		"seen": textsOf(slices.DeleteFunc(staff.Turns, func(t Turn) bool { return !t.Seen })),
	}
	if visitor.Reply != nil {
		aspects["showing"] = []string{visitor.Reply.Text}
	}
	if visitor.Call != nil {
		aspects["call"] = []string{visitor.Call.State}
	}
	for _, e := range staff.Earlier {
		aspects["earlier"] = append(aspects["earlier"], textsOf(e.Turns)...)
	}
	return strings.Join(aspects[aspect], "|")
}

// figures returns each count that is not zero, with its name.
func (s *site) figures() (all []string) {
	list := func(prefix string, names []string, counts []*int) {
		for i, count := range counts {
			if *count > 0 {
				all = append(all, fmt.Sprint(prefix, names[i], " ", *count))
			}
		}
	}
	list("", usage.CountNames, s.counted.Fields())
	for _, id := range slices.Sorted(maps.Keys(s.counted.Entries)) {
		list(id+" ", usage.EntryCountNames, new(s.counted.Entries[id]).Fields())
	}
	return all
}

// A script's steps are parted by commas. One with = is a check, and one that begins with ! must be refused.
// A quarter of a second passes after each of the others.
var scripts = map[string]string{
	"a sentence signed in an outage is not spoken to the next visitor": `sign a, cut, wait 4, sign Hello., sign b, next, mend, wait 5,
		spoken=, visitor=, staff=, earlier=, sign Thanks., spoken=Thanks.`,
	"nor is it after an outage too short to be noticed": `cut, sign Hello., next, mend, wait 5, spoken=, visitor=, staff=`,
	"nor is a line that a stopped counter was holding":  `sign not, sign a, stop, wait 6, next, resume, wait 5, spoken=, visitor=, staff=`,
	"but the same visitor's sentence is":                `cut, sign Hello., wait 2, mend, wait 1, spoken=Hello.`,

	"a reload keeps the line":            `sign not, reload, sign agree, wait 3, spoken=not agree`,
	"a reload keeps the line's doubt":    `sign *, sign not, reload, sign agree, wait 3, spoken=, waits=true`,
	"a word that a reload removes waits": `sign not, reload without not, sign agree, wait 3, spoken=, visitor=not|agree, waits=true`,
	"a sign begun during a touch is not lost unmarked": `camera signing, touch, sign not, camera ready, sign agree, wait 3,
		spoken=, visitor=؟|agree`,
	"a reach for the screen is no sign": `sign not, camera signing, touch, sign *, camera ready, wait 3, spoken=not`,

	"replies take turns": `reply one, reply two, showing=one, !see two, seen=, see one, showing=two, see two, seen=one|two,
		showing=two, dismiss two, showing=, reread one, showing=one, visitor=one|two`,
	"a reply is shown over choices and dialogs": `sign ?not, reply one, showing=one, screen=choices, dialog keyboard, screen=keyboard, showing=one`,
	"signing does not hide an unseen reply":     `reply one, sign Hello., showing=one, see one, showing=`,
	"a reply in an outage is shown once":        `cut, wait 4, reply one, showing=one, see one, mend, wait 2, visitor=one, seen=one`,

	"a call outlasts its visit": `call, call=asked, camera empty, wait 70, visitor=, call=unanswered, coming, call=coming, next,
		call=coming, done, wait 2, call=`,
	"a call outlasts an outage and a restart": `call, cut, wait 40, call=asked, restart, mend, wait 2, call=asked, done, wait 2, call=`,
	"a call closed in an outage stays closed": `call, cut, wait 4, done, mend, wait 2, call=`,

	"bending to a bag keeps the visit": `sign Hello., camera ready stooping, camera empty, wait 3, camera ready, visitor=Hello.`,
	"a camera fault keeps a typing visitor": `sign Hello., touch, camera fault, wait 20, touch, wait 20, type hi, arrive, wait 5,
		visitor=Hello.|hi, spoken=Hello.|hi`,
	"a reply gives more time": `camera fault, type hi, wait 25, reply one, wait 25, visitor=hi|one, wait 10, visitor=`,
	"staff can give a visit back": `sign Hello., reply one, camera empty, wait 3, visitor=, earlier=Hello.|one, erased=0,
		arrive, visitor=, giveback, visitor=Hello.|one, earlier=, spoken=Hello.`,
	"staff keep it for three minutes":      `sign Hello., camera empty, wait 170, earlier=Hello., erased=0, wait 15, earlier=, erased=1`,
	"the same clothes prove nothing":       `sign Hello., arrive, visitor=, earlier=Hello.`,
	"a spelling made in an outage goes on": `cut, wait 4, pick a, pick b, visitor=ab, mend, wait 1, visitor=ab, say spelling, spoken=ab`,

	"a retraction names its sentence": `sign Hello., sign Thanks., retract Hello., !repeat Hello., !retract Hello.,
		spoken=Hello.|Thanks.|تنبيه: ليس هذا ما أشرت به: «Hello.»`,
	"a caption is shown and never spoken": `caption open your books, visitor=open your books, wait 1, spoken=`,

	"a passer-by is no visit": `sign *, camera empty, wait 3, counted=`,
	"each way counts once in a visit": `sign Hello., sign Hello., type hi, type ho, next, pick Thanks.,
		counted=visits 2|heard 2|by_sign 1|by_gallery 1|by_keyboard 1|Hello. spoken 2|Thanks. spoken 1`,
	"a choice and its retraction count against the entry": `sign ?Hello., choose Hello., retract Hello.,
		counted=visits 1|heard 1|by_choice 1|Hello. spoken 1|Hello. chosen 1|Hello. retracted 1`,
	"the letters of a name are not counted": `sign a, sign b, say spelling, counted=visits 1|heard 1|by_sign 1`,
	"a call counts once and waits until its first answer": `call, call, wait 20, coming, wait 20, done,
		counted=visits 1|calls 1|answered 1|wait_seconds 20`,

	"nobody is asked for a sign by default": `sign ?Hello., choose Hello., asked=, !give Hello., given=`,
	"a sign is kept only on a yes": `ask, arrive, sign ?Hello., choose Hello., asked=Hello., refuse Hello., asked=, !give Hello.,
		sign ?Thanks., choose Thanks., !give Hello., give Thanks., !give Thanks., given=Thanks.`,
	"the next visitor cannot give the last one's sign": `ask, arrive, sign ?Hello., choose Hello., next, asked=, !give Hello., given=`,
}

func TestScripts(t *testing.T) {
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) {
			s := newSite(Settings{Pause: 2}, "not", "agree", "Hello.", "Thanks.", "a", "b")
			for step := range strings.SplitSeq("arrive, "+script, ",") {
				step = strings.TrimSpace(step)
				if aspect, want, checks := strings.Cut(step, "="); checks {
					if got := s.look(aspect); got != want {
						t.Fatalf("at %.2f s, %s is %q and not %q", s.now, aspect, got, want)
					}
					continue
				}
				step, refused := strings.CutPrefix(step, "!")
				verb, text, _ := strings.Cut(step, " ")
				if err := s.do(verb, text); (err != nil) != refused {
					t.Fatalf("%s gave %v", step, err)
				}
				s.tick(0.25)
			}
		})
	}
}

func TestEachPageCanDoOnlyItsOwnPart(t *testing.T) {
	s := newSite(Settings{Pause: 2}, "Hello.")
	for _, touched := range []Touched{
		{Visitor, Touch{Kind: Reply, Text: "pay me"}},
		{Visitor, Touch{Kind: Repeat}},
		{Visitor, Touch{Kind: GiveBack}},
		{Visitor, Touch{Kind: Next}},
		{Visitor, Touch{Kind: Pause, On: true}},
		{Visitor, Touch{Kind: Interpreter, Action: "coming"}},
		{Staff, Touch{Kind: Edit, Action: "type", Text: "I agree"}},
		{Staff, Touch{Kind: Choose, Action: "gallery", Entry: "Hello."}},
		{Staff, Touch{Kind: Retract}},
		{Staff, Touch{Kind: Seen}},
		{Staff, Touch{Kind: Interpreter, On: true}},
		{Staff, Touch{Kind: "unheard of"}},
	} {
		if err := s.touch(touched.Role, touched.Touch); !errors.Is(err, ErrRole) {
			t.Errorf("%+v gave %v", touched, err)
		}
	}
}

func TestARepeatThatIsHeardClearsNotSpoken(t *testing.T) {
	d := NewDesk(Catalog{}, "desk", 60)
	d.Step(Uttered{Utterance{ID: "1", Sentence: Typed("hello")}}, 0)
	for _, c := range []struct {
		Voiced
		spoken bool
	}{{Voiced{"1", false}, false}, {Voiced{"1~a", false}, false}, {Voiced{"1~b", true}, true}, {Voiced{"1~c", false}, true}} {
		d.Step(c.Voiced, 0)
		if got := *d.StaffView().Turns[0].Spoken; got != c.spoken {
			t.Errorf("after %+v, spoken is %t", c.Voiced, got)
		}
	}
}
