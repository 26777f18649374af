package evaluate

import (
	"slices"
	"time"

	"bayan/internal/distance"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/training/dataset"
)

// Verdict is what a counter would have said aloud for a take.
type Verdict string

// The verdicts. A line that is spoken in part is wrong.
const (
	SpokenRight Verdict = "right"
	SpokenWrong Verdict = "wrong"
	Silent      Verdict = "silent"
)

// Trial is what was made of one take.
type Trial struct {
	Path   string `json:"file"`
	Fold   string `json:"fold"`
	Signer string `json:"signer,omitempty"`
	Entry  string `json:"entry"`
	// Right is set where its entry came first or, for a sentence that is no entry, its words were all read.
	Right  bool    `json:"first"`
	Spoken Verdict `json:"spoken"`
	// Signed and Read are its entries' ids or, where it has a gloss, the signs of that.
	Signed     []string `json:"signed"`
	Read       []string `json:"read"`
	WordErrors int      `json:"word_errors"`
	// Answer is that to its longest segment.
	Answer sentence.Sentence `json:"answer"`
	Error  string            `json:"error,omitempty"` // why it could not be read

	Seconds    float64       `json:"-"` // that segment's length
	Latency    time.Duration `json:"-"` // of reading it
	Cuts       []int         `json:"-"` // its segments, under each of the settings' Variations
	FloatRight bool          `json:"-"` // Right, with the encoders in float32
}

// disown makes it a trial of a sign from outside the phrasebook, for which anything spoken is wrong.
func (t *Trial) disown() {
	t.Right, t.Signed, t.WordErrors = false, []string{}, 0
	if t.Spoken != Silent {
		t.Spoken = SpokenWrong
	}
}

// bench tries takes on one phrasebook.
type bench struct {
	book     *phrasebook.Book
	glossary glossary
	fold     string
}

func newBench(book *phrasebook.Book, glosses map[string]string, fold string) bench {
	return bench{book, newGlossary(book, glosses), fold}
}

func (b bench) try(load func(*phrasebook.Book) (*recognise.Model, error), takes []dataset.Take) ([]Trial, error) {
	model, err := load(b.book)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	trials := make([]Trial, len(takes))
	for i := range takes {
		trials[i], err = b.trial(model, &takes[i])
		if err != nil {
			return nil, err
		}
	}
	return trials, nil
}

func (b bench) trial(model *recognise.Model, take *dataset.Take) (Trial, error) {
	t := Trial{
		Path: take.Path, Fold: b.fold, Signer: take.Signer, Entry: take.Entry, Cuts: take.Cuts,
		Signed: b.glossary.signs(take.Entry, take.Entry), Read: []string{}, Answer: sentence.Blank(sentence.None, ""),
	}
	if take.Err != nil {
		t.Error = take.Err.Error()
	}
	var spoken [][]string
	for i := range take.Signs {
		sign, began := &take.Signs[i], time.Now()
		answer, err := model.Read(sign)
		if err != nil {
			return t, err
		}
		if sign == take.Sign() {
			t.Answer, t.Seconds, t.Latency = answer, sign.End-sign.Start, time.Since(began)
		}
		var read []string
		for _, word := range answer.Words {
			read = append(read, b.glossary.signs(word.Entry, take.Entry)...)
		}
		t.Read = append(t.Read, read...)
		if answer.Outcome == sentence.Sure {
			spoken = append(spoken, read)
		}
	}
	t.WordErrors = distance.Edits(t.Signed, t.Read)
	t.Right = t.Guess() == take.Entry || len(t.Signed) > 1 && t.WordErrors == 0
	t.Spoken = verdict(t.Signed, spoken)
	return t, nil
}

// verdict is right if the sentences that were spoken make up what was signed, or each is all of it.
func verdict(signed []string, spoken [][]string) Verdict {
	differs := func(said []string) bool { return !slices.Equal(said, signed) }
	switch {
	case len(spoken) == 0:
		return Silent
	case slices.ContainsFunc(spoken, differs) && differs(slices.Concat(spoken...)):
		return SpokenWrong
	}
	return SpokenRight
}
