// Package arabic compares Arabic texts as people mean them, whichever way they were spelled.
package arabic

import (
	"strings"
	"unicode"
)

// variants are the letters that people write for one another.
var variants = strings.NewReplacer("أ", "ا", "إ", "ا", "آ", "ا", "ٱ", "ا", "ى", "ي", "ة", "ه", "ؤ", "و", "ئ", "ي")

// Words returns a text's words without their vowels, case and punctuation, and with one spelling for
// the letters that people write for one another. Other languages pass through it too.
func Words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf), r == 'ـ':
			return -1
		case r >= '٠' && r <= '٩':
			return r - '٠' + '0'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, text)
	return strings.Fields(variants.Replace(plain))
}

// Stem returns one of Words without its article.
func Stem(word string) string {
	const shortest = 2 // letters
	for _, article := range []string{"وال", "بال", "لل", "ال"} {
		stem, found := strings.CutPrefix(word, article)
		if found && len([]rune(stem)) >= shortest {
			return stem
		}
	}
	return word
}

// Stems is Words, each without its article.
func Stems(text string) []string {
	words := Words(text)
	for i, word := range words {
		words[i] = Stem(word)
	}
	return words
}
