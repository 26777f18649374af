package speaker

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const tatweel = 'ـ'

// normalise rewrites what espeak-ng misreads: joined letter forms, stretched words, Eastern
// digits, and the brackets and control codes that it takes as commands.
func normalise(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r >= '٠' && r <= '٩':
			return '0' + r - '٠'
		case r >= '۰' && r <= '۹':
			return '0' + r - '۰'
		case r == '٫':
			return '.'
		case r == tatweel, r == '٬', unicode.Is(unicode.Cf, r):
			return -1
		case r == '[', r == ']', unicode.IsControl(r):
			return ' '
		}
		return r
	}, norm.NFKC.String(text))
	return shaddaFirst.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$2$1")
}

// Unicode sorts a vowel before a shadda, but espeak-ng doubles a letter only if the shadda comes first.
var shaddaFirst = regexp.MustCompile(`([\x{64B}-\x{650}])(\x{651})`)
