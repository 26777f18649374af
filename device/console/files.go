package console

import (
	"net/http"
	"path"
	"strings"

	"bayan/internal/problem"
	"bayan/internal/web"
	"bayan/internal/web/upload"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
	"bayan/pipeline/site/list"
	"bayan/pipeline/training/dataset"
)

// Limits of a file that is given to the page.
const (
	maxFile    = 256 << 20
	maxSeconds = 600
)

// givenFile is one that is held in memory, and the request that it came in.
type givenFile struct {
	*http.Request
	path string
}

func (f givenFile) query(name string) string { return f.URL.Query().Get(name) }

func (f givenFile) bodies() ([]body.Body, error) {
	return upload.Bodies(f.Context(), f.path, dataset.Format{Mirrored: f.query("mirrored") == "true"}, maxSeconds)
}

// hidePath keeps the place in which a file is held out of its error, since the page knows it by its own name.
type hidePath struct {
	error
	path string
}

func (e hidePath) Error() string {
	return strings.NewReplacer("phrasebook "+e.path+": ", "", e.path+": ", "").Replace(e.error.Error())
}

func (e hidePath) Unwrap() error { return e.error }

// withFile returns a handler for a request's file, whose name is in its query. Files are read one at a time.
func (c *Console) withFile(use func(givenFile) (any, error)) web.Handler {
	return web.JSON(func(r *http.Request) (any, error) {
		c.reading.Lock()
		defer c.reading.Unlock()
		held, discard, err := upload.Hold(r, path.Ext(r.URL.Query().Get("name")), maxFile)
		if err != nil {
			return nil, err
		}
		defer discard()
		result, err := use(givenFile{r, held})
		if err != nil {
			return nil, hidePath{err, held}
		}
		return result, nil
	})
}

func (c *Console) importList(f givenFile) (any, error) {
	l, err := list.Read(f.path)
	if err != nil {
		return nil, err
	}
	return c.plan(l)
}

func (c *Console) importBook(f givenFile) (any, error) {
	book, err := site.Open(f.path)
	if err != nil {
		return nil, err
	}
	change := history.Change{Action: "import", Subject: f.query("name")}
	defer c.changes.Announce()
	saved, err := c.shelf.Replace(change, book)
	if err != nil {
		return nil, err
	}
	return receipt{change, saved.Hash}, nil
}

func (c *Console) tryFile(f givenFile) (any, error) {
	bodies, err := f.bodies()
	if err != nil {
		return nil, err
	}
	book, _ := c.shelf.Current()
	model, err := recognise.Load(book)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return recognise.Answer(model, c.settings.Segment, bodies)
}

// lessonOf returns whose take a file is, and of what. The request says so, or else the file's place in a
// folder does: <signer>/<text>/<take>.
func (c *Console) lessonOf(f givenFile) (signer string, words site.Words, err error) {
	if id := f.query("entry"); id != "" {
		e, err := c.entry(id)
		if err != nil {
			return "", words, err
		}
		return f.query("signer"), site.WordsOf(e), nil
	}
	if text := f.query("text"); text != "" {
		return f.query("signer"), site.Words{Text: text}, nil
	}
	folders := strings.Split(path.Dir(f.query("name")), "/")
	if len(folders) < 2 {
		return "", words, problem.New("it is not in a folder named for its text, within one named for its signer")
	}
	text := folders[len(folders)-1]
	return folders[len(folders)-2], site.Words{Text: text, Kind: dataset.KindOf(text)}, nil
}

// addTake saves a video's take at once. Those of one batch are undone together.
func (c *Console) addTake(f givenFile) (any, error) {
	name, words, err := c.lessonOf(f)
	if err != nil {
		return nil, err
	}
	book, _ := c.shelf.Current()
	signer, err := site.Name(book, name)
	if err != nil {
		return nil, err
	}
	bodies, err := f.bodies()
	if err != nil {
		return nil, err
	}
	take, err := site.TakeOf(signer, c.settings.Segment.Cut(bodies))
	if err != nil {
		return nil, err
	}
	take.Shared = c.settings.Fleet && f.query("shared") == "true"
	lesson := &site.Lesson{Words: words, Takes: []phrasebook.Take{take}}
	change := history.Change{Action: "videos", Batch: f.query("batch")}
	defer c.changes.Announce()
	saved, err := c.shelf.Change(change, func(book *phrasebook.Book) error { return site.Teach(book, lesson) })
	if err != nil {
		return nil, err
	}
	return struct {
		receipt
		Verdict site.Verdict `json:"verdict"`
	}{receipt{change, saved.Hash}, lesson.Verdicts[0]}, nil
}
