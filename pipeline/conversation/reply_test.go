package conversation

import (
	"reflect"
	"testing"
)

var replies = Catalog{
	Entries: []Entry{
		{ID: "cup", Kind: "word", Text: "كأس ( كوب)", Guide: true},
		{ID: "teacher", Kind: "word", Text: "معلم / مدرس", Guide: true},
		{ID: "thanks", Kind: "sentence", Text: "شكراً", English: "Thank you", Guide: true},
		{ID: "welcome", Kind: "sentence", Text: "أهلا وسهلاً", Guide: true},
		{ID: "alif", Kind: "letter", Text: "ا", Guide: true},
	},
	Replies: []Prepared{
		{Text: "الرسوم {مبلغ} ريال", English: "The fee is {amount} riyals", Picture: "money"},
		{Text: "انتظر من فضلك", Picture: "clock", Film: true},
		{Text: "أعطني هويتك من فضلك"},
	},
}

func TestAReplyIsSignedOnlyByAnEntryThatIsAllOfIt(t *testing.T) {
	for text, want := range map[string]string{
		"شكرا": "thanks", "شُكْراً!": "thanks", "thank you.": "thanks", "اهلا وسهلا": "welcome", "كاس": "cup", "مدرس": "teacher",
		"لا شكراً": "", "شكراً؟": "", "ا": "", "...": "",
	} {
		if got, err := replies.reply(text, nil); err != nil || got.Guide != want || got.Text != text {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
	}
}

func TestAPreparedReplyHasItsValuesPictureAndFilm(t *testing.T) {
	fee, _ := replies.reply("الرسوم {مبلغ} ريال", []string{"{رقم} 150"})
	if fee.Text != "الرسوم {رقم} 150 ريال" || fee.English != "The fee is {رقم} 150 riyals" || fee.Picture != "money" {
		t.Errorf("the fee is %+v", fee)
	}
	if wait, _ := replies.reply("إنتظر من فضلك.", nil); wait.Film != "انتظر من فضلك" {
		t.Errorf("a typed reply has no film: %+v", wait)
	}
	for _, values := range [][]string{nil, {" "}, {"1", "2"}, {"1234567890123456789012345"}} {
		if _, err := replies.reply("الرسوم {مبلغ} ريال", values); err == nil {
			t.Errorf("the values %q were taken", values)
		}
	}
}

func TestSpeechSuggestsTheNearestReply(t *testing.T) {
	for heard, want := range map[string]*Suggestion{
		"اعطني هويتك، من فضلك.": {Text: "أعطني هويتك من فضلك"},
		"انتظر من فضلق":         {Text: "انتظر من فضلك"},
		"الرسوم 150 ريال":       {Text: "الرسوم {مبلغ} ريال", Values: []string{"150"}},
		"الرسوم 150 أو 20 ريال": {Text: "الرسوم {مبلغ} ريال"},
		"الجو حار اليوم":        nil,
		"":                      nil,
	} {
		if got := Suggest(replies.Replies, heard); !reflect.DeepEqual(got, want) {
			t.Errorf("%s suggests %+v", heard, got)
		}
	}
}
