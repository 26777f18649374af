package sentence

// What Bayan says at a visitor's touch.
var (
	Retraction  = notice("تنبيه: ليس هذا ما أشرت به", "تَنْبِيه. لَيْسَ هَذَا مَا أَشَرْتُ بِهِ", "That is not what I signed")
	Interpreter = notice("أحتاج إلى مترجم لغة إشارة", "أَحْتَاجُ إِلَى مُتَرْجِمِ لُغَةِ إِشَارَة", "I need a sign language interpreter")
)

func notice(text, speech, english string) Sentence {
	return Sentence{Outcome: Sure, Text: text, Speech: speech, English: english, Confidence: 1, Candidates: []Candidate{}}
}
