package console

import (
	"embed"
	"fmt"
	"net/http"
	"time"

	"bayan/internal/web"
	"bayan/models/phrasebook"
)

//go:embed page
var page embed.FS

// Handler serves the page, and what it reads and posts. Its caller puts the login before it.
func (c *Console) Handler() http.Handler {
	mux := web.Pages(page)
	for pattern, serve := range c.routes() {
		mux.Handle(pattern, serve)
	}
	return mux
}

func (c *Console) routes() map[string]web.Handler {
	return map[string]web.Handler{
		"GET /events":      c.events,
		"GET /video":       c.video,
		"GET /book":        web.JSON(c.describeBook),
		"GET /search":      web.JSON(c.search),
		"GET /alike":       web.JSON(c.alike),
		"GET /takes":       web.JSON(c.listTakes),
		"GET /motion":      web.JSON(c.motion),
		"GET /recording":   c.recording,
		"GET /film":        web.JSON(c.film),
		"GET /export":      c.export,
		"GET /figures":     web.JSON(func(r *http.Request) (any, error) { return c.figures(r) }),
		"GET /figures.csv": c.figuresCSV,

		"POST /do/zone":         action(c.setZone),
		"POST /do/try-hand":     action(c.tryHand),
		"POST /do/try-speaker":  action(c.trySpeaker),
		"POST /do/password":     c.settings.Login.Choose,
		"POST /do/finish-setup": action(c.finishSetup),

		"POST /do/run":        action(c.startRun),
		"POST /do/run-skip":   action(c.steer(func(r *run) { r.goTo(r.place + 1) })),
		"POST /do/run-pause":  action(c.steer(func(r *run) { r.enter(paused) })),
		"POST /do/run-resume": action(c.steer(func(r *run) { r.goTo(r.place) })),
		"POST /do/run-redo":   action(c.redo),
		"POST /do/run-stop":   action(c.stopRun),

		"POST /do/suggest":     action(c.suggest),
		"POST /do/unplan":      action(c.unplan),
		"POST /do/edit":        action(c.edit),
		"POST /do/delete":      action(c.deleteEntry),
		"POST /do/remove-take": action(c.removeTake),
		"POST /do/keep-take":   action(c.keepTake),
		"POST /do/accept-gift": action(c.acceptGift),
		"POST /do/reject-gift": action(c.rejectGift),
		"POST /do/empty":       action(c.startEmpty),
		"POST /do/starter":     action(c.addStarter),
		"POST /do/undo":        action(c.travel(c.shelf.Undo)),
		"POST /do/redo":        action(c.travel(c.shelf.Redo)),
		"POST /do/forget":      action(c.forget),
		"POST /do/purge":       action(c.purge),

		"POST /do/reply":           action(c.setReply),
		"POST /do/suggest-replies": action(c.suggestReplies),
		"POST /do/delete-reply":    action(c.deleteReply),
		"POST /do/delete-film":     action(c.deleteFilm),
		"POST /do/film":            action(c.openFilming),
		"POST /do/film-record":     action(c.recordFilm),
		"POST /do/film-stop":       action(c.stopFilm),
		"POST /do/film-cancel":     action(c.cancelFilm),
		"POST /do/film-save":       action(c.saveFilm),

		"POST /file/list":       c.withFile(c.importList),
		"POST /file/phrasebook": c.withFile(c.importBook),
		"POST /file/take":       c.withFile(c.addTake),
		"POST /file/try":        c.withFile(c.tryFile),
		"POST /file/film":       c.withFile(c.importFilm),
	}
}

// nothing is the request of an action that needs no fields.
type nothing = struct{}

// action returns a handler that reads a request's JSON for a function.
func action[Request any](do func(Request) (any, error)) web.Handler {
	return web.JSON(func(r *http.Request) (any, error) {
		var request Request
		if err := web.Decode(r, 2*phrasebook.MaxRecording, &request); err != nil {
			return nil, err
		}
		return do(request)
	})
}

func (c *Console) events(w http.ResponseWriter, r *http.Request) error {
	c.changes.Stream(w, r, func() any { return c.view() })
	return nil
}

func (c *Console) export(w http.ResponseWriter, _ *http.Request) error {
	book, err := c.shelf.Current()
	if err != nil {
		return err
	}
	web.Attach(w, "application/zip", "phrasebook.bayan")
	return book.Encode(w)
}

// video sends the newest frame each time that there is one, as MJPEG.
func (c *Console) video(w http.ResponseWriter, r *http.Request) error {
	c.update(func() { c.watchers++ })
	defer c.update(func() { c.watchers, c.picture = c.watchers-1, nil })
	w.Header().Set("Content-Type", "multipart/x-mixed-replace; boundary=frame")
	fmt.Fprint(w, "--frame\r\n")
	control := http.NewResponseController(w)
	for control.Flush() == nil {
		select {
		case <-r.Context().Done():
			return nil
		case <-c.frames.Wait():
		}
		c.mu.Lock()
		picture := c.picture
		c.mu.Unlock()
		_ = control.SetWriteDeadline(time.Now().Add(5 * time.Second)) // A failure shows in the flush.
		fmt.Fprintf(w, "Content-Type: image/jpeg\r\n\r\n%s\r\n--frame\r\n", picture)
	}
	return nil
}
