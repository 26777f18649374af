package display

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bayan/device/link"
	"bayan/device/speaker"
	"bayan/internal/rig"
	"bayan/internal/web"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
	"bayan/pipeline/site/list"
)

var recording = speaker.Wave(22050, make([]byte, 100))

// filmed is the reply that has an interpreter's film.
const filmed = "انتظر من فضلك"

// siteBook has the starter's entries, some sentences of its own, and one list of suggested replies.
func siteBook(place string) *phrasebook.Book {
	book := rig.Must(phrasebook.Starter()).Clone()
	book.Hash, book.Language = "h", markup
	for _, text := range []string{markup, "نعم", "أريد تجديد الهوية", "فقدت حقيبتي", "عندي سؤال"} {
		book.Entries = append(book.Entries, phrasebook.Entry{ID: "&" + text, Kind: phrasebook.Sentence, Text: text})
	}
	book.Entries[book.Index("&نعم")].Recording = recording
	rig.Must(site.AddReplies(book, rig.Must(list.SuggestedReplies(place))))
	rig.Check(site.SetReply(book, phrasebook.Reply{Text: filmed, Picture: "clock"}))
	var film phrasebook.Film
	for frame := range phrasebook.FilmRate {
		var file bytes.Buffer
		picture := image.NewGray(image.Rect(0, 0, 64, 64))
		picture.Set(3*frame, 32, color.White)
		rig.Check(jpeg.Encode(&file, picture, nil))
		film = append(film, file.Bytes())
	}
	rig.Check(site.SetFilm(book, filmed, "A", film))
	return book
}

// end is a counter without its camera and recogniser: a real Visit, on a real link.
type end struct {
	link  *link.Counter
	book  *phrasebook.Book
	keep  bool
	began time.Time

	mu     sync.Mutex
	visit  *conversation.Visit
	camera conversation.Watched
}

func newEnd(t testing.TB, broker link.Settings, name string, book *phrasebook.Book, keep bool) *end {
	e := &end{book: book, keep: keep, began: time.Now(), camera: conversation.Watched{State: sentence.Ready}}
	e.visit = conversation.NewVisit(conversation.Settings{Pause: 1, Keep: keep}, conversation.CatalogOf(book), name)
	e.link = link.DialCounter(broker, name, link.State{State: sentence.Ready, Phrasebook: book.Hash}, func(string, string) {})
	t.Cleanup(e.link.Close)
	go func() {
		for t.Context().Err() == nil {
			select {
			case r := <-e.link.Requests():
				e.respond(r)
			case <-time.After(50 * time.Millisecond):
			}
			e.step(nil)
		}
	}()
	rig.Await(t, "the display", e.link.Heard)
	return e
}

// step gives the visit an event, or with nil what the camera sees.
func (e *end) step(event conversation.Event) conversation.Effects {
	e.mu.Lock()
	defer e.mu.Unlock()
	if event == nil {
		event = e.camera
	}
	effects := e.visit.Step(event, time.Since(e.began).Seconds())
	e.link.SetState(link.State{State: e.camera.State, Phrasebook: e.book.Hash, Keep: e.keep})
	e.link.SetVisit(e.visit.Draft())
	for _, u := range effects.Say {
		e.link.Say(link.Sentence{Utterance: u})
	}
	return effects
}

func (e *end) respond(r link.Request) {
	var response link.Response
	var effects conversation.Effects
	switch r.Kind {
	case link.AskCatalog:
		response.Catalog = new(conversation.CatalogOf(e.book))
	case link.AskEntry:
		entry := e.book.Entries[e.book.Index(r.Entry)]
		response.Guide, response.Recording = entry.Guide, entry.Recording
	case link.AskFilm:
		response = link.PieceOfFilm(site.FindReply(e.book, r.Text).Film, r.Index)
	default:
		effects = e.step(r)
	}
	e.link.Respond(r, response, effects.Err)
}

func (e *end) see(state sentence.State, stooping bool) {
	e.mu.Lock()
	e.camera = conversation.Watched{State: state, Stooping: stooping}
	e.mu.Unlock()
	e.step(nil)
}

func (e *end) entry(text string) *phrasebook.Entry {
	return &e.book.Entries[slices.IndexFunc(e.book.Entries, func(entry phrasebook.Entry) bool { return entry.Text == text })]
}

// sign reads a segment that is surely one entry, or that may be any of several.
func (e *end) sign(texts ...string) {
	first := e.entry(texts[0])
	answer := sentence.Of(first)
	word := sentence.Word{Outcome: sentence.Sure, Entry: first.ID, Text: first.Text}
	for _, text := range texts {
		word.Candidates = append(word.Candidates, sentence.Candidate{Entry: e.entry(text).ID, Text: text})
	}
	if len(texts) > 1 {
		answer, word.Outcome = sentence.Blank(sentence.Unsure, ""), sentence.Unsure
	}
	answer.Words = []sentence.Word{word}
	e.step(conversation.Signed{Sentence: answer})
}

