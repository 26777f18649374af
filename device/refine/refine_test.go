package refine

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bayan/models/phrasebook"
)

func line(text string) (words []*phrasebook.Entry) {
	for word := range strings.FieldsSeq(text) {
		e := &phrasebook.Entry{Text: word, English: "word", Speech: map[string]string{"يذهب": "يَذْهَب", "يأكل": "يَأْكُل", "يسرق": "يَسْرِق", "يمين": "يَمِين"}[word]}
		if word == "سعيد" || word == "يزيد" {
			e.English = "Name"
		}
		words = append(words, e)
	}
	return words
}

func TestOnlyAFaithfulAnswerIsKept(t *testing.T) {
	for _, c := range [][3]string{
		{"أنا يذهب مستشفى", "أَنا أذهب إلى المستشفى.", "أنا أذهب إلى المستشفى"},
		{"أنا لا يأكل تفاح", "أنا لا آكل التفاح", "أنا لا آكل التفاح"},
		{"سعيد يريد 3 موعد", "سعيد يريد 3 موعداً", "سعيد يريد 3 موعدا"},
		{"أنا لا يأكل", "أنا آكل"}, {"أنا يأكل", "أنا لا آكل"}, {"أنا لا يأكل يشرب", "أنا آكل لا أشرب"},
		{"يريد 3 موعد", "يريد 4 موعد"}, {"يريد ثلاثة موعد", "يريد الثلاثة موعد"}, {"يريد موعد", "يريد موعدين"},
		{"سعيد مريض", "السعيد مريض"}, {"أنا يزيد", "أنا أزيد"}, {"سعيد مريض", "سعد مريض"},
		{"أب يذهب", "أب أذهب"}, {"أب يساعد أم", "الأم يساعد الأب"}, {"أب مريض", "الأب مريض جداً"},
		{"صديق كذاب", "صديق علي كذاب"}, {"أنا يذهب أب يسرق", "أنا أذهب الأب أسرق"}, {"أنا يمين", "أنا أمين"},
		{"يرغب موعد", "يرغب عن الموعد"}, {"يحب أسرة", "يحب أسره"},
		{"أب مريض", "الأب مريض؟"}, {"أب مريض", "Sure! الأب مريض"}, {"أب مريض", "الأب"}, {"أب مريض", ""},
	} {
		if got, err := faithful(line(c[0]), c[1]); got != c[2] || (err == nil) != (got != "") {
			t.Errorf("%s, as %s, gave %q and %v", c[0], c[1], got, err)
		}
	}
}

func TestAServersFaultsAreNamed(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"deadline": func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		},
		"401":        func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"307":        func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/x", http.StatusTemporaryRedirect) },
		"completion": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
	} {
		server, deadline := httptest.NewServer(handler), 30.0
		if want == "deadline" {
			deadline = 0.2
		}
		if _, err := (Settings{URL: server.URL, Deadline: deadline}).Refine(t.Context(), line("أب مريض")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		server.CloseClientConnections()
		server.Close()
	}
}

func FuzzFaithful(f *testing.F) {
	f.Add("أنا لا آكل 3 التفاح")
	f.Fuzz(func(t *testing.T, answer string) {
		if got, err := faithful(line("أنا لا يأكل 3 تفاح"), answer); !errors.Is(err, ErrUnfaithful) && (!strings.Contains(got, "3") || !strings.Contains(got, " لا ")) {
			t.Errorf("kept %q", got)
		}
	})
}
