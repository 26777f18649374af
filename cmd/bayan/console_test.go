package main

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/pipeline/site"
)

// openConsole starts a counter, and a browser on its console in English.
func openConsole(s *desk, source, login string) *rig.Page {
	s.console = rig.FreeAddress(s.t)
	s.start("--source", source)
	page := rig.Browse(s.t, "about:blank")
	page.Resize(1200, 720)
	rig.Await(s.t, "the console", func() bool { return page.Open("http://"+login+s.console) == nil })
	rig.Check(page.Open("http://" + s.console)) // whose own requests may not carry a login in their address
	page.Await("desk")
	page.Holds("window.confirm = () => true")
	page.Touch("English")
	return page
}

func TestALessonFromAnEmptyPhrasebookToASpokenSentence(t *testing.T) {
	t.Parallel()
	s, stage, guide := newDesk(t, ""), rig.NewStage(t, 1), rig.Demos()[0].Guide
	stage.Set(0, body.Resting)
	page := openConsole(s, stage.URL, "")
	rig.Await(t, "the video", func() bool { return page.Holds("video.naturalWidth") })
	page.Touch("Phrasebook")
	page.Touch("Sign language")
	page.Type("Saudi Sign Language\r")
	page.Await("0 entries")
	page.Touch("Teach")
	page.Touch("Ministry")
	page.Touch("عندي موعد")
	page.Touch("Who is signing")
	page.Type("A")
	page.Shot("planning")
	page.Touch("Start the lesson")
	s.page.Await("متوقف مؤقتاً")
	bodies := len(s.spy.Heard("bayan/desk/body"))

	page.Choose("take", rig.Write(filepath.Join(t.TempDir(), "notes.mp4"), []byte("hello")))
	page.Await("notes.mp4: not a video")
	page.Choose("take", rig.Film(t, figure.Perform(guide)))
	page.Await("Takes still needed: 2")
	page.Touch("Sign it")
	for !page.Shows("Takes still needed: 0") {
		rig.Await(t, "the countdown", func() bool { return page.Shows("Sign now") || page.Shows("Takes still needed: 0") })
		if page.Shows("Sign now") {
			stage.Sign(0, guide)
		}
	}
	page.Await("Ask another person")
	page.Touch("Record its speech")
	page.Await("End the recording")
	stage.Sign(0, guide) // which is neither a take nor spoken, and gives the recording its length
	page.Touch("End the recording")
	page.Await("It has a recording")
	page.Touch("Learn")
	page.Await("Now try it")
	stage.Sign(0, guide)
	page.Await("Sure")
	page.Shot("lesson")
	if len(s.sentences()) > 0 || len(s.spy.Heard("bayan/desk/body")) > bodies+1 {
		t.Error("something was published during the lesson")
	}
	page.Touch("Save")
	page.Await("Sentences to teach (19)")

	saved := rig.Must(site.Open(filepath.Join(filepath.Dir(s.flags[1]), "state/desk/phrasebook.bayan")))
	rig.Await(t, "the display to have the new phrasebook", func() bool {
		return rig.Eval[string](s.page, `fetch("catalog").then((r) => r.json()).then((c) => c.hash)`) == saved.Hash
	})
	s.page.Await("جاهز")
	s.sign(stage, 0, saved.Entries[0], "I have an appointment")
	s.hear("عندي موعد")
	if heard := rig.Must(os.ReadFile(rig.Must(filepath.Glob(s.wavs + "/*"))[0])); !bytes.Equal(heard, saved.Entries[0].Recording) || len(heard) < 40_000 {
		t.Errorf("%d bytes were spoken, which are not the recording", len(heard))
	}
	page.Touch("Phrasebook")
	page.Await("Spoken only for a close match · Signers: 1/3")
}

