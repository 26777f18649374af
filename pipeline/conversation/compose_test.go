package conversation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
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

// part is a word that is sure; ?word for one that is unsure, with "agree" as its second candidate; * for one
// that was not read; or ~word for one that was made with a shake of the head.
func part(text string) Part {
	p := Part{Word: sentence.Word{Outcome: sentence.Sure, Shake: strings.Contains(text, "~")}}
	e := entry(strings.TrimLeft(text, "?~"))
	switch text[0] {
	case '*':
		p.Word.Outcome = sentence.Unknown
	case '?':
		p.Word.Outcome, p.Candidates = sentence.Unsure, []*phrasebook.Entry{e, entry("agree")}
	default:
		p.Entry = e
	}
	return p
}

// play takes steps a second apart, and returns what is spoken. A step is a segment, with + between its parts;
// !entry for the touch of a choice, or ! for none of them; -n to remove a part; > to say the line; or _ for a pause.
func play(c *Composer, steps string) (spoken []string) {
	now := 100.0
	for step := range strings.FieldsSeq(steps) {
		now++
		if step != "_" {
			c.Stir(now)
		}
		var due []Line
		switch {
		case step == "_":
			now += c.Pause
			if c.Due(now) {
				due = []Line{c.Take()}
			}
		case step == ">":
			if len(c.Line()) > 0 && c.Line().Whole() {
				due = []Line{c.Take()}
			}
		case step == "!":
			c.Decline()
		case step[0] == '!':
			if slices.Contains(c.Choices(), entry(step[1:])) {
				due = c.Choose(entry(step[1:]))
			}
		case step[0] == '-':
			if place := int(step[1] - '0'); place < len(c.Line()) {
				c.Remove(place)
			}
		default:
			var words Line
			for text := range strings.SplitSeq(step, "+") {
				words = append(words, part(text))
			}
			due = c.Read(words)
		}
		for _, line := range due {
			spoken = append(spoken, line.Sentence().Text)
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
		"we ?not go !not _":            "we not go",

		// Several signs in one segment make a line, which is never spoken in part.
		"no+thanks. _":           "no thanks.",
		"?no+thanks. _ > _":      "",
		"?no+thanks. !no _":      "no thanks.",
		"we+*+go _ >":            "",
		"we+*+go -1 _":           "",
		"we+*+go -1 >":           "we go",
		"we+?not+go not _":       "we not go",
		"we+*+go not _":          "",
		"we+*+go not >":          "we not go",
		"we+?not+go ! never >":   "we never go",
		"we+*+go we+not+go _":    "we not go",
		"we+*+go we+go _":        "",
		"we+*+go will+not >":     "we will not go",
		"?we+?not+go !we !not _": "we not go",
		"name+a+l+i _":           "",
		"name+a+l+i >":           "name ali",

		// A shake of the head waits for a touch, and adds no word.
		"~thanks. _":           "",
		"~thanks. >":           "thanks.",
		"we ~agree _":          "",
		"we+~agree+go -1 _":    "",
		"?~thanks. !thanks. _": "",
	} {
		if got := strings.Join(play(&Composer{Pause: 2}, steps), "|"); got != want {
			t.Errorf("%q spoke %q, not %q", steps, got, want)
		}
	}
}

func TestASiteThatRequiresATouchHearsNothingWithoutOne(t *testing.T) {
	rng, steps := rand.New(rand.NewPCG(1, 1)), strings.Fields("we agree thanks. a 7 ?we ?thanks. * we+go we+?not a+7 ~go ! -0 _")
	for range 200 {
		var script string
		for range 200 {
			script += " " + steps[rng.IntN(len(steps))]
		}
		c := &Composer{Pause: 2, Confirm: true}
		if spoken := play(c, script); spoken != nil || len(c.Line()) > MaxWords || len(c.Spelling) > MaxLetters {
			t.Fatalf("%s spoke %q", script, spoken)
		}
	}
}

func TestSentencesAreOfferedThatAccountForAllThatWasSigned(t *testing.T) {
	book := new(phrasebook.Book)
	for _, text := range []string{"ليس عندي موعد", "عندي موعد", "أين الموعد؟"} {
		book.Entries = append(book.Entries, phrasebook.Entry{Kind: phrasebook.Sentence, Text: text})
	}
	for signed, want := range map[string]string{
		"موعد+*":      "عندي موعد|أين الموعد؟",
		"*+عندي موعد": "ليس عندي موعد",
		"موعد+اين":    "أين الموعد؟",
		"*+*":         "",
		"لا+موعد":     "",
	} {
		var line Line
		for text := range strings.SplitSeq(signed, "+") {
			line = append(line, part(text))
		}
		var got []string
		for _, e := range SentencesOf(book).Containing(line) {
			got = append(got, e.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s is offered %q", signed, got)
		}
	}
}

func TestSpelling(t *testing.T) {
	c := &Composer{Pause: 2}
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
