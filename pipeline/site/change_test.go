package site

import (
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/learn"
)

// taught gives a book a lesson of one take by each signer.
func taught(book *phrasebook.Book, words Words, m body.Motion, signers ...string) *phrasebook.Book {
	for _, signer := range signers {
		rig.Must(Add(book, words, rig.Takes(signer, m, int(signer[0]-'A'), 1)))
	}
	rig.Check(learn.Teach(book))
	return book
}

// spoken returns the text that a book would speak for a motion.
func spoken(book *phrasebook.Book, m body.Motion) string {
	model := rig.Must(recognise.Load(book))
	defer model.Close()
	return rig.Must(model.Read(new(feature.SignOf(m, false)))).Text
}

func TestADirectionIsNotSpokenForItsMirrorImage(t *testing.T) {
	left := rig.Guide("يسار")
	for words, sided := range map[Words]bool{
		{Text: "اتجه إلى اليسار"}:                        true,
		{Text: "الباب الأيمن"}:                           true,
		{Text: "تركت هويتي", English: "I left my ID"}:    false,
		{Text: "هذا صحيح", English: "That is right"}:     false,
		{Text: "اسمي أيمن", English: "My name is Ayman"}: false,
	} {
		book := taught(phrasebook.Empty(""), words, left, "A", "B", "C")
		if plain, image := spoken(book, left), spoken(book, left.Mirror()); !book.Entries[0].Ready || plain != words.Text || (image == "") != sided {
			t.Errorf("%s was spoken as %q, and in a mirror as %q", words.Text, plain, image)
		}
	}
}

func TestOppositeTextsBecomeEachOtherInAMirror(t *testing.T) {
	left := rig.Guide("يسار")
	book := taught(phrasebook.Empty(""), Words{Text: "أ", English: "Turn left", Kind: phrasebook.Word}, left, "A")
	taught(book, Words{Text: "ب", English: "Turn right", Kind: phrasebook.Word}, left.Mirror(), "A")
	if got := spoken(book, left) + spoken(book, left.Mirror()); got != "أب" {
		t.Errorf("left and right were spoken as %q", got)
	}
}

func TestAnEditDropsNothingAndSaysWhatOutlivesTheText(t *testing.T) {
	book := rig.Must(phrasebook.Starter())
	e := Find(book, Words{Text: " شكـراً "})
	if Find(book, Words{Text: "لا"}) != nil {
		t.Error("the letter lam-alif was taken for a sentence")
	}
	e.Recording = []byte("old")
	respelled, reworded := WordsOf(e), WordsOf(e)
	respelled.Text, reworded.Text = "شكرا!", "عفواً"
	if Outlives(e, respelled, true) || !Outlives(e, reworded, false) || Outlives(e, Words{Text: "عفواً"}, false) {
		t.Error("only another wording needs a person to check what stays")
	}
	if Edit(book, e.ID, Words{Text: "طبيب"}) == nil || Edit(book, e.ID, reworded) != nil || e.Speech == "" || e.Recording == nil {
		t.Errorf("%+v", e)
	}
}

func TestAnotherBaseKeepsASitesOwnWork(t *testing.T) {
	book := taught(rig.Must(phrasebook.Starter()), Words{Text: "عندي موعد"}, rig.Guide("بيت"), "A")
	Find(book, Words{Text: "عندي موعد"}).Recording = []byte("sound")
	Plan(book, []phrasebook.Phrase{{Text: "نعم"}})
	rig.Check(SetReply(book, phrasebook.Reply{Text: "تفضل"}))
	empty := rig.Must(Rebase(book, phrasebook.Empty("other")))
	rig.Check(learn.Teach(empty))
	if len(empty.Entries) != 1 || empty.Entries[0].Recording == nil || len(empty.Planned) != 1 || len(empty.Replies) != 1 {
		t.Fatalf("it has %d entries, the plans %v and the replies %v", len(empty.Entries), empty.Planned, empty.Replies)
	}
	if got := spoken(empty, rig.Guide("بيت")); got != "عندي موعد" {
		t.Errorf("the taught sign is spoken as %q", got)
	}
}
