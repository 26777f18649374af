package site

import (
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
)

func bookOf(prefix string, texts ...string) *phrasebook.Book {
	book := &phrasebook.Book{Language: "one"}
	for _, text := range texts {
		book.Entries = append(book.Entries, phrasebook.Entry{ID: prefix + text, Kind: phrasebook.Sentence, Text: text})
	}
	return book
}

func takesBy(signer string, lengths ...int) (takes []phrasebook.Take) {
	for _, n := range lengths {
		takes = append(takes, phrasebook.Take{Signer: signer, Shared: true, Landmarks: phrasebook.LandmarksOf(make(body.Motion, n))})
	}
	return takes
}

func admit(book *phrasebook.Book, text string, takes []phrasebook.Take) {
	rig.Must(Add(book, Words{Text: text}, nil)).Takes = takes
}

// outline is each live entry's text, with the signers of its takes.
func outline(book *phrasebook.Book) string {
	var parts []string
	for _, e := range book.Entries {
		part := e.Text
		for _, take := range e.Takes {
			part += "+" + take.Signer
		}
		parts = append(parts, part)
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func TestASitesChangesOutliveAReleaseAndItsRollback(t *testing.T) {
	base := bookOf("old-", "kept", "dropped", "improved", "deleted", "reworded", "recorded")
	site := base.Clone()
	admit(site, "taught", takesBy("A", 2))
	admit(site, "improved", takesBy("B", 3))
	rig.Check(Delete(site, "old-deleted"))
	rig.Check(Edit(site, "old-reworded", Words{Text: "ours"}))
	Find(site, Words{Text: "recorded"}).Recording = []byte("sound")
	Plan(site, []phrasebook.Phrase{{Text: "planned"}, {Text: "fresh"}})

	release := bookOf("new-", "kept", "deleted", "reworded", "recorded", "fresh")
	admit(release, "taught", slices.Concat(takesBy("A", 2), takesBy("Z", 9)))
	next := rig.Must(Carry(BaselineOf(base), site, release))
	if got := outline(next); got != "fresh improved+B kept ours recorded taught+Z+A" || len(next.Planned) != 1 || Find(next, Words{Text: "recorded"}).Recording == nil {
		t.Errorf("%s, with %v to teach", got, next.Planned)
	}
	if takes := Find(next, Words{Text: "taught"}).Takes; takes[0].Shared || !takes[1].Shared {
		t.Error("a counter must go on sharing its own takes, and none of the release's")
	}
	if got := outline(rig.Must(Carry(BaselineOf(release), next, base))); got != "dropped improved+B kept ours recorded taught+A" {
		t.Errorf("rolled back: %s", got)
	}
}

func TestAReleaseThatWouldLoseASitesWorkIsRefused(t *testing.T) {
	base, other := bookOf("", "a"), bookOf("", "a")
	other.Language = "two"
	for want, site := range map[string]*phrasebook.Book{"no takes to learn again": bookOf("", "a", "trained here"), `is of "two"`: other} {
		if _, err := Carry(BaselineOf(base), site, base); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
