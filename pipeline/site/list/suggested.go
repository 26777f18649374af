package list

import (
	"embed"
	"strings"

	"bayan/internal/problem"
	"bayan/models/phrasebook"
)

// These lists are model-written, and no Arabic speaker or signer has checked them.
//
//go:embed suggested
var suggested embed.FS

// Places are those that have suggested lists.
var Places = []string{"ministry", "classroom", "airport"}

// Suggested returns what visitors may say at one of them.
func Suggested(place string) (phrases []phrasebook.Phrase, err error) {
	rows, err := suggestedRows(place)
	for _, row := range rows {
		phrases = append(phrases, phrasebook.Phrase{Text: row[0], English: row[1]})
	}
	return phrases, err
}

// SuggestedReplies returns what staff may answer there.
func SuggestedReplies(place string) (replies []phrasebook.Reply, err error) {
	rows, err := suggestedRows(place + "-staff")
	for _, row := range rows {
		replies = append(replies, phrasebook.Reply{Text: row[0], English: row[1], Picture: cell(row, 2)})
	}
	return replies, err
}

// suggestedRows returns those below a list's title and its header.
func suggestedRows(name string) (rows [][]string, err error) {
	file, err := suggested.ReadFile("suggested/" + name + ".tsv")
	if err != nil {
		return nil, problem.New("there is no such list")
	}
	for line := range strings.Lines(string(file)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[2:], nil
}
