package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/conversation"
)

const (
	interpreter = "أحتاج إلى مترجم لغة إشارة"
)

// arrive starts a counter with a visitor at it.
func arrive(t *testing.T, config string) (*desk, *rig.Stage, func() string) {
	t.Parallel()
	s, stage := newDesk(t, config), rig.NewStage(t, 1)
	stop := s.start("--source", stage.URL)
	s.page.Await("قف أمام الكاميرا")
	stage.Set(0, body.Resting)
	s.page.Await("جاهز")
	return s, stage, stop
}

func TestAWholeVisit(t *testing.T) {
	s, stage, stop := arrive(t, "")
	visitor, staff, greeting := s.page, s.staff(), rig.Demos()[0]
	s.sign(stage, 0, greeting, "قيلت بصوت مسموع")
	staff.Await(greeting.English)
	visitor.Shot("visitor")

	doubtful := starterEntry(func(e phrasebook.Entry) bool { return e.Doubtful })
	s.sign(stage, 0, doubtful, "أيها تقصد")
	rig.Await(t, "the choices to play", func() bool { return visitor.Holds(`document.querySelector("#choices img")?.naturalWidth`) })
	if visitor.Shot("choices"); staff.Shows(doubtful.Text) {
		t.Error("staff see a guess")
	}
	stage.Set(0, body.Resting, greeting.Guide.At(0.5)) // the reach for the screen, which is no sign
	visitor.Await("أنزل يديك")
	visitor.Touch(doubtful.Text)
	stage.Set(0, figure.Perform(greeting.Guide)[15:]...)
	s.hear(greeting.Text, doubtful.Text)

	visitor.Touch("ليس هذا ما أشرت به")
	retraction := "تنبيه: ليس هذا ما أشرت به: «" + doubtful.Text + "»"
	s.hear(greeting.Text, doubtful.Text, retraction)
	staff.Await("سحبها الزائر")

	staff.Touch("شكراً")
	rig.Await(t, "the reply to be signed", func() bool { return visitor.Holds(`document.querySelector("#reply img")?.naturalWidth`) })
	visitor.Shot("reply")
	staff.Touch("اكتب رداً")
	staff.Type("ما اسمك؟\r")
	visitor.Await("ما اسمك؟")

	for i, letter := range []string{"م", "ن", "ن", "س"} {
		s.spell(stage, letter)
		staff.Await("يتهجى الزائر\n\n" + string([]rune("مننس")[:i+1]))
	}
	staff.Await("مننس")
	visitor.Shot("spelling")
	staff.Shot("staff")
	visitor.Touch("احذف س")
	staff.AwaitGone("مننس")
	s.hear(greeting.Text, doubtful.Text, retraction)
	visitor.Touch("انطقها")
	s.hear(greeting.Text, doubtful.Text, retraction, "منن")
	staff.Touch("أعد النطق")
	s.hear(greeting.Text, doubtful.Text, retraction, "منن", "?")

	stage.Set(0)
	visitor.AwaitGone("منن")
	staff.Await("محادثة مُسحت من شاشة الزائر")
	if output := stop(); strings.Contains(output, "منن") || strings.Contains(output, "اسمك") {
		t.Errorf("the conversation is in the log: %s", output)
	}
}

func TestLongAVisitorWhoIsNotUnderstood(t *testing.T) {
	isLong(t)
	s, stage, _ := arrive(t, "")
	visitor, staff := s.page, s.staff()
	visitor.Touch("English")
	for range 2 {
		stage.Sign(0, figure.Fidget())
	}
	visitor.Await("Try another way")
	visitor.Shot("help")
	visitor.Touch("Call an interpreter")
	staff.Await("الزائر يطلب مترجماً")
	staff.Shot("called")
	staff.Touch("تم")
	visitor.AwaitGone("has been asked for")

	visitor.Touch("العربية")
	visitor.Touch("الإشارات")
	visitor.Await("Saudi Sign Language")
	visitor.Shot("gallery")
	visitor.Touch("ابحث")
	for _, key := range "اسره" { // for أسرة
		visitor.Touch(string(key))
	}
	visitor.AwaitGone("شكراً")
	visitor.Shot("search")
	visitor.Touch("أسرة")

	visitor.Await("family")
	visitor.Touch("اكتب")
	visitor.Touch("ع")
	stage.Sign(0, rig.Demos()[0].Guide) // unseen behind the keyboard, and so not to be spoken
	visitor.Shot("keyboard")
	for _, key := range []string{"ABC", "مسافة", "a", "b", "احذف", "7", "انطقها"} {
		visitor.Touch(key)
	}
	s.hear(interpreter, "أسرة", "ع a7")
	visitor.AwaitGone("جرّب طريقة أخرى")

	staff.Touch("الزائر التالي")
	visitor.AwaitGone("a7")
	staff.AwaitGone("a7")
}

func TestLongAQueueAtASiteThatRequiresATouch(t *testing.T) {
	isLong(t)
	t.Parallel()
	s, stage, e := newDesk(t, "[compose]\nconfirm=true"), rig.NewStage(t, 2), rig.Demos()[1]
	staff := s.staff()
	s.start("--source", stage.URL)
	s.page.Await("قف أمام الكاميرا")
	stage.Set(0, body.Resting)
	s.page.Await("جاهز")
	stage.Set(1, body.Resting) // who waits
	s.sign(stage, 0, e, "هل هذا صحيح")
	s.page.Touch("انطقها")
	staff.Await(e.English)
	s.sign(stage, 0, e, "هل هذا صحيح")

	stage.Set(0)
	staff.Await("محادثة مُسحت من شاشة الزائر")
	s.page.Await("جاهز")
	s.page.AwaitGone(e.Text)
	s.sign(stage, 1, e, "هل هذا صحيح")
	s.page.Touch("انطقها")
	s.hear(e.Text, e.Text)
}

