package list

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
)

func read(t testing.TB, text string) (List, error) {
	return Read(rig.Write(filepath.Join(t.TempDir(), "list.csv"), []byte(text)))
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []phrasebook.Phrase{{Text: "نعم، شكراً", English: "Yes, thanks"}, {Text: "لا", English: "No"}}
	for _, text := range []string{
		"arabic,english\n\"نعم، شكراً\",\"Yes, thanks\"\nلا,No",
		"قائمة الجمل\n\nرقم;الإنجليزية;الجملة\n1;Yes, thanks;نعم، شكراً\n\n2;No;لا\n",
		"Our list\r\n1\tYes, thanks\tنعم، شكراً\r\n2\tNo\tلا\r\n",
		"\"نعم، شكراً\",\"Yes, thanks\"\n\"لا\",\"No\"",
		"1;Yes, thanks;نعم، شكراً;\n2;No;لا;",
		"Text;Arabic\nYes, thanks;نعم، شكراً\nNo;لا",
		"القسم\tالعبارة\tEN\nعام\tنعم، شكراً\tYes, thanks\nعام\tلا\tNo",
		"Arabic;English translation;Remarks\nنعم، شكراً;Yes, thanks;a\nلا;No;b",
		"الجملة بالعربية;الجملة بالإنجليزية\nنعم، شكراً;Yes, thanks\nلا;No",
		"م;النص العربي;English\n1;نعم، شكراً;Yes, thanks\n2;;\n٣;;\n4;\u200fلا;No\n5;\u200f;",
		"arabic,english\n\"نعم،\nشكراً\",\"Yes,\r\nthanks\"\nلا,No",
	} {
		if got, err := read(t, text); !slices.Equal(got.Phrases, want) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestPastedLinesAreWholeSentences(t *testing.T) {
	for text, want := range map[string]string{
		"مرحبا, كيف حالك":                   "مرحبا, كيف حالك",
		"نعم\nلا, شكراً\nالعربية":           "نعم|لا, شكراً|العربية",
		"نعم, شكراً\nلا, شكراً":             "نعم, شكراً|لا, شكراً",
		"قائمتنا\nالجملة بالعربية\nنعم\nلا": "نعم|لا",
		"1. نعم\n2.\n3) لا":                 "نعم|لا",
		"المبلغ 1,500":                      "المبلغ 1,500",
		"قال \"نعم\" ومضى":                  "قال \"نعم\" ومضى",
	} {
		got, err := read(t, text)
		var texts []string
		for _, p := range got.Phrases {
			texts = append(texts, p.Text)
		}
		if strings.Join(texts, "|") != want {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestWhatIsSkippedIsNamed(t *testing.T) {
	got := rig.Must(read(t, "Our list\narabic,english\nنعم,Yes\n,Later"))
	if !slices.Equal(got.Skipped, []string{"Our list", "Later"}) || len(got.Phrases) != 1 {
		t.Errorf("%q", got)
	}
}

func TestAColumnOfNotesIsNotTheEnglish(t *testing.T) {
	for _, text := range []string{"الجملة,Notes\nنعم,checked", "arabic,english,Notes\nنعم,,checked"} {
		got := rig.Must(read(t, text))
		if !slices.Equal(got.Phrases, []phrasebook.Phrase{{Text: "نعم"}}) || !slices.Equal(got.Skipped, []string{"Notes"}) {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAnAmbiguousListIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"عام,نعم,Yes":                      "several columns hold Arabic",
		"عام,نعم\nعام,لا":                  "several columns hold Arabic",
		"arabic,english\nنعم,Yes, thanks":  "more cells",
		"arabic,english\n????,Yes":         "lost in saving",
		"arabic,english\n\"نعم,Yes\nلا,No": "quotation mark",
		"Yes\nNo":                          "no Arabic sentences",
		"\xe4\xda\xe3":                     "CSV UTF-8",
	} {
		if got, err := read(t, text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestEverySheetOfAWorkbookIsRead(t *testing.T) {
	workbook, path := excelize.NewFile(), filepath.Join(t.TempDir(), "list.xlsx")
	for sheet, rows := range map[string][][]string{
		"Sheet1": {{"الجملة بالعربية", "English"}, {"نعم\nشكراً", "Yes"}},
		"Second": {{"1", "No", "لا"}, {"2"}},
	} {
		rig.Must(workbook.NewSheet(sheet))
		for i, row := range rows {
			rig.Check(workbook.SetSheetRow(sheet, rig.Must(excelize.CoordinatesToCellName(1, i+1)), &row))
		}
	}
	rig.Check(workbook.SaveAs(path))
	if got := rig.Must(Read(path)); !slices.Equal(got.Phrases, []phrasebook.Phrase{{Text: "نعم شكراً", English: "Yes"}, {Text: "لا", English: "No"}}) {
		t.Errorf("%q", got)
	}
}

func TestEachPlaceHasBothSides(t *testing.T) {
	for _, place := range []string{"ministry", "classroom", "airport"} {
		phrases, replies := rig.Must(Suggested(place)), rig.Must(SuggestedReplies(place))
		if len(phrases) != 20 || phrases[19].English != "No" || len(replies) < 15 {
			t.Errorf("%s has %q and %v", place, phrases, replies)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("arabic,english\nنعم,Yes")
	f.Add("نعم;Yes\n1\tلا")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := read(t, text)
		if slices.ContainsFunc(list.Phrases, func(p phrasebook.Phrase) bool { return p.Text == "" || strings.Contains(p.Text, "\n") }) {
			t.Errorf("%q gave %q", text, list)
		}
	})
}
