package display

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

func TestTheLastVisitorDoesNotSpeakToTheNext(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.counter.sign("م")
		s.staff.Await("يتهجى")
		s.broker.Kill()
		s.counter.sign("فقدت حقيبتي")
		s.counter.sign("ن")
		s.staff.Touch("الزائر التالي")
		s.staff.AwaitGone("يتهجى")
		s.broker.Start()
		rig.Await(s, "the counter to give its sentence up", s.counter.link.Settled)
		rig.Await(s, "the next visitor to be heard", func() bool {
			s.counter.sign("شكراً")
			time.Sleep(time.Second)
			return s.turns() != ""
		})
		if turns := s.turns(); strings.Trim(turns, "شكراً|") != "" || s.staff.Shows("يتهجى") || s.visitor.Shows("يراها الموظف") {
			s.Errorf("the next visitor has %q, or the last one's spelling", turns)
		}
	})
}

func TestNoWordIsLostFromALine(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.counter.see(sentence.Signing, false)
		s.counter.sign("أب")
		s.counter.step(conversation.Reloaded{Catalog: conversation.CatalogOf(s.counter.book)})
		s.counter.sign("طبيب")
		s.counter.see(sentence.Ready, false)
		s.hears(1, "أب طبيب")

		s.counter.see(sentence.Signing, false)
		s.counter.step(conversation.Touch{Kind: conversation.Edit, Action: "stay"})
		s.counter.sign("أم")
		s.counter.see(sentence.Ready, false)
		s.counter.sign("مهندس")
		s.visitor.Await("لم أفهم الإشارة عند")
		s.visitor.Touch("احذف إشارة لم تُفهم")
		s.visitor.Await("هل هذا صحيح")
		s.hears(1, "أب طبيب")
	})
}

func TestEveryReplyIsSeenFromItsStart(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.counter.sign("أم", "يسكت", "أب")
		s.staff.Await("يختار بين إشارات")
		s.answer("الأول")
		s.answer("الثاني")
		s.sees("الأول")
		s.staff.Await("لم يظهر للزائر بعد")
		s.shot("choices")
		s.sees("الثاني")
		s.sees("يسكت")
		s.visitor.Touch("لا شيء منها")
		s.visitor.Touch("قرأتها")
		s.visitor.Touch("اعرضها")
		s.visitor.Await("قرأتها")

		s.visitor.Touch("اكتب")
		s.staff.Await("لوحة المفاتيح")
		s.answer("لا تأخذه قبل الطعام. " + strings.Repeat("اشرب معه الماء، وارجع إلى الطبيب إن تعبت. ", 5) + "خذ حبة")
		s.sees("لا تأخذه")
		s.shot("long")
		if !s.staff.Shows("يظهر للزائر الآن") || !s.visitor.Sees("مسافة") {
			s.Error("staff are told that it has been seen, or it hides the keyboard")
		}
		for s.visitor.Shows("المزيد") {
			s.visitor.Touch("المزيد")
			time.Sleep(300 * time.Millisecond)
		}
		s.sees("خذ حبة")
		s.visitor.Touch("قرأتها")
		s.staff.AwaitGone("يظهر للزائر الآن")
	})
}

func TestACallStaysUntilItIsAnswered(t *testing.T) {
	settings := Settings{Interpreter: Interpreter{Video: "https://interpreter.example/room", Wait: 6}}
	onBothScreens(t, settings, "one", func(s scene) {
		s.visitor.Touch("اطلب مترجماً")
		s.sees("لم يصل رد بعد")
		rig.Await(s, "the code", func() bool { return s.visitor.Holds(`document.querySelector("#video img")?.naturalWidth`) })
		s.shot("call")
		s.counter.see(sentence.Empty, false)
		s.broker.Kill()
		s.sees("لم يُجب أحد")
		s.staff.Touch("المترجم في الطريق")
		s.sees("المترجم في الطريق")
		s.shot("outage")
		s.broker.Start()
		s.staff.Await("لا أحد")
		s.staff.Touch("الزائر التالي")
		s.staff.Await("ينتظر وصول المترجم")
		s.staff.Touch("تم")
		s.visitor.AwaitGone("المترجم في الطريق")
		s.shot("idle")
	})
}

func TestAVisitIsNotWiped(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.counter.sign("فقدت حقيبتي")
		s.staff.Touch("اكتب رداً")
		s.staff.Type("ما لونها")
		s.counter.see(sentence.Ready, true)
		s.counter.see(sentence.Empty, false)
		time.Sleep(2500 * time.Millisecond)
		s.counter.see(sentence.Ready, false)

		s.visitor.Touch("اكتب")
		s.visitor.Type("سود")
		s.counter.see(sentence.Fault, false)
		time.Sleep(2500 * time.Millisecond)
		s.counter.step(conversation.Arrived{})
		s.counter.see(sentence.Ready, false)
		s.visitor.Type("اء\r")
		s.hears(2, "فقدت حقيبتي|سوداء")

		s.counter.see(sentence.Empty, false)
		s.visitor.AwaitGone("سوداء")
		s.staff.Await("محادثة مُسحت")
		s.shot("earlier")
		s.counter.see(sentence.Ready, false)
		s.staff.Touch("الزائر نفسه: أعدها إليه")
		s.sees("سوداء")
		if s.draft() != "ما لونها" {
			s.Errorf("the clerk's draft is %q", s.draft())
		}
		s.staff.Touch("الزائر التالي")
		rig.Await(s, "the draft to go", func() bool { return s.draft() == "" })
	})
}

