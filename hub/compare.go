package hub

import (
	"fmt"
	"net/http"

	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/evaluate"
)

// Comparison sets a phrasebook against a group's, on the takes of signers whom no hub trains on.
type Comparison struct {
	Signers   int      `json:"signers"`
	Takes     int      `json:"takes"`
	Current   Score    `json:"current"`
	Candidate Score    `json:"candidate"`
	Dropped   []string `json:"dropped"` // the texts that only the group's has
}

// Score is in fractions of all those takes, whether or not the phrasebook has their entries.
type Score struct {
	First       float64 `json:"first"`
	SpokenRight float64 `json:"spoken_right"`
	SpokenWrong float64 `json:"spoken_wrong"`
}

func score(book *phrasebook.Book, held *dataset.Set) (Score, error) {
	r, err := evaluate.Test(book, held, new(dataset.Set))
	if err != nil {
		return Score{}, err
	}
	all := float64(max(len(held.Takes), 1))
	known, unknown := float64(r.Takes)/all, float64(r.UnknownTakes)/all
	return Score{r.Accuracy * known, r.SpokenRight * known, r.SpokenWrong*known + r.UnknownSpoken*unknown}, nil
}

// doubts are the reasons to think again before a rollout.
func (c Comparison) doubts() (doubts []string) {
	const rounding = 1e-9
	if now, then := c.Current.SpokenWrong, c.Candidate.SpokenWrong; then > now+rounding {
		doubts = append(doubts, fmt.Sprintf("it speaks %.1f%% of held-out takes wrong, against %.1f%%", 100*then, 100*now))
	}
	if now, then := c.Current.SpokenRight, c.Candidate.SpokenRight; then < now-rounding {
		doubts = append(doubts, fmt.Sprintf("it speaks %.1f%% of held-out takes right, against %.1f%%", 100*then, 100*now))
	}
	if len(c.Dropped) > 0 {
		doubts = append(doubts, fmt.Sprintf("it lacks %d of the group's entries", len(c.Dropped)))
	}
	return doubts
}

func (h *Hub) compare(r *http.Request, hash string) (c Comparison, candidate *phrasebook.Book, err error) {
	book, err := h.bookOf(r)
	if err != nil {
		return c, nil, err
	}
	if candidate, err = h.version(r.Context(), hash); err != nil {
		return c, nil, err
	}
	takes, err := h.Store.Takes(r.Context(), true)
	if err != nil {
		return c, nil, err
	}
	held := setOf(takes, book)
	c = Comparison{Signers: len(held.Signers()), Takes: len(held.Takes), Dropped: []string{}}
	for _, e := range book.Entries {
		if site.Find(candidate, site.WordsOf(&e)) == nil {
			c.Dropped = append(c.Dropped, e.Text)
		}
	}
	if c.Current, err = score(book, held); err == nil {
		c.Candidate, err = score(candidate, setOf(takes, candidate))
	}
	return c, candidate, err
}

func (h *Hub) comparison(r *http.Request) (any, error) {
	c, _, err := h.compare(r, r.PathValue("hash"))
	return c, err
}