func TestLongWordsMakeALineThatAModelRefines(t *testing.T) {
	isLong(t)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question struct{ Messages []struct{ Content string } }
		rig.Check(json.NewDecoder(r.Body).Decode(&question))
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, strings.Replace(question.Messages[3].Content, " ", " في ال", 1))
	}))
	t.Cleanup(model.Close)
	s, stage, _ := arrive(t, "[compose]\npause=6\n[refine]\nurl='"+model.URL+"'")
	word := func(text string) phrasebook.Entry {
		return starterEntry(func(e phrasebook.Entry) bool { return e.Demo && e.Text == text })
	}
	for _, text := range []string{"يفكر", "يأكل", "شجاع"} {
		s.sign(stage, 0, word(text), text)
	}
	s.page.Touch("احذف يأكل")
	s.page.Await("يفكر في الشجاع")
	s.page.Shot("line")
	s.hear("يفكر في الشجاع")
	s.page.Await("الإشارات: يفكر شجاع")
	if all := s.sentences(); !all[0].Held || all[len(all)-1].Held {
		t.Errorf("each word must be published at once, as held: %+v", all)
	}
}

func TestFluentSigningIsNeverSpokenInPart(t *testing.T) {
	s, stage, _ := arrive(t, "")
	visitor, staff, line := s.page, s.staff(), rig.DemoLine()
	until := func(shown string, m body.Motion) {
		rig.Await(t, "the screen to show "+shown, func() bool {
			if visitor.Shows("امسح") { // Frames were dropped, and it was read otherwise.
				visitor.Touch("امسح")
			}
			stage.Sign(0, m)
			return visitor.Shows(shown)
		})
	}
	until("ستُنطق بعد لحظة", rig.Line(line...))
	var texts []string
	for _, e := range line {
		texts = append(texts, e.Text)
	}
	whole := strings.Join(texts, " ")
	s.hear(whole)
	if visits := strings.Join(s.spy.Heard("bayan/desk/visit"), ""); !strings.Contains(visits, `"preview":["`+line[0].Text+`"]`) {
		t.Error("the first word was not shown while the others were signed")
	}
	if all := s.sentences(); len(all[len(all)-1].Words) != len(line) {
		t.Errorf("the line was published as %+v", all[len(all)-1])
	}

	doubtful := starterEntry(func(e phrasebook.Entry) bool { return e.Doubtful })
	for !visitor.Holds(`document.querySelectorAll("#choices .chips > *").length == 2 && !document.querySelector(".chips > .gap:first-child")`) {
		until("ما الإشارة عند", rig.Line(line[0], doubtful))
	}
	visitor.Await(line[0].Text)
	visitor.Shot("gap")
	visitor.Touch("أعيد الإشارة")
	visitor.Await("لم أفهم الإشارة عند")
	visitor.Shot("unread")
	s.hear(whole)
	s.sign(stage, 0, line[1], "انطقها")
	visitor.Touch("انطقها")
	s.hear(whole, line[0].Text+" "+line[1].Text)

	stage.Turn(rig.Shaking)
	until("هززت رأسك", line[0].Guide)
	stage.Turn(nil)
	staff.Await("هزّ الزائر رأسه")
	visitor.Shot("shake")
	staff.Shot("staff-shake")
	visitor.Touch("امسح")
	staff.AwaitGone("هزّ الزائر رأسه")
	s.hear(whole, line[0].Text+" "+line[1].Text)
}

func TestLongEachPartMayRestart(t *testing.T) {
	isLong(t)
	s, stage, stop := arrive(t, "")
	staff, e := s.staff(), rig.Demos()[0]
	works := func() {
		t.Helper()
		s.page.Await("جاهز")
		staff.Await("زائر حاضر")
		staff.Touch("الزائر التالي")
		s.page.AwaitGone(e.Text)
		s.sign(stage, 0, e, "قيلت بصوت مسموع")
		staff.Await(e.English)
	}

	s.broker.Kill()
	staff.Await("انقطع الاتصال بجهاز الكاميرا")
	s.page.Await("الجهاز غير متصل")
	staff.Touch("انتظر من فضلك")
	s.page.Await("انتظر من فضلك")
	s.broker.Start()
	s.spy = s.broker.Spy()
	works()

	s.stopDisplay()
	staff.Await("انقطع الاتصال بوحدة العرض")
	s.startDisplay()
	works()

	stop()
	staff.Await("الجهاز غير متصل")
	s.page.Touch("اطلب مترجماً")
	staff.Await(interpreter)
	s.start("--source", stage.URL)
	staff.Await("الزائر يطلب مترجماً")
	works()

	var visit conversation.Draft
	heard := s.spy.Heard("bayan/desk/visit")
	rig.Check(json.Unmarshal([]byte(heard[0]), &visit))
	s.spy.Publish("bayan/desk/request/choose", fmt.Sprintf(`{"v":1,"txn":"late","visit":%q,"entry":%q}`, visit.ID, e.ID))
	rig.Await(t, "the refusal of an earlier visitor's touch", func() bool {
		return strings.Contains(strings.Join(s.spy.Heard("bayan/desk/response/choose"), ""), `"txn":"late","error":"that visitor has left"`)
	})
}