// unit is a display, with its broker and the ends of its counters.
type unit struct {
	*Display
	url    string
	broker *rig.Broker
	ends   []*end
}

func intoFiles(t testing.TB) *speaker.Speaker {
	return &speaker.Speaker{Language: "ar", Voice: "ar", Rate: 140, Folder: t.TempDir()}
}

// newUnit serves counters that have a ministry's replies. One that is named for another list has that list's, and
// one named "phone" has no speaker.
func newUnit(t testing.TB, settings Settings, names ...string) *unit {
	u := &unit{broker: rig.Mosquitto(t)}
	broker := link.Settings{Broker: u.broker.URL, Prefix: "bayan"}
	for _, name := range names {
		settings.Counters = append(settings.Counters, Counter{name, broker})
	}
	if settings.Speaker == nil && names[0] != "phone" {
		settings.Speaker = intoFiles(t)
	}
	settings.Interpreter.Wait = cmp.Or(settings.Interpreter.Wait, 120)
	if settings.Transcribe.Microphone == talking {
		settings.Transcribe.Microphone = microphoneOf(t, syllables())
	}
	u.Display = Start(settings)
	t.Cleanup(u.Close)
	server := httptest.NewServer(web.Settings{}.Guard(u.Handler()))
	t.Cleanup(server.Close)
	u.url = server.URL
	if names[0] == "phone" { // A phone's screen is heard only while its page is open.
		u.counters[0].phone.pages.Add(1)
		defer u.counters[0].phone.pages.Add(-1)
	}
	for i, name := range names {
		list := "ministry"
		if name == "airport" || name == "classroom" {
			list = name
		}
		u.ends = append(u.ends, newEnd(t, broker, name, siteBook(list), name == "classroom"))
		rig.Await(t, "the catalog", func() bool { return u.counters[i].book.catalog().Hash == "h" })
	}
	return u
}

// sounds returns what the speaker has played.
func (u *unit) sounds() (all [][]byte) {
	for _, path := range rig.Must(filepath.Glob(u.Speaker.Folder + "/[0-9]*.wav")) {
		all = append(all, rig.Must(os.ReadFile(path)))
	}
	return all
}

func (u *unit) erased() int { return u.staffView().Counters[0].Erased }

// turns returns the first counter's conversation, with | between its turns.
func (u *unit) turns() string {
	var texts []string
	for _, turn := range u.staffView().Counters[0].Turns {
		texts = append(texts, turn.Text)
	}
	return strings.Join(texts, "|")
}

// scene is a unit with both of its pages open.
type scene struct {
	*unit
	*testing.T
	counter        *end
	visitor, staff *rig.Page
	size           string
}

var long = flag.Bool("long", false, "play each scene on a large screen too")

// onBothScreens plays a scene on the smallest screen and, for `make test-long`, on a large one at the same time.
func onBothScreens(t *testing.T, settings Settings, names string, play func(s scene)) {
	t.Parallel()
	var scenes sync.WaitGroup
	sizes := [][2]int64{{800, 480}}
	if *long {
		sizes = append(sizes, [2]int64{1920, 1080})
	}
	for _, size := range sizes {
		name := fmt.Sprintf("%dx%d", size[0], size[1])
		scenes.Go(func() {
			t.Run(name, func(t *testing.T) {
				u := newUnit(t, settings, strings.Fields(names)...)
				s := scene{u, t, u.ends[0], rig.Browse(t, u.url), rig.Browse(t, u.url+"/staff"), name}
				s.visitor.Resize(size[0], size[1])
				s.staff.Resize(size[0], size[1])
				s.visitor.Await("جاهز")
				s.staff.Await("زائر حاضر")
				play(s)
			})
		})
	}
	scenes.Wait()
}

func (s scene) shot(name string) {
	s.visitor.Shot(name + "-visitor-" + s.size)
	s.staff.Shot(name + "-staff-" + s.size)
}

func (s scene) answer(text string) {
	s.staff.Touch("اكتب رداً")
	s.staff.Type(text + "\r")
}

// sees waits for some words to be in the visitor's view.
func (s scene) sees(words string) {
	s.Helper()
	rig.Await(s, "the visitor to see "+words, func() bool { return s.visitor.Sees(words) })
}

// hears waits for the conversation to be just these turns, and for the speaker to have said so many.
func (s scene) hears(sounds int, turns string) {
	s.Helper()
	rig.Await(s, "the conversation "+turns, func() bool { return s.turns() == turns && len(s.sounds()) == sounds })
}

func (s scene) draft() string { return rig.Eval[string](s.staff, "draft.value") }
