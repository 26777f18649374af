package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// openConsole starts a counter, and a browser on its console in English.
func (s *desk) openConsole(source string) *rig.Page {
	s.console = rig.FreeAddress(s.t)
	s.start("--source", source)
	rig.AwaitListener(s.t, "the console", s.console)
	page := rig.Browse(s.t, "http://"+s.console)
	page.Resize(1200, 720)
	page.Touch("English")
	return page
}

func (s *desk) folder() string { return filepath.Join(filepath.Dir(s.flags[1]), "state/desk") }

func (s *desk) bookPath() string { return filepath.Join(s.folder(), "phrasebook.bayan") }

func (s *desk) saved(text string) *phrasebook.Entry {
	return site.Find(rig.Must(site.Open(s.bookPath())), site.Words{Text: text})
}

func TestLongAFirstRunAndItsPassword(t *testing.T) {
	isLong(t)
	t.Parallel()
	const password = "a-long-password"
	s, stage := newDesk(t, "[camera]\nmirrored=true"), rig.NewStage(t, 1)
	page := s.openConsole(stage.URL)
	page.Await("It works, at")
	page.Touch("Next")
	page.Await("Stand before the camera")
	stage.Set(0, body.Resting)
	page.Await("There is enough light")
	page.Touch("Framing")
	page.Await("You are well framed")
	page.Touch("Left and right")
	page.Touch("I am ready")
	stage.Set(0, starterEntry(func(e phrasebook.Entry) bool { return e.Text == "ب" }).Guide[0])
	page.Await("The picture was flipped")
	page.Touch("Try again")
	page.Await("Left and right are as they should be")
	stage.Set(0, body.Resting)

	page.Touch("Zone")
	page.Drag("Top left corner", 112, 0)
	rig.Await(t, "the zone", func() bool {
		return strings.Contains(strings.Join(s.spy.Heard("bayan/desk/state"), ""), `"zone":[0.2`)
	})
	page.Shots("setup")
	page.Touch("Speaker")
	page.Touch("Speak a sentence")
	s.hear("هذه تجربة للسماعة")

	page.Touch("Password")
	page.Fill("A new password, of at least ten characters", password)
	page.Fill("The same again", "a typo\r")
	page.Await("The two are not the same")
	page.Fill("The same again", password+"\r")
	page.Await("The page has a password")
	page.Touch("Finish")
	page.Await("A recording run")
	page.Touch("Sign out")
	page.Await("Whoever installed")
	page.Touch("العربية")
	page.SignIn("a wrong password")
	page.Await("كلمة المرور غير صحيحة")
	page.Shot("sign-in")
	page.SignIn(password)
	page.Await("جلسة تسجيل")
	if status, _ := rig.Login("http://"+s.console, password).Do("GET /book", ""); status != 200 {
		t.Errorf("a program with the password got %d", status)
	}
}

func TestEditsLoseNothingAndAreUndoneByName(t *testing.T) {
	t.Parallel()
	s := newDesk(t, "")
	page := s.openConsole(rig.NewStage(t, 1).URL)
	page.Touch("Phrasebook")
	page.Await("92 entries")
	page.Shots("book")
	page.Fill("Search", "اسره")
	page.AwaitGone("doctor")
	page.Touch("أسرة")
	page.Fill("The sentence, in Arabic", "طبيب")
	page.Touch("Record its speech")
	page.Await("End the recording")
	page.Shots("edit")
	page.Touch("Close")
	page.Await("This has not been saved")
	page.Touch("Cancel")
	page.Touch("Save") // The recording is still being made, and the text is another entry's.
	page.Await("another entry has that text")
	page.Await("Play the recording")
	page.Fill("The sentence, in Arabic", "أسرتي\r")
	page.Touch("Yes, keep them")
	page.Await("Done: editing “أسرة”")
	if e := s.saved("أسرتي"); len(e.Recording) < 1000 || e.English == "" || e.Speech == "" {
		t.Errorf("it has %d bytes of sound, and the words %+v", len(e.Recording), site.WordsOf(e))
	}
	edited := rig.Must(os.ReadFile(s.bookPath()))
	page.Fill("Search", "اسرتي")
	page.Touch("أسرتي")
	page.Touch("Delete the entry")
	page.Await("91 entries")
	page.DoubleTap("Undo")
	page.Await("Undone: deleting “أسرتي”")
	page.Await("Undo: editing “أسرة”")

	rig.Check(os.Truncate(s.bookPath(), 5000))
	page.Await("The phrasebook cannot be opened")
	page.Touch("العربية")
	page.Touch("البيانات")
	page.Choose("import", rig.Write(filepath.Join(t.TempDir(), "cut.bayan"), edited[:5000]))
	page.Touch("استيراد")
	page.Await("الملف تالف")
	page.Touch("إلغاء")
	page.Choose("import", rig.Write(filepath.Join(t.TempDir(), "good.bayan"), rig.Encoded(rig.Reworded("جديد"))))
	page.Touch("استيراد")
	page.Await("تم استيراد good.bayan")
	page.AwaitGone("تعذّر فتح")
}

