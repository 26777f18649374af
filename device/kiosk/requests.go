package kiosk

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"bayan/device/link"
	"bayan/models/phrasebook"
	"bayan/pipeline/compose"
	"bayan/pipeline/sentence"
)

// recall is how soon a second call for an interpreter is spoken again.
const recall = 10 * time.Second

var errGone = errors.New("that is no longer there")

func (k *Kiosk) serve(r link.Request) {
	response, err := k.respond(r)
	k.show() // before the response, so that whoever asked sees its effect
	k.link.Respond(r, response, err)
}

func (k *Kiosk) respond(r link.Request) (response link.Response, err error) {
	switch {
	case r.Kind == link.AskCatalog:
		response.Catalog = &link.Catalog{Hash: k.book.Hash, Language: k.book.Language}
		for _, e := range k.book.Entries {
			response.Catalog.Entries = append(response.Catalog.Entries, describe(&e))
		}
		return response, nil
	case r.Kind == link.AskEntry:
		if e := k.entry(r.Entry); e != nil {
			return link.Response{Guide: e.Guide, Recording: e.Recording}, nil
		}
		return response, errGone
	case r.Visit != "" && r.Visit != k.visit.id:
		return response, errors.New("that visitor has left")
	case utf8.RuneCountInString(r.Text) > phrasebook.MaxText:
		return response, fmt.Errorf("the text is over %d characters", phrasebook.MaxText)
	}
	switch r.Kind {
	case link.AskChoose:
		k.touch()
		err = k.choose(r.Entry, r.Action)
	case link.AskEdit:
		if r.Action == "away" { // a dialog covers the screen, so the visitor could not see what was said for them
			k.visit.covered = time.Now()
			break
		}
		k.touch()
		err = k.edit(r)
	case link.AskRetract:
		k.touch()
		k.visit.failures++
		k.say(link.Sentence{Sentence: sentence.Retraction, Notice: true, Retracts: r.ID})
	case link.AskReply:
		if k.visit.until.IsZero() { // so that it is not left on the screen for whoever comes
			k.visit.until = time.Now().Add(typing)
		}
		return k.reply(strings.TrimSpace(r.Text))
	case link.AskInterpreter:
		k.call(r.On)
	case link.AskPause:
		k.pause(r.On)
	case link.AskNext:
		k.recogniser.Forget()
		k.next()
	}
	return response, err
}

// choose takes one of the choices as if it had been sure. A sentence that was offered takes the place of the
// line. An entry from the gallery is spoken at once, unless it is a letter.
func (k *Kiosk) choose(id, from string) error {
	v, e := &k.visit, k.entry(id)
	switch {
	case id == "":
		v.Decline()
		return nil
	case e == nil:
		return errGone
	case from == "gallery" && e.Spells():
		v.DropMiss()
		v.Spell(e)
		k.publish(sentence.Of(e), nil)
	case from == "gallery":
		v.DropMiss()
		k.say(link.Sentence{Sentence: sentence.Of(e)})
	case from == "offer" && slices.Contains(k.offers(), e):
		v.Take()
		k.say(link.Sentence{Sentence: sentence.Of(e)})
	case from != "offer" && slices.Contains(v.Choices(), e):
		k.publish(sentence.Of(e), v.Choose(e))
	default:
		return errGone
	}
	v.failures, k.again = 0, time.Time{}
	return nil
}

// offers returns the phrasebook's sentences that the line may be. One word that is about to be spoken needs none.
func (k *Kiosk) offers() []*phrasebook.Entry {
	if len(k.visit.Line()) < 2 && !k.visit.Waits() {
		return nil
	}
	return k.book.sentences.Containing(k.visit.Line())
}

func (k *Kiosk) edit(r link.Request) error {
	v, spelling := &k.visit, r.Line == "spelling"
	line := v.Line().Entries()
	if spelling {
		line = v.Spelling
	}
	switch text := strings.TrimSpace(r.Text); {
	case r.Action == "stay": // the visitor is busy at the screen
	case r.Action == "type" && text != "":
		v.failures = 0
		v.DropMiss()
		k.say(link.Sentence{Sentence: compose.Typed(text)})
	case len(line) == 0 || r.Index < 0 || r.Index >= len(line), r.Action == "remove" && r.Text != "" && texts(line)[r.Index] != r.Text:
		return errGone
	case r.Action == "remove" && spelling:
		v.Spelling = slices.Delete(line, r.Index, r.Index+1)
	case r.Action == "remove":
		v.Remove(r.Index)
	case r.Action == "space" && spelling:
		v.Spell(compose.Space)
	case r.Action == "clear" && spelling:
		v.Spelling = nil
	case r.Action == "clear":
		v.Take()
	case r.Action == "say" && spelling && (slices.Contains(line, nil) || compose.Spelled(line) == ""):
		return errors.New("a letter is missing")
	case r.Action == "say" && spelling:
		k.say(link.Sentence{Sentence: compose.Typed(compose.Spelled(line))})
		v.Spelling = nil
	case r.Action == "say" && !v.Line().Whole():
		return errors.New("a word is missing")
	case r.Action == "say": // as the visitor saw it
		k.sayWords(r.Text != "")
	default:
		return errors.New("the action must be remove, space, clear, say, type, stay or away")
	}
	return nil
}

// reply finds the guide that signs staff's text. It must be the whole text: some of its words,
// without a "not" that the phrasebook lacks, would say the opposite.
func (k *Kiosk) reply(text string) (link.Response, error) {
	if text == "" {
		return link.Response{}, errors.New("the reply is empty")
	}
	for _, e := range k.book.Entries {
		if len(e.Guide) > 0 && !e.Spells() && bare(text) != "" && (bare(e.Text) == bare(text) || bare(e.English) == bare(text)) {
			return link.Response{Text: text, Entry: e.ID}, nil
		}
	}
	return link.Response{Text: text}, nil
}

// bare is a text without its vowels, case, spacing and full stop.
func bare(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || strings.ContainsRune(".!ـ", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)), " ")
}

// call asks for an interpreter, or takes the call back.
func (k *Kiosk) call(on bool) {
	if !on {
		k.visit.called = time.Time{}
	} else if time.Since(k.visit.called) > recall {
		k.visit.called = time.Now()
		k.touch()
		k.say(link.Sentence{Sentence: sentence.Interpreter, Notice: true})
	}
}

// pause stops or starts the watching. What was signed and not yet spoken is dropped.
func (k *Kiosk) pause(on bool) {
	if on != k.paused { // the visitor is out of view from now, or until now
		k.visit.touched, k.visit.until = time.Now(), time.Now().Add(typing)
	}
	if k.paused = on; on {
		k.recogniser.Forget()
		k.visit.drop()
	}
}
