package display

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/pipeline/sentence"
)

func message(outcome sentence.Outcome, text string) link.Sentence {
	return link.Sentence{ID: "a", Sentence: sentence.Sentence{Outcome: outcome, Text: text}}
}

func TestThePage(t *testing.T) {
	screen := NewScreen()
	server := httptest.NewServer(screen.Handler())
	t.Cleanup(server.Close)
	page := rig.Browse(t, server.URL)
	page.Await("not connected")

	skeleton := link.Skeleton(&rig.Bodies(rig.Demos()[0].Guide, 15)[0])
	skeleton.Caption = "صديق"
	rig.Await(t, "the skeleton", func() bool {
		screen.ShowState(link.State{State: sentence.Ready})
		screen.ShowBody(skeleton)
		return page.Shows("Ready") && page.Shows("صديق") &&
			page.Holds(`mirror.getContext("2d").getImageData(0, 0, mirror.width, mirror.height).data.some(Boolean)`)
	})

	const text = `<img src=x onerror="alert(1)"> شكراً`
	screen.ShowSentence(message(sentence.Sure, text))
	page.Await(text)
	screen.ShowSpoken(link.Spoken{ID: "a"})
	page.Await("Not spoken")

	screen.ShowSentence(message(sentence.Unsure, "a guess"))
	page.Await("Please sign again")
	if page.Shows("a guess") || page.Shows("Not spoken") {
		t.Error("the page shows a sentence that is not sure")
	}
}

func TestNothingIsLeftForTheNextVisitor(t *testing.T) {
	for name, then := range map[string]func(*Screen){
		"the visitor leaves": func(s *Screen) {
			time.Sleep(3 * time.Second)
			s.ShowState(link.State{State: sentence.Empty})
		},
		"another steps up": func(s *Screen) {
			s.ShowState(link.State{State: sentence.Empty})
			s.ShowState(link.State{State: sentence.Ready})
		},
		"the counter dies": func(*Screen) { time.Sleep(linger) },
	} {
		synctest.Test(t, func(t *testing.T) {
			s := NewScreen()
			s.ShowSentence(message(sentence.Sure, "شكراً"))
			before, _ := s.view()
			then(s)
			if after, _ := s.view(); before.Answer == nil || after.Answer != nil {
				t.Errorf("%s: %+v became %+v", name, before.Answer, after.Answer)
			}
		})
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8080", "", 200}, {"localhost:8080", "http://localhost:8080", 200}, {"[::1]:8080", "", 200},
		{"other.example:8080", "", 403}, {"127.0.0.1:8080", "http://other.example", 403}, {"127.0.0.1:8080", "null", 403},
	} {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.host+"/", nil), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		if NewScreen().Handler().ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%+v got %d", c, response.Code)
		}
	}
}
