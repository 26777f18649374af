package compose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"bayan/models/phrasebook"
)

var entries = map[string]*phrasebook.Entry{}

// entry is a sentence if it ends in a stop, and a letter or a digit if it is one character.
func entry(text string) *phrasebook.Entry {
	if entries[text] == nil {
		kind := phrasebook.Word
		switch {
		case strings.HasSuffix(text, "."):
			kind = phrasebook.Sentence
		case len(text) == 1 && text < "A":
			kind = phrasebook.Digit
		case len(text) == 1:
			kind = phrasebook.Letter
		}
		entries[text] = &phrasebook.Entry{ID: text, Kind: kind, Text: text}
	}
	return entries[text]
}

// play takes steps a second apart, and returns what is spoken. A step is an entry that is signed;
// ?entry for a sign that was unsure, and !entry for its touch; or _ for a pause.
func play(c *Composer, steps string) (spoken []string) {
	now := 100.0
	for step := range strings.FieldsSeq(steps) {
		if now++; step == "_" {
			if now += c.Pause; c.Due(now) {
				spoken = append(spoken, c.TakeWords().Text)
			}
			continue
		}
		c.Stir(now)
		e, touched := entry(strings.TrimLeft(step, "?!")), step[0] == '!'
		if step[0] == '?' {
			c.Miss([]*phrasebook.Entry{e, entry("agree")}, true)
			continue
		}
		if c.Precedes(e, touched) {
			spoken = append(spoken, c.TakeWords().Text)
		}
		if !c.Add(e, touched) {
			spoken = append(spoken, e.Text)
		}
	}
	return spoken
}

func TestWhatIsSpoken(t *testing.T) {
	for steps, want := range map[string]string{
		"thanks.":                      "thanks.",
		"we agree":                     "",
		"we agree _ go _":              "we agree|go",
		"we agree thanks.":             "we agree|thanks.",
		"a l i 7 _ _ _":                "",
		"pay 5 0 riyal _":              "",
		"we ?not !agree _":             "we agree",
		"name a l i _":                 "name",
		"we ?not agree _ _":            "", // which would be the opposite
		"?not agree _":                 "",
		"we agree ?not _":              "",
		"we ?not agree thanks.":        "thanks.",
		"we ?not not agree _":          "we not agree",
		"we ?not ?not _ !not agree _":  "we not agree",
		"we ?not ?agree !agree _":      "",
		"?not ?agree !agree _":         "",
		"?scratch _ agree _":           "agree",
		"?scratch thanks. agree _":     "thanks.|agree",
		"we ?not _ _ _ _ _ _ _ _ go _": "go",
	} {
		if got := strings.Join(play(&Composer{Settings: Settings{Pause: 2}}, steps), "|"); got != want {
			t.Errorf("%q spoke %q, not %q", steps, got, want)
		}
	}
}

func TestASiteThatRequiresATouchHearsNothingWithoutOne(t *testing.T) {
	rng, steps := rand.New(rand.NewPCG(1, 1)), strings.Fields("we agree thanks. a 7 ?we ?thanks. _")
	for range 200 {
		var script string
		for range 200 {
			script += " " + steps[rng.IntN(len(steps))]
		}
		c := &Composer{Settings: Settings{Pause: 2, Confirm: true}}
		if spoken := play(c, script); spoken != nil || len(c.Words) > MaxWords || len(c.Spelling) > MaxLetters {
			t.Fatalf("%s spoke %q", script, spoken)
		}
	}
}

func TestSpelling(t *testing.T) {
	c := &Composer{Settings: Settings{Pause: 2}}
	c.Spell(entry("a"), nil, entry("l"))
	if play(c, "l 0 0 ?5 5 ?7 1") != nil || Spelled(c.Spelling) != "a"+Gap+"ll 005"+Gap+"1" {
		t.Error(Spelled(c.Spelling))
	}
	for text, want := range map[string]string{"all 005": "all 0 0 5", "1500": "1500", "0.05": "0.05", "١٠٢٣٤٥٦": "١ ٠ ٢ ٣ ٤ ٥ ٦", "1.2345678": "1.2345678"} {
		if got := Typed(text).Speech; got != want {
			t.Errorf("%s is spoken as %s", text, got)
		}
	}
}
