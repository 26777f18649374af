package console

import (
	"math"
	"net/http"
	"slices"

	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
	"bayan/pipeline/training/learn"
)

// bookView is what the page lists of the phrasebook, its history and the visitors' gifts.
type bookView struct {
	Hash     string              `json:"hash"`
	Language string              `json:"language"`
	Entries  []entryView         `json:"entries"` // the newest first
	Planned  []phrasebook.Phrase `json:"planned"`
	Replies  []phrasebook.Reply  `json:"replies"`
	Pictures []string            `json:"pictures"`
	// Signers are all whose names are kept, even if only in an earlier version.
	Signers []string        `json:"signers"`
	Gifts   []site.Gift     `json:"gifts"`
	Undo    *history.Change `json:"undo,omitempty"`
	Redo    *history.Change `json:"redo,omitempty"`
	Fleet   bool            `json:"fleet"`
}

type entryView struct {
	site.Words
	ID       string         `json:"id"`
	Takes    map[string]int `json:"takes"` // by signer
	Held     int            `json:"held"`
	Trained  bool           `json:"trained"`
	Ready    bool           `json:"ready"`
	Recorded bool           `json:"recorded"`
}

func (c *Console) describeBook(*http.Request) (any, error) {
	book, _ := c.shelf.Current() // It is the last good one, and the view shows any damage.
	v := bookView{
		Hash: book.Hash, Language: book.Language, Entries: []entryView{}, Gifts: []site.Gift{},
		Planned: append([]phrasebook.Phrase{}, book.Planned...), Replies: append([]phrasebook.Reply{}, book.Replies...),
		Pictures: phrasebook.Pictures, Signers: append([]string{}, c.shelf.Signers()...), Fleet: c.settings.Fleet,
	}
	spellings := map[string]string{}
	for _, name := range v.Signers {
		spellings[arabic.Fold(name)] = name
	}
	for _, e := range slices.Backward(book.Entries) {
		takes := map[string]int{}
		for _, take := range e.Takes {
			takes[spellings[arabic.Fold(take.Signer)]]++
		}
		trained := e.Tuned || len(e.Trained) > 0
		v.Entries = append(v.Entries, entryView{site.WordsOf(&e), e.ID, takes, len(e.Held), trained, e.Ready, e.Recording != nil})
	}
	for _, gift := range c.gifts.List() {
		v.Gifts = append(v.Gifts, site.Gift{ID: gift.ID, Words: gift.Words})
	}
	log := c.shelf.Log()
	if log.At(-1) != nil {
		v.Undo = &log.At(0).Change
	}
	if log.At(1) != nil {
		v.Redo = &log.At(1).Change
	}
	return v, nil
}

// search returns the texts of the entries and planned sentences that a search finds.
func (c *Console) search(r *http.Request) (any, error) {
	book, _ := c.shelf.Current()
	sought, found := r.URL.Query().Get("for"), []string{}
	phrases := slices.Clone(book.Planned)
	for _, e := range book.Entries {
		phrases = append(phrases, phrasebook.Phrase{Text: e.Text, English: e.English})
	}
	for _, p := range phrases {
		if arabic.Matches(sought, p.Text, p.English) {
			found = append(found, p.Text)
		}
	}
	return found, nil
}

func (c *Console) alike(*http.Request) (any, error) {
	book, _ := c.shelf.Current()
	return append([]learn.Pair{}, learn.Alike(book, learn.Confusable)...), nil
}

type takeView struct {
	ID      string `json:"id"`
	Signer  string `json:"signer"`
	Held    bool   `json:"held,omitempty"`
	Variant bool   `json:"variant,omitempty"`
}

func (c *Console) listTakes(r *http.Request) (any, error) {
	e, err := c.entry(r.URL.Query().Get("entry"))
	if err != nil {
		return nil, err
	}
	takes, usual := []takeView{}, e.Variants()[0].Takes
	for i, take := range e.AllTakes() {
		held := i >= len(e.Takes)
		variant := !held && (len(usual) == 0 || take.Variant != usual[0].Variant)
		takes = append(takes, takeView{take.Landmarks.ID, take.Signer, held, variant})
	}
	return takes, nil
}

// motion returns a take or a gift, or else an entry's first take or its guide, as the page draws it: the x and
// the y of each point of each posture, in hundredths of a shoulder width.
func (c *Console) motion(r *http.Request) (any, error) {
	m, err := c.findMotion(r.URL.Query().Get("entry"), r.URL.Query().Get("take"))
	postures := make([][]int, len(m))
	for i, p := range m {
		for _, point := range slices.Concat([]body.Point{p.Nose}, p.Shoulders[:], p.Elbows[:], p.Hands[0][:], p.Hands[1][:]) {
			postures[i] = append(postures[i], int(math.Round(100*float64(point.X))), int(math.Round(100*float64(point.Y))))
		}
	}
	return postures, err
}

func (c *Console) findMotion(entry, id string) (body.Motion, error) {
	if entry == "" {
		gift, err := c.gifts.Find(id)
		if err != nil {
			return nil, err
		}
		return body.ParseCompact(gift.Motion)
	}
	e, err := c.entry(entry)
	if err != nil {
		return nil, err
	}
	if id == "" && e.Guide != nil && len(e.Trained) > 0 {
		return e.Guide, nil
	}
	for _, take := range e.AllTakes() {
		if id == "" || take.Landmarks.ID == id {
			return take.Landmarks.Motion()
		}
	}
	return nil, site.ErrNoTake
}

func (c *Console) recording(w http.ResponseWriter, r *http.Request) error {
	e, err := c.entry(r.URL.Query().Get("entry"))
	if err != nil {
		return err
	}
	if e.Recording == nil {
		return problem.New("the entry has no recording")
	}
	w.Header().Set("Content-Type", "audio/wav")
	_, _ = w.Write(e.Recording) // The page may have gone.
	return nil
}
