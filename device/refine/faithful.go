package refine

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
)

// ErrUnfaithful is for an answer that may say something that was not signed.
var ErrUnfaithful = errors.New("the model's answer changed the meaning, and was dropped")

var (
	// joiners are all the words that may be added.
	joiners = strings.Fields("في إلى على أن")
	// fixed are the negations and the numbers.
	fixed = regexp.MustCompile(`\p{Nd}|^(لا|لم|لن|ما|ليس|لست|غير|بدون|دون|مش|مو|صفر|واحد|[اأإ]حد|[اإ]ثن|ثلاث|[اأ]ربع|خمس|ست|سبع|ثمان|تسع|عشر|مئ|مائ|[اأ]لف|مليون)(ة|ه|ي|ى|ا|ان|ين|ون|تان|تين)?$`)
	// verb matches the vowels with which a present verb begins, and nouns such as "right" do not.
	verb = regexp.MustCompile(`^ي(\x{64F}|\x{64E}[^و]\x{652})`)
)

// faithful returns a model's answer, without the vowels that could change a word unseen, if it is
// the signed words in their order, each with no more than an article, a preposition or an inflection.
func faithful(words []*phrasebook.Entry, answer string) (string, error) {
	tokens := split(strings.TrimRight(answer, ". \n"))
	rest, self := tokens, false
	for _, e := range words {
		// A name is known by the capital of its English. With no English, any word may be one.
		name := e.English == "" || unicode.IsUpper([]rune(e.English)[0])
		for _, word := range split(e.Text) {
			forms := []string{word}
			if !name && !fixed.MatchString(word) {
				forms = append(forms, word+"ا", "ال"+word, "بال"+word, "لل"+word)
				if stem, ok := strings.CutPrefix(word, "ي"); ok && self && verb.MatchString(e.Speech) {
					forms = append(forms, strings.Replace("أ"+stem, "أأ", "آ", 1))
				}
			}
			if len(rest) > 1 && rest[0] != word && slices.Contains(joiners, rest[0]) {
				rest = rest[1:]
			}
			if len(rest) == 0 || !slices.Contains(forms, rest[0]) || rest[0] != word && fixed.MatchString(rest[0]) {
				return "", ErrUnfaithful
			}
			rest, self = rest[1:], word == "أنا" || self && word == "لا" // only then may a verb go into the first person
		}
	}
	if len(rest) > 0 {
		return "", ErrUnfaithful
	}
	return strings.Join(tokens, " "), nil
}

func split(text string) []string {
	return strings.Fields(strings.ReplaceAll(arabic.Unvowelled(text), "،", ""))
}