func TestListsVideosReviewAndErasure(t *testing.T) {
	t.Parallel()
	const markup, text, name = "<b>مرحبا</b> =1+1", "عندي موعد", "Zaynab"
	s, folder := newDesk(t, ""), t.TempDir()
	first := rig.Must(os.ReadFile(rig.Film(t, figure.Perform(rig.Guide("بيت")))))
	for path, video := range map[string][]byte{
		"Amal/" + text + "/0.mp4": []byte("damaged"), "Amal/" + text + "/1.mp4": first, "amal/" + text + "/again.mp4": first,
		name + "/" + text + "/1.mp4": rig.Must(os.ReadFile(rig.Film(t, figure.Perform(rig.Demos()[0].Guide)))),
	} {
		rig.Write(filepath.Join(folder, path), video)
	}
	page := s.openConsole(rig.NewStage(t, 1).URL)
	page.Touch("Teach")
	list := "\ufeffOur list;\r\n\r\nEnglish;Arabic\r\nhello;" + markup + "\r\nthanks;شكراً\r\n"
	for i := range 120 {
		list += "one more;جملة " + strings.Repeat("ب", i+1) + "\r\n"
	}
	page.Choose("list", rig.Write(filepath.Join(t.TempDir(), "list.csv"), []byte(list+"the last;الأخيرة")))
	page.Await("Added: 122. Already there: 1. Skipped: 1.")
	page.Await(markup)
	page.Touch("More")
	page.Await("الأخيرة")

	page.Choose("folder", folder)
	for _, want := range []string{"Read 4 of 4, and added 1", "0.mp4", "has that take already", "held for review"} {
		page.Await(want)
	}
	page.Holds("scrollTo(0, 0)")
	page.Shots("teach")
	page.Touch("Review")
	page.Await("1 of 3 signers")
	rig.Await(t, "the takes to play", func() bool { return page.Holds(`document.querySelectorAll("#held canvas")[1]?.dataset.frame > 5`) })
	page.Shots("review")
	page.Touch("Keep as a variant")
	page.Await("2 of 3 signers")
	takes := s.saved(text).Takes
	motion, _ := rig.Must(takes[slices.IndexFunc(takes, func(t phrasebook.Take) bool { return t.By(name) })].Landmarks.Motion()).Compact()

	page.Touch("Data")
	page.Touch("Start empty")
	page.Touch("Go on")
	page.Await("Done: starting empty")
	page.Shots("data")
	if book := rig.Must(site.Open(s.bookPath())); len(book.Entries) != 1 || len(book.Planned) != 122 {
		t.Errorf("%d entries and %d plans are left", len(book.Entries), len(book.Planned))
	}
	page.Touch("Phrasebook")
	page.Touch(text)
	page.Touch("Delete the entry")
	page.Await("0 entries")
	page.Touch("Data")
	page.Touch("Erase") // The name is now only in earlier versions.
	page.Touch("Delete for good")
	page.Await(name + " has been erased")
	if left := rig.FilesWith(filepath.Dir(s.folder()), []byte(name), motion); left != nil {
		t.Errorf("something is left in %v", left)
	}
}

