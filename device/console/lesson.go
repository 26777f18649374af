package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
)

const (
	// countdown comes before each take, and waiting is how long a take then waits for a sign.
	countdown, waiting = 3 * time.Second, 10 * time.Second
	// afterword is the seconds of rest that end a take. After less, the sentence may go on.
	afterword = 1.5
	// takesEach is how many takes each signer is asked for.
	takesEach = 3
	// A lesson gives the camera back to visitors when its page has been closed, or left alone, for so long.
	closed, forsaken = 5 * time.Second, 10 * time.Minute
)

// lesson teaches one entry.
type lesson struct {
	words     site.Words
	signer    string
	takes     []site.Take
	recording []byte
	book      *phrasebook.Book // which it began from
	judge     *site.Judge
	touched   time.Time

	segmenter segment.Segmenter
	begins    time.Time          // the take that is asked for, if one is
	parts     []*segment.Segment // of that take so far
	draft     *draft             // what has been learnt from these takes, if it has
}

type draft struct {
	old, book *phrasebook.Book
	model     *recognise.Model
}

var errNoLesson = errors.New("no lesson is open")

// Teaching reports whether a lesson or a film has the camera.
func (c *Console) Teaching() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inLesson() || c.recording()
}

func (c *Console) inLesson() bool {
	return c.lesson != nil && time.Since(c.opened) < closed && time.Since(c.lesson.touched) < forsaken
}

func (c *Console) startLesson(words site.Words, signer string) error {
	if c.lesson != nil || c.filming != nil {
		return errors.New("a lesson or a film is open already")
	}
	book, err := c.shelf.Current()
	if err = cmp.Or(err, words.Check()); err != nil {
		return err
	}
	l := &lesson{words: words.Clean(), book: book, segmenter: segment.Segmenter{Settings: c.settings.Segment}}
	if err := l.setSigner(signer); err != nil {
		return err
	}
	l.judge, err = site.NewJudge(book, words)
	if err != nil {
		return err
	}
	c.lesson, c.answer = l, nil
	return nil
}

func (l *lesson) setSigner(name string) error {
	if name = strings.TrimSpace(name); name == "" || len([]rune(name)) > 64 {
		return errors.New("the signer needs a name, of at most 64 characters")
	}
	l.signer = name
	return nil
}

func (c *Console) endLesson() {
	if c.lesson != nil {
		c.lesson.change(nil)
		c.lesson.judge.Close()
	}
	c.lesson, c.answer = nil, nil
}

// change gives the lesson other takes, and drops what was learnt from the last.
func (l *lesson) change(takes []site.Take) {
	if l.draft != nil {
		l.draft.model.Close()
	}
	l.takes, l.draft = takes, nil
}

func (l *lesson) add(segments []*segment.Segment) error {
	if len(l.takes) >= phrasebook.MaxTakes {
		return fmt.Errorf("a lesson has at most %d takes", phrasebook.MaxTakes)
	}
	take := site.TakeOf(l.signer, segments)
	if err := l.judge.Review(&take, l.takes); err != nil {
		return err
	}
	l.change(append(l.takes, take))
	return nil
}

// owed is how many more takes the present signer is asked for.
func (l *lesson) owed() int {
	return max(takesEach-len(slices.DeleteFunc(site.Usable(l.takes), func(t phrasebook.Take) bool { return t.Signer != l.signer })), 0)
}

// follow takes the next body into the take that is asked for, or else tries the draft on it.
func (c *Console) follow(b *body.Body) {
	l := c.lesson
	s := l.segmenter.Add(*b)
	switch since := time.Since(l.begins); {
	case l.begins.IsZero() && s != nil && l.draft != nil:
		if answer, err := l.draft.model.Read(new(feature.Extract(s))); err == nil {
			c.answer = &answer
		}
	case l.begins.IsZero():
	case since < 0:
		l.parts = nil
	case s != nil: // which may have begun a little early
		l.parts = append(l.parts, s)
	case l.segmenter.State() == sentence.Signing:
	case l.parts == nil && since > waiting, l.parts != nil && b.Time-l.parts[len(l.parts)-1].End() > afterword:
		if l.begins = (time.Time{}); l.add(l.parts) == nil && l.parts != nil && l.owed() > 0 {
			l.begins = time.Now().Add(countdown)
		}
	}
}

// learnLesson makes a draft from the takes, to be tried and then saved.
func (c *Console) learnLesson() error {
	l, takes := c.lesson, site.Usable(c.lesson.takes)
	if takes == nil {
		return errors.New("no take can be used yet")
	}
	l.begins = time.Time{}
	return c.begin(func(book *phrasebook.Book) error {
		_, err := site.Add(book, l.words, takes)
		return err
	}, func(old, book *phrasebook.Book) error {
		model, err := recognise.Load(book)
		if err == nil {
			c.update(func() {
				l.change(l.takes)
				l.draft, c.answer = &draft{old, book, model}, nil
			})
		}
		return err
	})
}

func (c *Console) saveLesson() error {
	l := c.lesson
	if l.draft == nil {
		return errors.New("the takes have not been learnt yet")
	}
	old, book := l.draft.old, l.draft.book.Clone()
	if l.recording != nil {
		site.Find(book, l.words).Recording = l.recording
	}
	return c.run(func() error {
		err := c.shelf.Replace(old, book)
		c.update(func() {
			if err == nil {
				c.endLesson()
			} else if errors.Is(err, site.ErrChanged) { // the takes stay, to be learnt again
				l.change(l.takes)
			}
		})
		return err
	})
}
