package display

import (
	"testing"

	"bayan/internal/rig"
	"bayan/pipeline/conversation"
	"bayan/pipeline/sentence"
)

func (s scene) fillBlank(reply, value string) {
	s.staff.Touch(reply)
	s.staff.Await("إغلاق")
	s.staff.Type(value[:len(value)-1])
	s.staff.Touch(value[len(value)-1:])
	s.staff.Shot("blank-staff-" + s.size)
	s.staff.Touch("أرسل")
}

func TestRenewingAnID(t *testing.T) {
	onBothScreens(t, Settings{}, "one", func(s scene) {
		s.shot("ready")
		s.counter.sign("أريد تجديد الهوية")
		s.sees("قيلت بصوت مسموع")
		s.staff.Touch(filmed)
		rig.Await(s, "the film to play", func() bool { return s.visitor.Holds(`document.querySelector(".film")?.dataset.frame > 5`) })
		s.shot("film")
		s.staff.Await("ظهر كاملاً للزائر · ومعه إشارته")

		s.fillBlank("الرسوم المبلغ ريال", "150")
		s.sees("150")
		s.shot("fee")
		s.visitor.Touch("قرأتها")
		s.counter.sign("نعم")
		s.sees("نعم")
		s.visitor.Touch("ليس هذا ما أشرت به")
		s.staff.Await("ليس هذا ما أشرت به: «نعم»")
		s.fillBlank("طلبك جاهز يوم التاريخ", "15/1")
		s.sees("15/1")
		s.counter.sign("شكراً")
		s.hears(4, "أريد تجديد الهوية|انتظر من فضلك|الرسوم 150 ريال|نعم|تنبيه: ليس هذا ما أشرت به: «نعم»|طلبك جاهز يوم 15/1|شكراً")
		s.shot("history")
		s.staff.Touch("الزائر التالي")
		s.visitor.AwaitGone("شكراً")
	})
}

func TestALostBag(t *testing.T) {
	onBothScreens(t, Settings{}, "airport", func(s scene) {
		s.counter.step(conversation.Signed{Sentence: sentence.Blank(sentence.Unknown, sentence.HandLost)})
		s.sees("لم أرَ يدك")
		s.shot("why")
		s.counter.sign("فقدت حقيبتي", "عندي سؤال")
		s.visitor.Touch("فقدت حقيبتي")
		s.staff.Await("فقدت حقيبتي")
		s.answer("ما رقم رحلتك؟")
		s.sees("ما رقم رحلتك؟")

		s.counter.see(sentence.Fault, false)
		s.sees("اكتب من فضلك")
		s.shot("fault")
		s.visitor.Touch("اكتب")
		s.sees("ما رقم رحلتك؟")
		s.visitor.Type("SV 1021\r")
		s.staff.Await("SV 1021")
		s.counter.see(sentence.Ready, false)
		s.answer("شكرا")
		rig.Await(s, "the reply to be signed", func() bool { return s.visitor.Holds(`document.querySelector("#reply img")?.naturalWidth`) })
		s.shot("signed")
		s.staff.Touch("أعد النطق")
		s.hears(3, "فقدت حقيبتي|ما رقم رحلتك؟|SV 1021|شكرا")
	})
}

func TestAPupilsQuestion(t *testing.T) {
	server := newTranscriber(t, "افتحوا الكتاب على الصفحة 12")
	onBothScreens(t, Settings{Transcribe: server.settings(talking, true)}, "classroom", func(s scene) {
		s.sees("الصفحة")
		s.sees("كتابة آلية")
		s.staff.Touch("كتابة آلية")
		s.counter.sign("عندي سؤال")
		s.staff.Await("عندي سؤال")
		s.counter.see(sentence.Empty, false)
		s.counter.step(conversation.Arrived{Unlike: true})
		s.counter.see(sentence.Ready, false)
		s.answer("تفضل")
		s.sees("تفضل")
		s.shot("class")
		if !s.visitor.Shows("عندي سؤال") || len(s.sounds()) != 1 {
			s.Error("the question was cleared, or a caption was spoken")
		}
		s.visitor.Touch("امسح الشاشة")
		s.visitor.AwaitGone("عندي سؤال")
	})
}