func TestAVisitIsCountedAndItsSignIsKeptOnlyIfGiven(t *testing.T) {
	t.Parallel()
	s, stage := newDesk(t, "[visit]\nask_for_takes=true"), rig.NewStage(t, 1)
	e := starterEntry(func(e phrasebook.Entry) bool { return e.Doubtful })
	stage.Set(0, body.Resting)
	page := s.openConsole(stage.URL)
	s.page.Await("جاهز")
	s.sign(stage, 0, e, "أيها تقصد")
	s.page.Touch(e.Text)
	s.page.Await("هل نحفظ")
	s.page.Shot("gift")
	if kept, _ := filepath.Glob(s.folder() + "/gifts/*"); kept != nil {
		t.Errorf("%v was kept unasked", kept)
	}
	s.page.Touch("نعم، احفظوها")
	page.Touch("Live")
	page.Await("Unsure")
	page.Shots("live")
	page.Touch("Review")
	page.Touch("Add it")
	page.Await("Done: adding a visitor's take")
	if takes := s.saved(e.Text).Takes; len(takes) != 1 || takes[0].Signer != site.Visitor {
		t.Errorf("the entry has %d takes", len(takes))
	}

	page.Touch("Figures")
	page.Await(e.Text)
	page.Shots("figures")
	for path, want := range map[string]string{
		"/figures.csv": ",1,1,0,1,0,0,0,0,0\n", "/figures.csv?table=entries": e.Text + ",1,1,0", "/metrics": `bayan_visits_carried_total{way="choice"} 1`,
	} {
		if _, got := (rig.API{URL: "http://" + s.console}).Do("GET "+path, ""); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	rig.Await(t, "the day to be saved", func() bool { return rig.FilesWith(s.folder(), []byte(`"by_choice":1`)) != nil })
	if day := rig.Must(os.ReadFile(rig.Must(filepath.Glob(s.folder() + "/figures/*"))[0])); bytes.Contains(day, []byte(e.Text)) {
		t.Errorf("the figures hold a text: %s", day)
	}
}

func TestLongAnInterpreterIsFilmedForAReply(t *testing.T) {
	isLong(t)
	t.Parallel()
	const reply = "الغرفة 2-14 في الدور {رقم}"
	s, stage := newDesk(t, ""), rig.NewStage(t, 1)
	stage.Set(0, body.Resting)
	page, staff := s.openConsole(stage.URL), s.staff()
	page.Touch("Staff's replies")
	page.Touch("Ministry")
	page.Await("Sign here")
	page.Fill("The reply, in Arabic", "الغرفة 2-14 في الدور ")
	page.Touch("Number")
	page.Touch("Seat")
	page.Touch("Save the reply")
	page.Await("Done: saving the reply")
	page.Touch("Film an interpreter")
	page.Fill("The interpreter's name", "A\r")
	page.Await("a film needs its interpreter's consent")
	page.Holds(`document.getElementById("film-agreed").click()`)
	page.Touch("Go on")
	page.Await("No sound is recorded")
	page.Choose("film", rig.Write(filepath.Join(t.TempDir(), "notes.mp4"), []byte("hello")))
	page.Await("not a video")
	page.Touch("Start filming")
	page.Await("Filming: sign now")
	stage.Sign(0, rig.Demos()[0].Guide)
	page.Touch("Stop")
	rig.Await(t, "the film to play", func() bool { return page.Holds(`document.querySelector(".film")?.dataset.frame > 10`) })
	page.Shots("filming")
	page.Touch("Cancel")
	page.Await("The film that you have made will be lost")
	page.Touch("Cancel")
	page.Touch("Save")
	page.Await("Signed by A")
	page.Shots("replies")
	if len(s.sentences()) > 0 {
		t.Error("the interpreter's signing was published")
	}

	staff.Touch("الغرفة 2-14 في الدور الرقم")
	staff.Type("3\r")
	rig.Await(t, "the visitor to see it", func() bool { return s.page.Holds(`document.querySelector(".film")?.dataset.frame > 10`) })

	page.Touch("Data")
	page.Touch("Erase")
	page.Touch("Delete for good")
	page.Await("A has been erased")
	if kept := site.FindReply(rig.Must(site.Open(s.bookPath())), reply); kept == nil || kept.Film != nil || kept.Picture != "seat" {
		t.Errorf("after its interpreter was forgotten, the reply is %+v", kept)
	}
}