func TestLongAnInterpreterIsFilmedForAReply(t *testing.T) {
	isLong(t)
	t.Parallel()
	const reply = "الغرفة 2-14 في الدور {رقم}"
	s, stage := newDesk(t, ""), rig.NewStage(t, 1)
	stage.Set(0, body.Resting)
	page, staff := openConsole(s, stage.URL, ""), s.staff()
	page.Touch("Staff's replies")
	page.Touch("Ministry")
	page.Await("Sign here")
	page.Touch("The reply, in Arabic")
	page.Type("الغرفة 2-14 في الدور ")
	page.Touch("Number")
	page.Touch("Seat")
	page.Touch("Save the reply")
	page.Await(reply)
	page.Touch("Film an interpreter")
	page.Touch("The interpreter's name")
	page.Type("A\r")
	if !page.Shows("I am the interpreter") {
		t.Error("filming began without consent")
	}
	page.Holds(`document.getElementById("film-agreed").click()`)
	page.Shot("consent")
	page.Touch("Go on")
	page.Await("No sound is recorded")
	page.Choose("film", rig.Write(filepath.Join(t.TempDir(), "notes.mp4"), []byte("hello")))
	page.Await("notes.mp4")
	page.Touch("Start filming")
	page.Await("Filming: sign now")
	stage.Sign(0, rig.Demos()[0].Guide)
	page.Touch("Stop")
	rig.Await(t, "the film to play", func() bool { return page.Holds(`document.querySelector(".film")?.dataset.frame > 10`) })
	page.Shot("filming")
	page.Touch("Save")
	page.Await("Signed by A")
	page.Touch("العربية")
	page.Shot("replies")
	if len(s.sentences()) > 0 {
		t.Error("the interpreter's signing was published")
	}

	staff.Touch("الغرفة 2-14 في الدور الرقم")
	staff.Type("3\r")
	rig.Await(t, "the visitor to see it", func() bool { return s.page.Holds(`document.querySelector(".film")?.dataset.frame > 10`) })
	s.page.Shot("film")

	page.Touch("كتاب العبارات")
	page.Touch("احذف محاولات A")
	page.AwaitGone("احذف محاولات A")
	saved := rig.Must(site.Open(filepath.Join(filepath.Dir(s.flags[1]), "state/desk/phrasebook.bayan")))
	if kept := site.FindReply(saved, reply); kept == nil || kept.Film != nil || kept.Picture != "seat" {
		t.Errorf("after its interpreter was forgotten, the reply is %+v", kept)
	}
}

func TestImportEditAndUndoBehindALogin(t *testing.T) {
	t.Parallel()
	const password = "a-long-password"
	s := newDesk(t, "[console]\npassword='"+password+"'")
	page := openConsole(s, rig.NewStage(t, 1).URL, "teacher:"+password+"@")
	for _, login := range []string{"", "teacher:a-wrong-password@"} {
		stranger := rig.Browse(t, "about:blank")
		if err := stranger.Open("http://" + login + s.console + "/book"); stranger.Shows("entries") || err == nil && !stranger.Shows("password") {
			t.Errorf("the login %q was not refused: %v", login, err)
		}
	}

	const markup = "<b>مرحبا</b> =1+1"
	page.Choose("list", rig.Write(filepath.Join(t.TempDir(), "list.csv"), []byte("\ufeffOur list;\r\n\r\nEnglish;Arabic\r\nhello;"+markup+"\r\nthanks;شكراً\r\n")))
	page.Await(markup)
	page.Touch("Paste sentences here, one on each line")
	page.Type("نعم\rلا")
	page.Touch("Add")
	page.Await("Sentences to teach (3)")

	page.Touch("Try a file")
	page.Choose("try-file", rig.Film(t, figure.Perform(rig.Demos()[0].Guide)))
	page.Await(rig.Demos()[0].Text)
	page.Shot("try")
	page.Touch("Health and zone")
	page.Await("Connected")
	page.Touch("Left")
	rig.Await(t, "the zone", func() bool {
		return strings.Contains(strings.Join(s.spy.Heard("bayan/desk/state"), ""), `"zone":[0.5,0,1,1]`)
	})
	page.Shot("health")

	request := rig.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://x:"+password+"@"+s.console+"/export", nil))
	response, err := http.DefaultClient.Do(request)
	rig.Check(err)
	defer response.Body.Close()
	exported := rig.Write(filepath.Join(t.TempDir(), "site.bayan"), rig.Must(io.ReadAll(response.Body)))

	page.Touch("Phrasebook")
	page.Await("92 entries")
	page.Shot("book")
	page.Touch("Search")
	page.Type("doctor")
	page.AwaitGone("lawyer")
	page.Touch("Edit")
	page.Touch("In English (optional)")
	page.Type("s")
	page.Shot("edit")
	page.Touch("Save")
	page.Await("doctors")
	page.Touch("Remove")
	page.Await("91 entries")
	page.Touch("Undo")
	page.Await("doctors")
	page.Touch("Redo")
	page.AwaitGone("doctors")
	page.Touch("Undo")
	page.Await("doctors")
	page.Choose("import", rig.Write(filepath.Join(t.TempDir(), "cut.bayan"), rig.Must(os.ReadFile(exported))[:5000]))
	page.Await("cut.bayan: not a phrasebook")
	page.Choose("import", exported)
	page.AwaitGone("doctors")
	page.Await("طبيب")
}
