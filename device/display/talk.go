package display

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"bayan/device/microphone"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

// offered is how long the text from the talk button stays in the view, for the staff's page to take up.
const offered = 5 * time.Second

var (
	errMicrophone = errors.New("the microphone does not work")
	errServer     = errors.New("the transcription server does not answer")
)

// talk turns staff's speech into text, for them to check and send, or into captions.
type talk struct {
	*Display

	mu       sync.Mutex
	current  *push
	captions bool
	trouble  error
	pressed  int // times that the talk button has given a text
	heard    heard
	heardAt  time.Time
}

// push is one press of the talk button, recorded through ALSA.
type push struct {
	sound microphone.Sound
	stop  func()
	done  chan error
}

// heard is what staff said.
type heard struct {
	Text       string                   `json:"text"`
	Suggestion *conversation.Suggestion `json:"suggestion,omitempty"`
}

type talkView struct {
	Browser   bool   `json:"browser"` // it is the page that records
	Listening bool   `json:"listening,omitempty"`
	Captions  *bool  `json:"captions,omitempty"` // nil where there are none to turn on
	Trouble   string `json:"trouble,omitempty"`  // microphone or server
	Pressed   int    `json:"pressed"`
	Heard     *heard `json:"heard,omitempty"`
}

func (d *Display) startTalk() *talk {
	t := &talk{Display: d, captions: d.Transcribe.Captions}
	if d.TalkButton != nil {
		d.tasks.Go(t.followButton)
	}
	if d.Transcribe.Captions {
		d.tasks.Go(t.caption)
	}
	return t
}

func (t *talk) view() *talkView {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	v := &talkView{Browser: t.Transcribe.Microphone == "", Listening: t.current != nil, Pressed: t.pressed}
	v.Trouble = map[error]string{errMicrophone: "microphone", errServer: "server"}[t.trouble]
	if t.Transcribe.Captions {
		v.Captions = new(t.captions)
	}
	if time.Since(t.heardAt) < offered {
		v.Heard = new(t.heard)
	} else {
		t.heard = heard{}
	}
	return v
}

func (t *talk) update(change func()) {
	t.mu.Lock()
	change()
	t.mu.Unlock()
	t.changes.Announce()
}

// note shows staff which part has failed, or that it works again, and logs the cause once.
func (t *talk) note(part, cause error) error {
	t.update(func() {
		switch {
		case cause != nil && !errors.Is(t.trouble, part):
			t.trouble = part
			slog.Warn(part.Error(), "cause", cause)
		case cause == nil && errors.Is(t.trouble, part):
			t.trouble = nil
		}
	})
	if cause != nil {
		return part
	}
	return nil
}

// record passes on the microphone's sound, with silence wherever Bayan itself was speaking.
func (t *talk) record(ctx context.Context, each func(microphone.Sound)) error {
	device := cmp.Or(t.Transcribe.Microphone, "default")
	first := true
	err := microphone.Record(ctx, device, func(sound microphone.Sound) {
		if first {
			first = false
			_ = t.note(errMicrophone, nil)
		}
		if t.Speaker.Sounding() {
			clear(sound)
		}
		each(sound)
	})
	return t.note(errMicrophone, err)
}

// transcribe returns no text for a sound in which nobody speaks, and does not send it.
func (t *talk) transcribe(ctx context.Context, sound microphone.Sound) (string, error) {
	speech := sound.Speech()
	if speech == nil {
		return "", nil
	}
	text, err := t.Transcribe.Transcribe(ctx, speech)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	letters := []rune(text)
	return string(letters[:min(len(letters), phrasebook.MaxText)]), t.note(errServer, err)
}

func (t *talk) hear(ctx context.Context, c *counter, sound microphone.Sound) (heard, error) {
	text, err := t.transcribe(ctx, sound)
	if text == "" {
		return heard{}, err
	}
	return heard{text, conversation.Suggest(t.replies(c), text)}, nil
}

// begin starts to record. A push that is never ended stops by itself, and is dropped.
func (t *talk) begin() {
	ctx, stop := context.WithTimeout(t.ctx, microphone.Longest*time.Second)
	next := &push{stop: stop, done: make(chan error, 1)}
	var earlier *push
	t.update(func() { earlier, t.current = t.current, next })
	if earlier != nil {
		earlier.stop()
	}
	t.tasks.Go(func() {
		defer stop()
		next.done <- t.record(ctx, func(sound microphone.Sound) {
			if len(next.sound) < microphone.Longest*microphone.Rate {
				next.sound = append(next.sound, sound...)
			}
		})
		t.update(func() {
			if t.current == next {
				t.current = nil
			}
		})
	})
}

// end stops the recording, and returns what was said in it.
func (t *talk) end(ctx context.Context, c *counter) (heard, error) {
	const lastWord = time.Second / 4 // ALSA still holds it when the button is let go.
	var ended *push
	var trouble error
	t.update(func() { ended, trouble = t.current, t.trouble })
	if ended == nil {
		return heard{}, trouble
	}
	t.sleep(lastWord)
	ended.stop()
	// The pin and the screen may both end one push. The first takes its sound, and closes the channel for the other.
	err, first := <-ended.done
	if !first || err != nil {
		return heard{}, err
	}
	close(ended.done)
	return t.hear(ctx, c, ended.sound)
}

func (t *talk) followButton() {
	for {
		select {
		case <-t.ctx.Done():
			return
		case down := <-t.TalkButton:
			if down {
				t.begin()
			} else if said, err := t.end(t.ctx, t.counters[0]); err == nil {
				t.update(func() { t.heard, t.heardAt, t.pressed = said, time.Now(), t.pressed+1 })
			}
		}
	}
}
