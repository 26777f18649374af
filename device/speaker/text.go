package speaker

import (
	"regexp"
	"strings"

	"bayan/internal/arabic"
)

// normalise rewrites what espeak-ng misreads: joined letter forms, stretched words, Eastern
// digits, and the brackets and control codes that it takes as commands.
func normalise(text string) string {
	words := strings.Fields(brackets.Replace(arabic.Plain(text)))
	return shaddaFirst.ReplaceAllString(strings.Join(words, " "), "$2$1")
}

var brackets = strings.NewReplacer("[", " ", "]", " ")

// Unicode sorts a vowel before a shadda, but espeak-ng doubles a letter only if the shadda comes first.
var shaddaFirst = regexp.MustCompile(`([\x{64B}-\x{650}])(\x{651})`)
