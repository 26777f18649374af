package refine

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bayan/models/phrasebook"
)

// ErrUnfaithful is for an answer that may say something that was not signed.
var ErrUnfaithful = errors.New("the model's answer changed the meaning, and was dropped")

// These lists are in the spelling that plain gives.
var (
	// joiners are all the words that may be added.
	joiners = strings.Fields("في الي علي ان عن")
	// fixed are the negations and the numbers.
	fixed = regexp.MustCompile(`\p{Nd}|^(لا|لم|لن|ما|ليس|لست|غير|بدون|دون|مش|مو|صفر|واحد|احد|اثن|ثلاث|اربع|خمس|ست|سبع|ثمان|تسع|عشر|مئ|مائ|الف|مليون)(ه|ي|ا|ان|ين|ون|تان|تين)?$`)

	letters = strings.NewReplacer("أ", "ا", "إ", "ا", "آ", "ا", "ة", "ه", "ى", "ي", "ـ", "")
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
			word = plain(word)
			exact := name || fixed.MatchString(word)
			if len(rest) > 1 && !inflects(word, plain(rest[0]), exact, self) && slices.Contains(joiners, plain(rest[0])) {
				rest = rest[1:]
			}
			if len(rest) == 0 || !inflects(word, plain(rest[0]), exact, self) {
				return "", ErrUnfaithful
			}
			rest, self = rest[1:], self || word == "انا"
		}
	}
	if len(rest) > 0 {
		return "", ErrUnfaithful
	}
	return strings.Join(tokens, " "), nil
}

// inflects reports whether a token is a form of a word. After "I", a verb may go into the first person.
func inflects(word, token string, exact, self bool) bool {
	if exact || fixed.MatchString(token) {
		return token == word
	}
	stems := []string{word}
	if verb, ok := strings.CutPrefix(word, "ي"); ok && self {
		stems = append(stems, "ا"+strings.TrimPrefix(verb, "ا"))
	}
	for _, stem := range stems {
		for _, prefix := range []string{"", "ال", "بال", "لل"} {
			if ending, ok := strings.CutPrefix(token, prefix+stem); ok && (ending == "" || ending == "ا" && prefix == "") {
				return true
			}
		}
	}
	return false
}

func split(text string) []string {
	return strings.Fields(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '،' {
			return -1
		}
		return r
	}, text))
}

func plain(word string) string { return letters.Replace(word) }
