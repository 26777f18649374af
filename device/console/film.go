package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/video"
)

// filming is an interpreter's film of one reply, from its countdown until it is saved or dropped.
type filming struct {
	reply, signer string
	begins        time.Time // zero while the camera is not recording
	reel
}

// reel collects frames at the film's steady rate.
type reel struct {
	film  phrasebook.Film
	start float64
}

// add repeats or drops a frame as need be. It reports whether there is room for more.
func (r *reel) add(frame *video.Frame, at float64) (bool, error) {
	if r.film == nil {
		r.start = at
	}
	var picture []byte
	for float64(len(r.film)) <= (at-r.start)*phrasebook.FilmRate {
		if len(r.film) == phrasebook.MaxFrames {
			return false, nil
		}
		if picture == nil {
			var err error
			picture, err = frame.Portrait()
			if err != nil {
				return false, err
			}
		}
		r.film = append(r.film, picture)
	}
	return true, nil
}

var errNoFilming = errors.New("no film is being made")

// Filming reports whether every frame of the camera is wanted, and none need be tracked.
func (c *Console) Filming() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.recording()
}

func (c *Console) recording() bool {
	return c.filming != nil && !c.filming.begins.IsZero() && time.Since(c.opened) < closed
}

// shoot takes the camera's next frame into the film, once the countdown is over. The lock is held.
func (c *Console) shoot(frame *video.Frame) {
	f := c.filming
	if time.Now().Before(f.begins) {
		return
	}
	more, err := f.add(frame, frame.Time)
	if err != nil {
		c.failure = err.Error()
	}
	if !more {
		f.begins = time.Time{}
	}
}

func (c *Console) openFilming(r request) error {
	signer := strings.TrimSpace(r.Signer)
	switch {
	case c.lesson != nil:
		return errors.New("save or cancel the lesson first")
	case !r.Consent || signer == "" || len([]rune(signer)) > 64:
		return errors.New("a film needs its interpreter's name, of at most 64 characters, and their consent")
	}
	c.filming = &filming{reply: r.Text, signer: signer}
	return nil
}

func (c *Console) actInFilming(action string) error {
	f := c.filming
	switch {
	case f == nil:
		return errNoFilming
	case action == "film-record":
		f.begins, f.reel = time.Now().Add(countdown), reel{}
	case action == "film-stop":
		f.begins = time.Time{}
	case action == "film-cancel":
		c.filming = nil
	case len(f.film) < phrasebook.FilmRate/2:
		return errors.New("nothing has been filmed yet")
	default:
		f.begins = time.Time{}
		film := f.film
		return c.begin(func(book *phrasebook.Book) error { return site.SetFilm(book, f.reply, f.signer, film) }, func(old, book *phrasebook.Book) error {
			err := c.shelf.Replace(old, book)
			if err == nil {
				c.update(func() { c.filming = nil })
			}
			return err
		})
	}
	return nil
}

// filmOf makes a film of a video file.
func filmOf(ctx context.Context, path string, mirrored bool) (phrasebook.Film, error) {
	if !video.IsVideo(path) {
		return nil, errors.New("it is not a video")
	}
	clip, err := video.Open(path, video.View{Mirrored: mirrored})
	if err != nil {
		return nil, err
	}
	defer clip.Close()
	frame := video.NewFrame()
	defer frame.Close()
	var r reel
	for ctx.Err() == nil {
		at, err := clip.Next()
		if errors.Is(err, io.EOF) {
			return r.film, nil
		}
		if err != nil {
			return nil, err
		}
		if err := clip.Read(frame); err != nil {
			return nil, err
		}
		more, err := r.add(frame, at)
		if err != nil {
			return nil, err
		}
		if !more {
			return nil, fmt.Errorf("it is over %d seconds long", phrasebook.MaxFrames/phrasebook.FilmRate)
		}
	}
	return nil, ctx.Err()
}
