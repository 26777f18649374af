// Package display is the visitor's page: what it shows, and the server that shows it.
package display

import (
	"sync"
	"time"

	"bayan/device/link"
	"bayan/pipeline/sentence"
)

const (
	// offline is the state of a counter that has fallen silent.
	offline sentence.State = "offline"

	// How long an answer stays: a sentence, a request to sign again, and either once its visitor has left.
	linger, lingerAgain, lingerLeft = 30 * time.Second, 5 * time.Second, 2 * time.Second
)

// view is everything on the page.
type view struct {
	State  sentence.State `json:"state"`
	Body   *link.Body     `json:"body,omitempty"`
	Answer *answer        `json:"answer,omitempty"`
}

// answer is what the page may know of a sentence. A guess that is not sure is not in it.
type answer struct {
	Sure    bool   `json:"sure"`
	Text    string `json:"text"`
	English string `json:"english"`
	Spoken  *bool  `json:"spoken,omitempty"` // nil until that is known
}

// Screen holds what a counter last sent, in memory only.
type Screen struct {
	mu                    sync.Mutex
	state                 link.State
	body                  link.Body
	id                    string
	answer                *answer
	heard, moved, replied time.Time // when the state, the body and the answer came
	changed               chan struct{}
}

// NewScreen returns a screen that has heard nothing yet.
func NewScreen() *Screen { return &Screen{changed: make(chan struct{})} }

func (s *Screen) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// ShowState implements link.Screen.
func (s *Screen) ShowState(state link.State) {
	s.update(func() {
		// Once its visitor has gone, an answer is not left for the next one to read.
		gone := state.State == sentence.Empty && time.Since(s.replied) > lingerLeft
		next := s.state.State == sentence.Empty && state.State != sentence.Empty
		if gone || next {
			s.answer = nil
		}
		s.state, s.heard = state, time.Now()
	})
}

// ShowBody implements link.Screen.
func (s *Screen) ShowBody(b link.Body) { s.update(func() { s.body, s.moved = b, time.Now() }) }

// ShowSentence implements link.Screen.
func (s *Screen) ShowSentence(m link.Sentence) {
	a := &answer{Sure: m.Outcome == sentence.Sure}
	if a.Sure {
		a.Text, a.English = m.Text, m.English
	}
	s.update(func() { s.id, s.answer, s.replied = m.ID, a, time.Now() })
}

// ShowSpoken implements link.Screen.
func (s *Screen) ShowSpoken(m link.Spoken) {
	s.update(func() {
		if s.answer != nil && s.id == m.ID {
			s.answer.Spoken = &m.OK
		}
	})
}

// view returns what to show now, and a channel that closes when a message changes that.
func (s *Screen) view() (view, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := view{State: offline}
	if time.Since(s.heard) < link.Silence {
		v.State = s.state.State
	}
	if time.Since(s.moved) < time.Second {
		v.Body = new(s.body)
	}
	if age := time.Since(s.replied); s.answer != nil && (age < lingerAgain || s.answer.Sure && age < linger) {
		v.Answer = new(*s.answer)
	}
	return v, s.changed
}
