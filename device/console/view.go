package console

import (
	"fmt"
	"math"
	"time"

	"bayan/internal/web"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
)

// view is all of the page but the phrasebook, which it fetches when the edition changes.
type view struct {
	Counter string             `json:"counter"`
	Health  health             `json:"health"`
	Setup   setupView          `json:"setup"`
	Answer  *sentence.Sentence `json:"answer,omitempty"`
	Run     *runView           `json:"run,omitempty"`
	Filming *filmingView       `json:"filming,omitempty"`
	Damage  *web.Texts         `json:"damage,omitempty"` // of the phrasebook's file
	Edition string             `json:"edition"`
}

type setupView struct {
	Done     bool       `json:"done"`
	Zone     track.Zone `json:"zone"`
	Mirrored bool       `json:"mirrored"`
	Hand     string     `json:"hand,omitempty"`
	Password bool       `json:"password"` // There is one.
}

type filmingView struct {
	Reply     string `json:"reply"`
	Signer    string `json:"signer"`
	Countdown *int   `json:"countdown,omitempty"` // It is zero while the camera is recording.
	Frames    int    `json:"frames"`
}

type runView struct {
	Signer    string     `json:"signer"`
	Phase     phase      `json:"phase"`
	Countdown int        `json:"countdown,omitempty"`
	Signing   bool       `json:"signing,omitempty"`
	Resting   bool       `json:"resting,omitempty"` // after the take's sign
	Outcome   string     `json:"outcome,omitempty"`
	Failure   *web.Texts `json:"failure,omitempty"`

	Place int         `json:"place"`
	Total int         `json:"total"`
	Words *site.Words `json:"words,omitempty"`
	Next  string      `json:"next,omitempty"`
	Takes int         `json:"takes"` // of this entry, by this signer
	// Example is the id of the entry whose first take, or else whose guide, is to be copied.
	Example string `json:"example,omitempty"`

	Saved int      `json:"saved"`           // takes, in the whole run
	Short []string `json:"short,omitempty"` // the texts that it has passed with too few
}

func (c *Console) view() view {
	book, damage := c.shelf.Current()
	noted := c.shelf.Log().At(0) // The history is written a moment after the phrasebook, and the page shows both.
	hasPassword := c.settings.Login.Password != "" || c.settings.Login.Chosen.IsSet()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pageSeen = time.Now()
	v := view{
		Counter: c.settings.Counter, Health: c.health, Answer: c.answer, Damage: web.TextsOf(damage),
		Edition: fmt.Sprint(book.Hash, " ", noted != nil && noted.Hash == book.Hash, " ", c.edits),
		Setup:   setupView{c.setup.saved.Done, c.setup.zone, c.mirrored(), c.setup.hand.state(), hasPassword},
	}
	if f := c.filming; f != nil {
		v.Filming = &filmingView{Reply: f.reply, Signer: f.signer, Frames: len(f.film)}
		if f.recording() {
			v.Filming.Countdown = new(secondsUntil(f.begins))
		}
	}
	if c.run != nil {
		v.Run = c.run.view(book)
	}
	return v
}

func (r *run) view(book *phrasebook.Book) *runView {
	v := &runView{
		Signer: r.signer, Phase: r.phase, Outcome: r.outcome, Failure: web.TextsOf(r.failure), Place: r.place, Total: len(r.items),
		Signing: r.segmenter.State() == sentence.Signing, Resting: r.parts != nil,
	}
	for place, passed := range r.items {
		v.Saved += len(passed.made)
		if r.phase == finished && place < r.place && passed.count() < takesEach {
			v.Short = append(v.Short, passed.Text)
		}
	}
	if r.phase == finished {
		return v
	}
	current := r.items[r.place]
	v.Words, v.Takes = &current.Words, current.count()
	if e := site.Find(book, current.Words); e != nil {
		v.Example = e.ID
	}
	if r.place+1 < len(r.items) {
		v.Next = r.items[r.place+1].Text
	}
	if r.phase == counting {
		v.Countdown = max(secondsUntil(r.since.Add(countdown)), 1)
	}
	return v
}

func secondsUntil(t time.Time) int { return max(int(math.Ceil(time.Until(t).Seconds())), 0) }
