package display

import (
	"context"
	"errors"
	"sync"
	"time"

	"bayan/device/link"
	"bayan/internal/web"
	"bayan/pipeline/conversation"
)

// counter joins one counter's link to its Desk, which decides everything. It holds what was said in memory
// only. It is the link's Screen.
type counter struct {
	name    string
	link    *link.Display
	book    *book
	phone   *phone // nil on a unit with a speaker
	changes *web.Changes
	began   time.Time
	touched chan struct{} // wakes the replay

	mu             sync.Mutex
	desk           *conversation.Desk
	state          link.State
	body           link.Body
	moved          time.Time // when the body came
	spoken, failed int
}

// with lets a function use the Desk as it is now.
func (c *counter) with(use func(*conversation.Desk)) {
	c.mu.Lock()
	effects := c.desk.Step(conversation.Tick{}, time.Since(c.began).Seconds())
	use(c.desk)
	c.mu.Unlock()
	c.carryOut(effects)
}

// step gives the Desk an event, and carries out its effects.
func (c *counter) step(event conversation.Event) conversation.Effects {
	c.mu.Lock()
	effects := c.desk.Step(event, time.Since(c.began).Seconds())
	c.mu.Unlock()
	c.carryOut(effects)
	c.changes.Announce()
	return effects
}

func (c *counter) carryOut(effects conversation.Effects) {
	if effects.Hush {
		c.link.Hush()
	}
	for _, u := range effects.Say {
		c.link.Say(u)
	}
}

// touch takes a touch at one of the pages.
func (c *counter) touch(ctx context.Context, role conversation.Role, t conversation.Touch) error {
	effects := c.step(conversation.Touched{Role: role, Touch: t})
	select {
	case c.touched <- struct{}{}:
	default:
	}
	switch {
	case effects.Repeat != nil:
		return c.link.Repeat(*effects.Repeat)
	case effects.Forward != nil:
		_, err := c.link.Ask(ctx, *effects.Forward)
		return err
	}
	return effects.Err
}

// replay sends the counter each touch that it has yet to answer, in order, until the context ends.
func (c *counter) replay(ctx context.Context) {
	const retry = time.Second / 4
	for ctx.Err() == nil {
		var waiting *conversation.Touch
		c.with(func(d *conversation.Desk) { waiting = d.Waiting() })
		if waiting != nil {
			// A refusal is an answer too, as when the touch's visitor has left.
			if _, err := c.link.Ask(ctx, *waiting); !errors.Is(err, conversation.ErrNoAnswer) {
				c.step(conversation.Replayed{Txn: waiting.Txn})
				continue
			}
		}
		select {
		case <-c.touched:
		case <-time.After(retry):
		case <-ctx.Done():
		}
	}
}

func (c *counter) Admits(visit string) (admitted bool) {
	c.with(func(d *conversation.Desk) { admitted = d.Admits(visit) })
	return admitted
}

func (c *counter) ShowState(state link.State) {
	c.book.want(state.Phrasebook)
	c.mu.Lock()
	c.state = state
	c.mu.Unlock()
	c.step(conversation.Heard{State: state.State, Keep: state.Keep})
}

func (c *counter) ShowVisit(draft conversation.Draft) { c.step(conversation.Told{Draft: draft}) }

func (c *counter) ShowSentence(s link.Sentence) { c.step(conversation.Uttered{Utterance: s.Utterance}) }

func (c *counter) ShowEcho(echo conversation.Echoed) { c.step(echo) }

func (c *counter) ShowBody(b link.Body) {
	c.mu.Lock()
	c.body, c.moved = b, time.Now()
	c.mu.Unlock()
	c.changes.Announce()
}

func (c *counter) ShowSpoken(m link.Spoken) {
	c.mu.Lock()
	if m.OK {
		c.spoken++
	} else if m.Reason != link.NotSure {
		c.failed++
	}
	c.mu.Unlock()
	c.step(conversation.Voiced{ID: m.ID, OK: m.OK})
}
