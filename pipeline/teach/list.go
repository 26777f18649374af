package teach

import (
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"bayan/models/phrasebook"
	"bayan/pipeline/textfile"
)

// lists are model-written, and no Arabic speaker or signer has checked them.
//
//go:embed lists
var lists embed.FS

// Suggested returns the list for a "ministry", a "classroom" or an "airport".
func Suggested(place string) ([]phrasebook.Phrase, error) {
	file, err := lists.ReadFile("lists/" + place + ".tsv")
	if err != nil {
		return nil, errors.New("there is no such list")
	}
	var rows [][]string
	for line := range strings.Lines(string(file)) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return phrases(rows[2:], 0, 1) // below its title and its header
}

var (
	arabicHeading  = regexp.MustCompile(`(?i)^(arabic|arabic text|sentence|text|(ال)?عربية?|النص|الجملة|النص العربي)$`)
	englishHeading = regexp.MustCompile(`(?i)^(english|english text|translation|(ال|بال)?[إا]نجليزية?|الترجمة)$`)
	// pair is a line of CSV with no header: Arabic, and then English.
	pair = regexp.MustCompile(`^(.*?\p{Arabic}[^,;]*)[,;]\s*"?(\p{Latin}\P{Arabic}*?)"?$`)
)

// ReadList reads a table of sentences. Where no header names its columns, their letters tell the
// Arabic from the English.
func ReadList(path string) ([]phrasebook.Phrase, error) {
	header, rows, err := textfile.Table(path, encoding.Nop, func(row []string) bool { return slices.ContainsFunc(row, arabicHeading.MatchString) })
	if err != nil {
		return nil, err
	}
	if header != nil {
		for _, row := range rows {
			if len(row) > len(header) && strings.Join(row[len(header):], "") != "" {
				return nil, fmt.Errorf("the row of %.30q has more cells than the header: put quotes round a text that holds the separator", row[0])
			}
		}
		return phrases(rows, slices.IndexFunc(header, arabicHeading.MatchString), slices.IndexFunc(header, englishHeading.MatchString))
	}
	if header, rows, err = textfile.Table(path, encoding.Nop, func([]string) bool { return true }); err != nil {
		return nil, err
	}
	var sorted [][]string
	for _, row := range append([][]string{header}, rows...) {
		if cells := pair.FindStringSubmatch(strings.Join(row, "")); len(row) == 1 && cells != nil {
			row = cells[1:]
		}
		arabic := slices.IndexFunc(row, func(cell string) bool { return has(cell, unicode.Arabic) })
		english := slices.IndexFunc(row, func(cell string) bool { return has(cell, unicode.Latin) && !has(cell, unicode.Arabic) })
		if arabic >= 0 || sorted != nil { // or it is a title
			sorted = append(sorted, []string{cell(row, arabic), cell(row, english)})
		}
	}
	return phrases(sorted, 0, 1)
}

func has(text string, script *unicode.RangeTable) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) && unicode.IsLetter(r) })
}

func cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

func phrases(rows [][]string, arabic, english int) (list []phrasebook.Phrase, err error) {
	if len(rows) == 0 || len(rows) > phrasebook.MaxEntries {
		return nil, fmt.Errorf("the list has %d Arabic sentences, and the limits are 1 and %d", len(rows), phrasebook.MaxEntries)
	}
	for i, row := range rows {
		w := Words{Text: cell(row, arabic), English: cell(row, english)}.Clean()
		switch err := w.Check(); {
		case err != nil:
			return nil, fmt.Errorf("sentence %d: %w", i+1, err)
		case strings.HasPrefix(w.Text, "??"):
			return nil, fmt.Errorf("sentence %d: its Arabic was lost in saving: save the table as UTF-8 or xlsx", i+1)
		case strings.Contains(strings.TrimSpace(strings.Join(row, "")), "\n"):
			return nil, fmt.Errorf("sentence %d runs over several lines: is a quotation mark left open?", i+1)
		}
		list = append(list, phrasebook.Phrase{Text: w.Text, English: w.English})
	}
	return list, nil
}
