package console

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"bayan/internal/problem"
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

var errNoFilming = problem.New("no film is being made")

// recording reports whether there is a film, and it has the camera.
func (f *filming) recording() bool { return f != nil && !f.begins.IsZero() }

func (f *filming) stop() { f.begins = time.Time{} }

// shoot takes the camera's next frame into the film, once the countdown is over.
func (f *filming) shoot(frame *video.Frame) {
	if time.Now().Before(f.begins) {
		return
	}
	more, err := f.add(frame, frame.Time)
	if err != nil {
		slog.Error("filming has stopped", "cause", err)
	}
	if !more {
		f.stop()
	}
}

func (c *Console) openFilming(r struct {
	Text, Signer string
	Consent      bool
}) (any, error) {
	book, _ := c.shelf.Current()
	signer, err := site.Name(book, r.Signer)
	if err != nil {
		return nil, err
	}
	return nil, c.try(func() error {
		if !r.Consent {
			return problem.New("a film needs its interpreter's consent")
		}
		if c.filming != nil {
			return problem.New("another film is open: save or cancel that first")
		}
		c.filming = &filming{reply: r.Text, signer: signer}
		return nil
	})
}

// withFilming changes the film that is open.
func (c *Console) withFilming(change func(*filming) error) error {
	return c.try(func() error {
		if c.filming == nil {
			return errNoFilming
		}
		return change(c.filming)
	})
}

func (c *Console) recordFilm(nothing) (any, error) {
	return nil, c.withFilming(func(f *filming) error {
		if c.hasCamera() {
			return errCameraBusy
		}
		f.begins, f.reel = time.Now().Add(countdown), reel{}
		return nil
	})
}

func (c *Console) stopFilm(nothing) (any, error) {
	return nil, c.withFilming(func(f *filming) error {
		f.stop()
		return nil
	})
}

func (c *Console) cancelFilm(nothing) (any, error) {
	c.update(func() { c.filming = nil })
	return nil, nil
}

// saveFilm leaves the film open if it cannot be saved.
func (c *Console) saveFilm(nothing) (any, error) {
	var made filming
	err := c.withFilming(func(f *filming) error {
		f.stop()
		made = *f
		if len(f.film) < phrasebook.FilmRate/2 {
			return problem.New("nothing has been filmed yet")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	done, err := c.change("film", made.reply, func(book *phrasebook.Book) error {
		return site.SetFilm(book, made.reply, made.signer, made.film)
	})
	if err == nil {
		c.update(func() { c.filming = nil })
	}
	return done, err
}

// film returns that of the reply which a request names, or else the one that is being made.
func (c *Console) film(r *http.Request) (any, error) {
	book, _ := c.shelf.Current()
	if saved := site.FindReply(book, r.URL.Query().Get("reply")); saved != nil {
		return saved.Film, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.filming == nil {
		return nil, errNoFilming
	}
	return c.filming.film, nil
}

func (c *Console) importFilm(file givenFile) (any, error) {
	film, err := filmOf(file.Context(), file.path, file.query("mirrored") == "true")
	if err != nil {
		return nil, problem.Summarise(err, "the video is damaged, or of a kind that cannot be read")
	}
	return nil, c.withFilming(func(f *filming) error {
		f.stop()
		f.film = film
		return nil
	})
}

// filmOf makes a film of a video file.
func filmOf(ctx context.Context, path string, mirrored bool) (phrasebook.Film, error) {
	if !video.IsVideo(path) {
		return nil, problem.New("it is not a video")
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
			return nil, problem.New("it is over %d seconds long", phrasebook.MaxFrames/phrasebook.FilmRate)
		}
	}
	return nil, ctx.Err()
}
