package conversation

import (
	"slices"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
)

// Catalog is the words of a phrasebook, which is all that a conversation needs of it.
type Catalog struct {
	Hash     string     `json:"hash"`
	Language string     `json:"language"`
	Entries  []Entry    `json:"entries"`
	Replies  []Prepared `json:"replies,omitempty"`
}

// Entry is an entry of the phrasebook, and whether it has a guide and a recording.
type Entry struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Text      string `json:"text"`
	English   string `json:"english,omitempty"`
	Speech    string `json:"speech,omitempty"`
	Guide     bool   `json:"guide,omitempty"`
	Recording bool   `json:"recording,omitempty"`
}

// Prepared is a reply that the site has made ready, and whether it has a film of an interpreter.
type Prepared struct {
	Text    string `json:"text"`
	English string `json:"english,omitempty"`
	Picture string `json:"picture,omitempty"`
	Film    bool   `json:"film,omitempty"`
}

// CatalogOf returns a phrasebook's.
func CatalogOf(book *phrasebook.Book) Catalog {
	c := Catalog{Hash: book.Hash, Language: book.Language}
	for _, e := range book.Entries {
		c.Entries = append(c.Entries, Entry{e.ID, string(e.Kind), e.Text, e.English, e.Speech, len(e.Guide) > 0, e.Recording != nil})
	}
	for _, r := range book.Replies {
		c.Replies = append(c.Replies, Prepared{r.Text, r.English, r.Picture, len(r.Film) > 0})
	}
	return c
}

// Matching returns the catalog with only the entries that a search finds.
func (c Catalog) Matching(search string) Catalog {
	c.Entries = slices.DeleteFunc(slices.Clone(c.Entries), func(e Entry) bool { return !arabic.Matches(search, e.Text, e.English) })
	return c
}

// edition is a catalog that is ready for composing.
type edition struct {
	Catalog
	book      *phrasebook.Book // which has only the words of each entry
	sentences Sentences
}

func newEdition(c Catalog) *edition {
	book := new(phrasebook.Book)
	for _, e := range c.Entries {
		book.Entries = append(book.Entries, phrasebook.Entry{ID: e.ID, Kind: phrasebook.Kind(e.Kind), Text: e.Text, English: e.English, Speech: e.Speech})
	}
	return &edition{c, book, SentencesOf(book)}
}

func (e *edition) entry(id string) *phrasebook.Entry {
	if at := e.book.Index(id); at >= 0 {
		return &e.book.Entries[at]
	}
	return nil
}

func (e *edition) describe(entries []*phrasebook.Entry) (described []Entry) {
	for _, entry := range entries {
		described = append(described, e.Entries[e.book.Index(entry.ID)])
	}
	return described
}
