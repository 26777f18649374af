package display

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/internal/web"
	"bayan/pipeline/conversation"
)

// The browser has these times to take a sentence up, and to finish it.
const claiming, speaking = 3 * time.Second, time.Minute

// speech is a sentence that the browser is to speak. It stops when this is taken away.
type speech struct {
	ID       string `json:"id"`
	Text     string `json:"text"`
	Language string `json:"language"`
	Claimed  bool   `json:"claimed,omitempty"`

	start func() error
	done  chan error
}

// phone is the link's Voice where there is no speaker: the browser of the visitor's screen.
type phone struct {
	changes *web.Changes
	pages   atomic.Int32 // that are open

	mu      sync.Mutex
	current *speech
}

func (p *phone) isOpen() bool { return p.pages.Load() > 0 }

// Synthesise only chooses the text, which the browser makes the sound of.
func (p *phone) Synthesise(_ context.Context, s *link.Sentence) ([]byte, error) {
	text := new(speaker.Speaker).Choose(s.Text, s.Speech, "")
	chosen := speech{Text: text.Words, Language: "ar"}
	if text.English {
		chosen.Language = "en"
	}
	return json.Marshal(chosen)
}

func (p *phone) Play(ctx context.Context, id string, chosen []byte, start func() error) error {
	s := &speech{start: start, done: make(chan error, 1)}
	if err := json.Unmarshal(chosen, s); err != nil {
		return err
	}
	s.ID = id
	p.set(s)
	defer p.set(nil)
	for limit := claiming; ; limit = speaking {
		select {
		case err := <-s.done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(limit):
		}
		if limit == speaking || !p.waiting().Claimed {
			return errors.New("the phone did not speak it")
		}
	}
}

func (p *phone) set(s *speech) {
	p.mu.Lock()
	p.current = s
	p.mu.Unlock()
	p.changes.Announce()
}

// waiting returns the sentence that is to be spoken, if there is one and this is a phone.
func (p *phone) waiting() *speech {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		return nil
	}
	return new(*p.current)
}

// report takes the page's word on a sentence. Only one page can claim it, and so only one speaks.
func (p *phone) report(id, action string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.current
	if s == nil || s.ID != id || s.Claimed && action == "claim" || !s.Claimed && action == "spoken" {
		return conversation.ErrGone
	}
	var err error
	switch action {
	case "claim":
		s.Claimed = true
		err = s.start()
		if err == nil {
			return nil
		}
	case "failed":
		err = errors.New("the phone has no voice for it, or may not speak yet")
	}
	select {
	case s.done <- err:
	default:
	}
	return err
}
