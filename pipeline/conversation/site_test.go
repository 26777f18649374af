package conversation

import (
	"slices"
	"strconv"
	"strings"

	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// site is a counter and its display, joined as package link joins them. The link can be cut, and the counter stopped.
type site struct {
	settings Settings
	counted  usage.Tally
	gifts    []string
	catalog  Catalog
	visit    *Visit
	desk     *Desk
	now      float64
	camera   Watched

	cut, stopped bool
	boots        int
	sending      []sent      // by the counter, until the display answers
	queue        []Utterance // for the speaker
	spoken       []string
	// onSay is told of everything that the counter publishes, and of the event that caused it.
	onSay func(Event, Utterance)
}

type sent struct {
	Utterance
	at float64
}

func newSite(settings Settings, texts ...string) *site {
	s := &site{settings: settings, camera: Watched{State: sentence.Empty}, onSay: func(Event, Utterance) {}}
	for _, text := range texts {
		s.catalog.Entries = append(s.catalog.Entries, Entry{ID: text, Kind: string(entry(text).Kind), Text: text})
	}
	s.desk = NewDesk(s.catalog, "desk", 60)
	s.restart()
	s.wait(1)
	return s
}

func (s *site) restart() {
	s.boots++
	s.visit, s.sending = NewVisit(s.settings, s.catalog, "boot"+strconv.Itoa(s.boots)+"-"), nil
}

func (s *site) joined() bool { return !s.cut && !s.stopped }

// atCounter steps the visit, and sends what comes of that.
func (s *site) atCounter(event Event) Effects {
	effects := s.visit.Step(event, s.now)
	s.counted.Add(effects.Counted)
	if effects.Gift != nil {
		s.gifts = append(s.gifts, effects.Gift.Entry.Text)
	}
	for _, u := range effects.Say {
		s.onSay(event, u)
		if !u.Held {
			s.sending = append(s.sending, sent{u, s.now})
		}
	}
	s.send()
	return effects
}

func (s *site) send() {
	const lifetime = 10
	draft := s.visit.Draft()
	s.sending = slices.DeleteFunc(s.sending, func(m sent) bool { return m.Visit != draft.ID || s.now-m.at > lifetime })
	if !s.joined() {
		return
	}
	s.atDesk(Heard{State: s.camera.State, Keep: s.settings.Keep})
	s.atDesk(Told{draft})
	for _, m := range s.sending {
		if s.desk.Admits(m.Visit) {
			s.atDesk(Uttered{m.Utterance})
			s.queue = append(s.queue, m.Utterance)
		}
	}
	s.sending = nil
}

func (s *site) atDesk(event Event) Effects {
	effects := s.desk.Step(event, s.now)
	if effects.Hush {
		s.queue = nil
	}
	s.queue = append(s.queue, effects.Say...)
	if effects.Repeat != nil {
		s.queue = append(s.queue, *effects.Repeat)
	}
	return effects
}

// tick passes some time, in which each side does its rounds and the speaker says one sentence.
func (s *site) tick(seconds float64) {
	s.now += seconds
	s.atDesk(Tick{})
	if !s.stopped {
		s.atCounter(s.camera)
	}
	for touch := s.desk.Waiting(); touch != nil && s.joined(); touch = s.desk.Waiting() {
		s.atCounter(*touch)
		s.atDesk(Replayed{touch.Txn})
	}
	s.queue = slices.DeleteFunc(s.queue, func(u Utterance) bool { return u.Outcome != sentence.Sure })
	if len(s.queue) > 0 {
		u := s.queue[0]
		s.queue, s.spoken = s.queue[1:], append(s.spoken, u.Text)
		s.atDesk(Voiced{u.ID, true})
	}
}

func (s *site) wait(seconds float64) {
	for end := s.now + seconds; s.now < end; {
		s.tick(0.25)
	}
}

// touch is one at a page that shows the present visit.
func (s *site) touch(role Role, t Touch) error {
	t.Visit = s.desk.VisitorView().ID
	effects := s.atDesk(Touched{role, t})
	switch {
	case effects.Forward == nil:
		return effects.Err
	case !s.joined():
		return ErrNoAnswer
	}
	return s.atCounter(*effects.Forward).Err
}

// sign gives the counter a segment, whose parts are as the composer's tests write them.
func (s *site) sign(parts string) {
	var line Line
	answer := sentence.Blank(sentence.Sure, "")
	for text := range strings.SplitSeq(parts, "+") {
		p := part(text)
		if p.Entry != nil {
			p.Word.Entry, p.Word.Text = p.Entry.ID, p.Entry.Text
		} else {
			answer.Outcome = sentence.Unsure
		}
		for _, e := range slices.Backward(p.Candidates) {
			p.Word.Entry = e.ID
			p.Word.Candidates = slices.Insert(p.Word.Candidates, 0, sentence.Candidate{Entry: e.ID, Text: e.Text})
		}
		line = append(line, p)
		answer.Words = append(answer.Words, p.Word)
	}
	if answer.Outcome == sentence.Sure {
		answer = line.Sentence()
	}
	s.atCounter(Signed{answer})
}

// textsOf returns all that a screen shows of what was said.
func textsOf(turns []Turn, more ...string) (all []string) {
	for _, t := range turns {
		all = append(all, t.Text)
	}
	return slices.DeleteFunc(append(all, more...), func(text string) bool { return text == "" })
}

func (s *site) visitorSees() []string {
	v := s.desk.VisitorView()
	all := textsOf(v.Turns, append([]string{v.Spelling}, v.Words...)...)
	for _, choice := range v.Choices {
		all = append(all, "?"+choice.Text)
	}
	return all
}

func (s *site) staffSee() []string {
	v := s.desk.StaffView()
	return textsOf(v.Turns, v.Spelling)
}