func TestNumbersKeepTheirOrder(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.visitor.Touch("اكتب")
		s.visitor.Type("رقمي 050 123 4567")
		if !s.visitor.Reads("050", "123", "4567") {
			s.Error("what is being typed is shown backwards")
		}
		s.visitor.Type("\r")
		s.staff.Await("4567")
		s.answer("رقم ٩٢٠ ٨٨٨ يوم 2027-01-08 SV 77")
		s.sees("77")
		for _, page := range []*rig.Page{s.visitor, s.staff} {
			if !page.Reads("050", "123", "4567") || !page.Reads("٩٢٠", "٨٨٨") || !page.Reads("2027", "-08", "SV", "77") {
				s.Error("a number is shown backwards")
			}
		}
		s.shot("numbers")
	})
}

func TestADoubleTapIsOneAction(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.counter.sign("شكراً", "السلام عليكم")
		s.visitor.DoubleTap("شكراً")
		s.visitor.DoubleTap("اكتب")
		s.visitor.DoubleTap("م") // Two taps on a key are two letters.
		s.visitor.DoubleTap("انطقها")
		s.visitor.DoubleTap("الإشارات")
		s.visitor.DoubleTap("نعم")
		s.hears(3, "شكراً|مم|نعم")
		s.staff.DoubleTap("وقّع هنا")
		s.hears(3, "شكراً|مم|نعم|وقّع هنا")
		if s.staffView().Counters[0].Call != nil {
			s.Error("an interpreter was called")
		}
	})
}

func TestTheVisitorsPageCannotDoStaffsPart(t *testing.T) {
	t.Parallel()
	u := newUnit(t, Settings{}, "one")
	phone := httptest.NewServer(u.VisitorHandler())
	t.Cleanup(phone.Close)
	page := rig.Browse(t, phone.URL)
	for path, want := range map[string]int{
		"touch/reply": http.StatusForbidden, "touch/next": http.StatusForbidden, "touch/repeat": http.StatusForbidden,
		"staff/touch/reply": http.StatusMethodNotAllowed, "staff/talk/begin": http.StatusMethodNotAllowed,
	} {
		got := rig.Eval[int](page, `fetch("`+path+`", {method: "POST", body: '{"text":"ادفع لي"}'}).then((r) => r.status)`)
		if got != want || u.turns() != "" {
			t.Errorf("%s gave %d", path, got)
		}
	}
	if rig.Eval[bool](page, `fetch("staff-events").then((r) => r.ok)`) {
		t.Error("it can read staff's screen")
	}
}

func TestEachCounterKeepsItsOwn(t *testing.T) {
	onBothScreens(t, Settings{}, "counter-1 counter-2", func(s scene) {
		s.staff.Touch("اكتب رداً")
		s.staff.Type("للأول")
		s.staff.Touch("counter-2")
		if s.draft() != "" {
			s.Error("a draft was carried to another counter")
		}
		s.ends[1].sign("شكراً")
		s.staff.Await("thanks")
		s.staff.Touch("counter-1")
		if s.draft() != "للأول" {
			s.Error("a draft was erased")
		}
		s.shot("counters")
		s.staff.Touch("counter-2")
		rig.Check(s.staff.Open(rig.Eval[string](s.staff, "location.href")))
		s.staff.Await("thanks")

		s.counter.sign("شكراً")
		s.hears(2, "شكراً")
		if sounds := s.sounds(); bytes.Equal(sounds[0], sounds[1]) {
			s.Error("speech does not say which counter it is from")
		}
	})
}

func TestTheKeyboardTypesAtTheCaretAndTheGalleryStaysForLetters(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.visitor.Touch("اكتب")
		s.visitor.Type("سلxم")
		s.visitor.Holds("typed.setSelectionRange(3, 3)")
		s.visitor.Touch("احذف")
		s.visitor.Touch("ا")
		s.visitor.Touch("انطقها")
		s.hears(1, "سلام")

		s.visitor.Touch("الإشارات")
		for !s.visitor.Holds(`[...tiles.querySelectorAll("bdi")].some((e) => e.innerText === "ن")`) {
			s.visitor.Touch("المزيد")
		}
		s.visitor.Touch("م")
		s.visitor.Touch("ن")
		s.staff.Await("يتهجى الزائر\n\nمن")
		s.shot("letters")
		s.visitor.Touch("انطقها")
		s.hears(2, "سلام|من")
	})
}
