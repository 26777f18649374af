package console

import (
	"math"
	"slices"
	"time"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/track"
)

// view is all of the page but the phrasebook, which it fetches when the hash changes.
type view struct {
	Counter  string             `json:"counter"`
	Networks string             `json:"networks"`
	Health   health             `json:"health"`
	Zone     track.Zone         `json:"zone"`
	Answer   *sentence.Sentence `json:"answer,omitempty"`
	Lesson   *lessonView        `json:"lesson,omitempty"`
	Filming  *filmingView       `json:"filming,omitempty"`
	Busy     bool               `json:"busy"`
	Failure  string             `json:"failure,omitempty"`
	Undoable bool               `json:"undoable"`
	Redoable bool               `json:"redoable"`
	Hash     string             `json:"hash"`
}

type filmingView struct {
	Reply     string `json:"reply"`
	Signer    string `json:"signer"`
	Countdown *int   `json:"countdown,omitempty"` // zero while it is recording
	Frames    int    `json:"frames"`
}

type lessonView struct {
	site.Words
	Signer    string         `json:"signer"`
	Signers   int            `json:"signers"` // of the entry, with this lesson's
	Takes     []site.Take    `json:"takes"`
	Owed      int            `json:"owed"`
	Countdown *int           `json:"countdown,omitempty"` // zero while the take is being made
	Resting   bool           `json:"resting"`             // after the take's sign
	State     sentence.State `json:"state"`
	Recorded  bool           `json:"recorded"`
	Learnt    bool           `json:"learnt"`
	Fleet     bool           `json:"fleet"`
}

func (c *Console) view() view {
	book, err := c.shelf.Current()
	undoable, redoable := c.shelf.Versions(site.Earlier) != nil, c.shelf.Versions(site.Undone) != nil
	c.mu.Lock()
	defer c.mu.Unlock()
	c.opened = time.Now()
	v := view{
		Counter: c.settings.Counter, Networks: c.settings.Networks, Health: c.health, Zone: c.zone,
		Answer: c.answer, Busy: c.busy, Failure: c.failure, Hash: book.Hash, Undoable: undoable, Redoable: redoable,
	}
	if err != nil {
		v.Failure = err.Error()
	}
	if f := c.filming; f != nil {
		v.Filming = &filmingView{Reply: f.reply, Signer: f.signer, Frames: len(f.film)}
		if !f.begins.IsZero() {
			v.Filming.Countdown = secondsUntil(f.begins)
		}
	}
	if l := c.lesson; l != nil {
		all := phrasebook.Entry{Takes: site.Usable(l.takes)}
		if e := site.Find(l.book, l.words); e != nil {
			all.Takes = append(all.Takes, e.Takes...)
		}
		v.Lesson = &lessonView{
			Words: l.words, Signer: l.signer, Signers: len(all.Signers()), Takes: append([]site.Take{}, l.takes...), Owed: l.owed(),
			State: l.segmenter.State(), Recorded: l.recording != nil, Learnt: l.draft != nil, Fleet: c.settings.Fleet,
		}
		if v.Lesson.Resting = !l.begins.IsZero() && l.parts != nil && time.Since(l.begins) > 0; !l.begins.IsZero() {
			v.Lesson.Countdown = secondsUntil(l.begins)
		}
	}
	return v
}

func secondsUntil(t time.Time) *int { return new(max(int(math.Ceil(time.Until(t).Seconds())), 0)) }

type bookView struct {
	Replies  []phrasebook.Reply  `json:"replies"`
	Pictures []string            `json:"pictures"`
	Language string              `json:"language"`
	Entries  []entryView         `json:"entries"`
	Planned  []phrasebook.Phrase `json:"planned"`
	Signers  []string            `json:"signers"`
}

type entryView struct {
	site.Words
	ID       string `json:"id"`
	Takes    int    `json:"takes"`
	Signers  int    `json:"signers"`
	New      bool   `json:"new"`
	Ready    bool   `json:"ready"`
	Recorded bool   `json:"recorded"`
}

// newBookView has the newest entries first.
func newBookView(book *phrasebook.Book) bookView {
	v := bookView{Language: book.Language, Entries: []entryView{}, Planned: append([]phrasebook.Phrase{}, book.Planned...)}
	var all phrasebook.Entry
	for _, e := range slices.Backward(book.Entries) {
		words := site.Words{Text: e.Text, English: e.English, Speech: e.Speech, Kind: e.Kind}
		v.Entries = append(v.Entries, entryView{words, e.ID, len(e.Takes), len(e.Signers()), !e.Tuned && len(e.Trained) == 0, e.Ready, e.Recording != nil})
		all.Takes = append(all.Takes, e.Takes...)
	}
	v.Replies, v.Pictures = append([]phrasebook.Reply{}, book.Replies...), phrasebook.Pictures
	for _, r := range book.Replies {
		if r.Signer != "" {
			all.Takes = append(all.Takes, phrasebook.Take{Signer: r.Signer})
		}
	}
	v.Signers = append([]string{}, all.Signers()...)
	return v
}
