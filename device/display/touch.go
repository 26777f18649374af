package display

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/compose"
	"bayan/pipeline/sentence"
)

const maxBody = 16 << 10

// touch passes a touch on to the recogniser.
func (c *counter) touch(w http.ResponseWriter, r *http.Request) error {
	request := link.Request{Kind: link.Kind(r.PathValue("kind"))}
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&request) != nil || utf8.RuneCountInString(request.Text) > phrasebook.MaxText {
		return errors.New("a touch must be JSON, with a text of at most 500 characters")
	}
	if request.Kind == "repeat" {
		return c.repeat(request.ID)
	} else if !slices.Contains(link.Kinds, request.Kind) {
		return errors.New("there is no such touch")
	}
	if request.Kind == link.AskNext { // at once, and not after the broker
		c.link.Hush()
		c.update(c.clear)
	}
	if c.view().State.State == offline {
		return c.standIn(request)
	}
	_, err := c.link.Ask(r.Context(), request)
	return err
}

// standIn does what needs no recogniser, so that a visitor is not left with nothing while it is offline.
func (c *counter) standIn(r link.Request) error {
	entries, text := c.book.catalog().Entries, strings.TrimSpace(r.Text)
	switch i := slices.IndexFunc(entries, func(e link.Entry) bool { return e.ID == r.Entry }); {
	case r.Kind == link.AskNext, r.Action == "stay", r.Action == "away":
	case r.Kind == link.AskReply && text != "":
		c.ShowReply(link.Response{Text: text})
	case r.Action == "type" && text != "":
		c.link.Say(link.Sentence{Sentence: compose.Typed(text)})
	case r.Action == "gallery" && i >= 0:
		e := entries[i]
		c.link.Say(link.Sentence{Sentence: sentence.Of(&phrasebook.Entry{ID: e.ID, Text: e.Text, English: e.English, Speech: e.Speech})})
	case r.Kind == link.AskRetract:
		c.link.Say(link.Sentence{Sentence: sentence.Retraction, Notice: true, Retracts: r.ID})
	case r.Kind == link.AskInterpreter && r.On:
		c.link.Say(link.Sentence{Sentence: sentence.Interpreter, Notice: true})
	default:
		return link.ErrSilent
	}
	return nil
}

func (c *counter) repeat(id string) error {
	c.mu.Lock()
	t := *c.find(id)
	c.mu.Unlock()
	if t.sentence.ID == "" || t.Retracted {
		return errors.New("that cannot be repeated")
	}
	return c.link.Repeat(t.sentence)
}
