// Package arabic is the one place that decides when two texts are the same. Each of its forms leaves out more than
// the one before: Clean, Plain, Key and Words. Other languages pass through them too.
package arabic

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const tatweel = "ـ"

// Clean returns a text as it is stored: with no invisible marks or joined letter forms, and with single spaces.
func Clean(text string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, text)
	return strings.Join(strings.Fields(norm.NFKC.String(visible)), " ")
}

// Plain is Clean with no stretched letters, and in Western digits.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '٠' && r <= '٩':
			return '0' + r - '٠'
		case r >= '۰' && r <= '۹':
			return '0' + r - '۰'
		case r == '٫':
			return '.'
		case r == '٬':
			return -1
		}
		return r
	}, Clean(strings.ReplaceAll(text, tatweel, "")))
}

// Key is Plain in lower case. Texts with one key are one entry. Vowels count, since they tell words apart.
func Key(text string) string { return strings.ToLower(Plain(text)) }

// Unvowelled returns a text without its vowels.
func Unvowelled(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, text)
}

// variants are the letters that people write for one another.
var variants = strings.NewReplacer(
	"أ", "ا", "إ", "ا", "آ", "ا", "ٱ", "ا", "ى", "ي", "ی", "ي", "ک", "ك", "ة", "ه", "ؤ", "و", "ئ", "ي")

// Words returns those of a text's Key without their vowels and punctuation, and with one spelling for the
// letters that people write for one another.
func Words(text string) []string {
	return strings.FieldsFunc(variants.Replace(Unvowelled(Key(text))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Fold returns a text's Words as one string, by which names are compared. A text of no words is its Key.
func Fold(text string) string { return cmp.Or(strings.Join(Words(text), " "), Key(text)) }

// Matches reports whether each word of a search is found in some texts.
func Matches(search string, texts ...string) bool {
	all := Fold(strings.Join(texts, " "))
	for _, word := range Words(search) {
		if !strings.Contains(all, word) {
			return false
		}
	}
	return true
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
