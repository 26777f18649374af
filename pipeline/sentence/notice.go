package sentence

// What Bayan says at a visitor's touch.
var (
	Retraction  = Said("تنبيه: ليس هذا ما أشرت به", "تَنْبِيه. لَيْسَ هَذَا مَا أَشَرْتُ بِهِ", "That is not what I signed")
	Interpreter = Said("أحتاج إلى مترجم لغة إشارة", "أَحْتَاجُ إِلَى مُتَرْجِمِ لُغَةِ إِشَارَة", "I need a sign language interpreter")
)
