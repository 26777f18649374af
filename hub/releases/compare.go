package releases

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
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
	Added     []string `json:"added"`   // and those that only the other has
}

// Score is in fractions of all those takes, whether or not the phrasebook has their entries.
type Score struct {
	First       float64 `json:"first"`
	SpokenRight float64 `json:"spoken_right"`
	SpokenWrong float64 `json:"spoken_wrong"`
}

// Compare sets a version against a group's.
func (r *Releases) Compare(ctx context.Context, group, hash string) (Comparison, error) {
	candidate, err := open(ctx, r.db, hash)
	if err != nil {
		return Comparison{}, err
	}
	return r.compare(ctx, group, candidate)
}

func (r *Releases) compare(ctx context.Context, group string, candidate *phrasebook.Book) (c Comparison, err error) {
	book, err := r.Current(ctx, group)
	if err != nil {
		return c, err
	}
	takes, err := r.db.Takes(ctx, true)
	if err != nil {
		return c, err
	}
	held := setOf(takes, book)
	c = Comparison{Signers: len(held.Signers()), Takes: len(held.Takes), Dropped: lacking(candidate, book), Added: lacking(book, candidate)}
	c.Current, err = score(book, held)
	if err != nil {
		return c, err
	}
	c.Candidate, err = score(candidate, setOf(takes, candidate))
	return c, err
}

// lacking returns the texts of another book's entries that a book does not have.
func lacking(book, other *phrasebook.Book) []string {
	texts := []string{}
	for _, e := range other.Entries {
		if site.Find(book, site.WordsOf(&e)) == nil {
			texts = append(texts, e.Text)
		}
	}
	return texts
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
func (c Comparison) doubts() (doubts []error) {
	const rounding = 1e-9
	if now, then := c.Current.SpokenWrong, c.Candidate.SpokenWrong; then > now+rounding {
		doubts = append(doubts, fmt.Errorf("it speaks %.1f%% of held-out takes wrong, against %.1f%%", 100*then, 100*now))
	}
	if now, then := c.Current.SpokenRight, c.Candidate.SpokenRight; then < now-rounding {
		doubts = append(doubts, fmt.Errorf("it speaks %.1f%% of held-out takes right, against %.1f%%", 100*then, 100*now))
	}
	if len(c.Dropped) > 0 {
		doubts = append(doubts, fmt.Errorf("it lacks %d of the group's entries", len(c.Dropped)))
	}
	return doubts
}

// setOf returns takes as a data set, under a book's entries where it has their texts.
func setOf(takes []link.Take, book *phrasebook.Book) *dataset.Set {
	set, known := new(dataset.Set), book.Clone()
	for _, lesson := range lessonsOf(takes) {
		e, err := site.Add(known, lesson.Words, nil)
		if err != nil {
			continue
		}
		for _, take := range lesson.Takes {
			motion, _ := take.Landmarks.Motion() // It is in memory.
			signs := []feature.Sign{feature.SignOf(motion, take.Shake)}
			set.Takes = append(set.Takes, dataset.Take{Path: take.Landmarks.ID, Signer: take.Signer, Entry: e.ID, Signs: signs})
		}
	}
	for _, e := range known.Entries {
		set.Entries = append(set.Entries, phrasebook.Entry{ID: e.ID, Kind: e.Kind, Text: e.Text})
	}
	slices.SortFunc(set.Entries, func(a, b phrasebook.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return set
}
