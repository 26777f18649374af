package site

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/segment"
	"bayan/pipeline/training/learn"
)

func TestTakesAreJudged(t *testing.T) {
	book, e := rig.Must(phrasebook.Starter()), rig.Demos()[0]
	cut := func(m body.Motion) []*segment.Segment { return segment.Defaults.Cut(rig.Bodies(m, 15)) }
	whole, blind := cut(figure.Perform(e.Guide)), cut(figure.Perform(e.Guide))
	for i := range blind[0].Bodies {
		blind[0].Bodies[i].Hands = [2]body.Hand{}
	}
	judged := func(text string, segments []*segment.Segment, earlier ...Take) Take {
		judge, take := rig.Must(NewJudge(book, Words{Text: text})), TakeOf("A", segments)
		defer judge.Close()
		rig.Check(judge.Review(&take, earlier))
		return take
	}
	earlier := judged(e.Text, whole)
	for want, take := range map[Verdict]Take{
		Good:   judged(e.Text, whole, earlier),
		Like:   judged("غيرها", whole),
		Unseen: judged(e.Text, nil),
		Poor:   judged(e.Text, blind),
		Broken: judged(e.Text, slices.Repeat(whole, 2)),
		Unlike: judged(e.Text, cut(figure.Perform(figure.Fidget())), earlier),
	} {
		if take.Verdict != want {
			t.Errorf("want %s, got %s %s", want, take.Verdict, take.Detail)
		}
	}
}

func guide(text string) body.Motion {
	return Find(rig.Must(phrasebook.Starter()), Words{Text: text}).Guide
}

// taught gives a book a lesson of one take by each signer.
func taught(book *phrasebook.Book, words Words, m body.Motion, signers ...string) *phrasebook.Book {
	for _, signer := range signers {
		rig.Must(Add(book, words, []phrasebook.Take{{Signer: signer, Motion: m.Resample(len(m) + int(signer[0]-'A'))}}))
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
	left := guide("يسار")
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
	left := guide("يسار")
	book := taught(phrasebook.Empty(""), Words{Text: "أ", English: "Turn left", Kind: phrasebook.Word}, left, "A")
	taught(book, Words{Text: "ب", English: "Turn right", Kind: phrasebook.Word}, left.Mirror(), "A")
	if got := spoken(book, left) + spoken(book, left.Mirror()); got != "أب" {
		t.Errorf("left and right were spoken as %q", got)
	}
}

func TestAForgottenSignerLeavesNothingBehind(t *testing.T) {
	words := Words{Text: "عندي موعد"}
	for _, base := range []*phrasebook.Book{phrasebook.Empty(""), rig.Must(phrasebook.Starter())} {
		never := taught(base.Clone(), words, guide("بيت"), "A", "C")
		book := taught(base.Clone(), words, guide("بيت"), "A", "B", "C")
		taught(book, Words{Text: "بيت"}, guide("بيت"), "B")
		Forget(book, "B")
		rig.Check(learn.Teach(book))
		book.Planned = nil
		if !bytes.Equal(rig.Encoded(book), rig.Encoded(never)) {
			t.Error("the phrasebook differs from one that the signer never taught")
		}
	}
}

func TestANewTextDropsTheOldSpeech(t *testing.T) {
	book := rig.Must(phrasebook.Starter())
	e := Find(book, Words{Text: " شكـراً "})
	if Find(book, Words{Text: "لا"}) != nil {
		t.Error("the letter lam-alif was taken for a sentence")
	}
	e.Recording = []byte("old")
	if Edit(book, e.ID, Words{Text: "طبيب"}) == nil || Edit(book, e.ID, Words{Text: "عفواً", Speech: e.Speech}) != nil || e.Speech != "" || e.Recording != nil {
		t.Errorf("%+v", e)
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	want := []phrasebook.Phrase{{Text: "نعم، شكراً", English: "Yes, thanks"}, {Text: "لا", English: "No"}}
	for text, fault := range map[string]string{
		"arabic,english\n\"نعم، شكراً\",\"Yes, thanks\"\nلا,No":                       "",
		"قائمة الجمل\n\nرقم;الإنجليزية;الجملة\n1;Yes, thanks;نعم، شكراً\n\n2;No;لا\n": "",
		"Our list\r\n1\tYes, thanks\tنعم، شكراً\r\n2\tNo\tلا\r\n":                     "",
		"\"نعم، شكراً\",\"Yes, thanks\"\n\"لا\",\"No\"":                               "",
		"1;Yes, thanks;نعم، شكراً;\n2;No;لا;":                                         "",
		"Text;Arabic\nYes, thanks;نعم، شكراً\nNo;لا":                                  "",
		"القسم\tالعبارة\tEN\nعام\tنعم، شكراً\tYes, thanks\nعام\tلا\tNo":               "",
		"عام,نعم,Yes": "several columns hold Arabic",
		"نعم\nYes":    "not in Arabic",
		"Arabic;English translation;Remarks\nنعم، شكراً;Yes, thanks;a\nلا;No;b": "",
		"arabic,english\nنعم,Yes, thanks":                                       "more cells",
		"arabic,english\n????,Yes":                                              "lost in saving",
		"arabic,english\n\"نعم,Yes\nلا,No":                                      "quotation mark",
		"Yes\nNo":                                                               "no Arabic sentences",
		"\xe4\xda\xe3":                                                          "UTF-8",
	} {
		got, err := ReadList(rig.Write(filepath.Join(t.TempDir(), "list.csv"), []byte(text)))
		if fault == "" && !slices.Equal(got, want) || fault != "" && (err == nil || !strings.Contains(err.Error(), fault)) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	if list, err := ReadList(rig.Write(t.TempDir()+"/list.tsv", []byte("نعم\nلا, شكراً\nالعربية"))); len(list) != 3 || list[1].Text != "لا, شكراً" {
		t.Errorf("%q, %v", list, err)
	}
	for _, place := range []string{"ministry", "classroom", "airport"} {
		if list := rig.Must(Suggested(place)); len(list) != 20 || list[19].English != "No" {
			t.Errorf("%s has %q", place, list)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("arabic,english\nنعم,Yes")
	f.Add("نعم;Yes\n1\tلا")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := ReadList(rig.Write(filepath.Join(dir, "list.csv"), []byte(text)))
		if slices.ContainsFunc(list, func(p phrasebook.Phrase) bool { return p.Text == "" || strings.Contains(p.Text, "\n") }) {
			t.Errorf("%q gave %q", text, list)
		}
	})
}
