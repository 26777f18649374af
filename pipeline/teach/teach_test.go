package teach

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
	"bayan/pipeline/learn"
	"bayan/pipeline/segment"
)

func TestTakesAreJudged(t *testing.T) {
	book, e := rig.Must(phrasebook.Open("")), rig.Demos()[0]
	cut := func(m body.Motion) []*segment.Segment { return segment.Defaults.Cut(rig.Bodies(m, 15)) }
	whole, blind := cut(figure.Perform(e.Guide)), cut(figure.Perform(e.Guide))
	for i := range blind[0].Bodies {
		blind[0].Bodies[i].Hands = [2]body.Hand{}
	}
	earlier := []Take{Judge(book, Words{Text: e.Text}, "A", whole, nil)}
	for want, take := range map[Verdict]Take{
		Good: Judge(book, Words{Text: e.Text}, "A", whole, earlier), Like: Judge(book, Words{Text: "غيرها"}, "A", whole, nil),
		Unseen: Judge(book, Words{Text: e.Text}, "A", nil, nil), Poor: Judge(book, Words{Text: e.Text}, "A", blind, nil),
		Broken: Judge(book, Words{Text: e.Text}, "A", slices.Repeat(whole, 2), nil), Unlike: Judge(book, Words{Text: e.Text}, "A", cut(figure.Perform(figure.Fidget())), earlier),
	} {
		if take.Verdict != want {
			t.Errorf("want %s, got %s %s", want, take.Verdict, take.Detail)
		}
	}
}

func TestADirectionIsNotSpokenForItsMirrorImage(t *testing.T) {
	starter, book := rig.Must(phrasebook.Open("")), new(phrasebook.Book)
	left := Find(starter, Words{Text: "يسار"}).Guide
	var takes []phrasebook.Take
	for i, signer := range []string{"A", "B", "C"} {
		takes = append(takes, phrasebook.Take{Signer: signer, Motion: left[i:]})
	}
	e := rig.Must(Add(book, Words{Text: "اتجه إلى اليسار"}, takes))
	rig.Check(learn.Teach(t.Context(), book, nil))
	classifier := rig.Must(classify.New(book))
	defer classifier.Close()
	spoken := func(m body.Motion) bool { return rig.Must(classifier.Classify(&feature.Sign{Motion: m})).Entry != "" }
	if !e.Ready || !spoken(left) || spoken(left.Mirror()) || spoken(rig.Demos()[0].Guide) {
		t.Errorf("ready %v; spoken %v, and in a mirror %v", e.Ready, spoken(left), spoken(left.Mirror()))
	}
}

func TestANewTextDropsTheOldSpeech(t *testing.T) {
	book := rig.Must(phrasebook.Open(""))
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
