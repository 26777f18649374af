package sentence

import "cmp"

// Interpreter is what Bayan says when a visitor calls for one.
var Interpreter = Said("أحتاج إلى مترجم لغة إشارة", "أَحْتَاجُ إِلَى مُتَرْجِمِ لُغَةِ إِشَارَة", "I need a sign language interpreter")

// SpeakerTrial is what it says when an installer tries the speaker.
var SpeakerTrial = Said("هذه تجربة للسماعة", "هَذِهِ تَجْرِبَةٌ لِلسَّمَّاعَة", "This is a test of the speaker")

// Retraction tells staff that a sentence was wrong, and which.
func Retraction(wrong, english string) Sentence {
	s := Said("تنبيه: ليس هذا ما أشرت به", "تَنْبِيه. لَيْسَ هَذَا مَا أَشَرْتُ بِهِ", "That is not what I signed")
	if wrong != "" {
		s.Text += ": «" + wrong + "»"
		s.Speech += ". الْجُمْلَةُ الْخَاطِئَةُ هِيَ: " + wrong
		s.English += ". The wrong sentence was: " + cmp.Or(english, wrong)
	}
	return s
}
