// Package list reads the sentences that a site wants to teach, from a table or from pasted text.
package list

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/internal/table"
	"bayan/models/phrasebook"
)

// List is what was read of a file.
type List struct {
	Phrases []phrasebook.Phrase
	// Skipped are the rows that had some text but no Arabic sentence, such as a title, and the heading of
	// a column that might have been taken for the English.
	Skipped []string
}

// Read reads every sheet of a workbook, or a text file. Letters tell the Arabic column from the English, and
// a header is needed only where there are several of either.
func Read(path string) (List, error) {
	var sheets, texts []table.Reading
	for reading, err := range table.Readings(path, encoding.Nop) {
		if err != nil {
			return List{}, err
		}
		if reading.Separator == 0 {
			sheets = append(sheets, reading)
		} else {
			texts = append(texts, reading)
		}
	}
	if texts != nil {
		best, err := bestReading(texts)
		if err != nil {
			return List{}, err
		}
		sheets = append(sheets, best)
	}
	var l List
	for _, sheet := range sheets {
		if err := l.add(sheet.Rows); err != nil {
			return List{}, err
		}
	}
	if len(l.Phrases) == 0 {
		return List{}, problem.New("the list has no Arabic sentences")
	}
	return l, nil
}

// add takes the sentences of one sheet.
func (l *List) add(rows [][]string) error {
	if len(l.Phrases)+len(rows) > 2*phrasebook.MaxEntries {
		return problem.New("the list has over %d sentences, which is the limit", phrasebook.MaxEntries)
	}
	title, header, rows := behead(rows)
	for _, row := range title {
		l.skip(row)
	}
	columns, err := findColumns(header, rows)
	if err != nil {
		return err
	}
	if heading := cell(header, columns.english); isRemark(heading) {
		l.skip([]string{heading})
		columns.english = -1
	}
	numbered := isNumbered(rows, columns.arabic)
	for _, row := range rows {
		text := arabic.Clean(cell(row, columns.arabic))
		if numbered {
			text = numbering.ReplaceAllString(text, "")
		}
		if isLost(text) {
			return errLost
		}
		if !isArabic(text) {
			l.skip(row)
			continue
		}
		e := phrasebook.Entry{ID: text, Kind: phrasebook.Sentence, Text: text, English: arabic.Clean(cell(row, columns.english))}
		if err := e.Check(); err != nil {
			return err
		}
		l.Phrases = append(l.Phrases, phrasebook.Phrase{Text: e.Text, English: e.English})
	}
	return nil
}

var errLost = problem.New(`its Arabic was lost in saving: in Excel, save it as "CSV UTF-8" or "Excel Workbook"`)

func (l *List) skip(row []string) {
	if text := arabic.Clean(strings.Join(row, " ")); text != "" {
		l.Skipped = append(l.Skipped, text)
	}
}

// numbering matches what stands before a sentence in a numbered or bulleted list.
var numbering = regexp.MustCompile(`^(\p{Nd}+ ?[.)–-]( |$)|[•*–-] )`)

func isNumbered(rows [][]string, column int) bool {
	count := 0
	for _, row := range rows {
		if numbering.MatchString(arabic.Clean(cell(row, column))) {
			count++
		}
	}
	return 2*count > len(rows)
}

func has(text string, script *unicode.RangeTable) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) && unicode.IsLetter(r) })
}

func isArabic(text string) bool { return has(text, unicode.Arabic) }

func isEnglish(text string) bool { return has(text, unicode.Latin) && !isArabic(text) }

// isLost reports whether a text was saved in an encoding that has no Arabic.
func isLost(text string) bool { return strings.HasPrefix(text, "??") }

func hasArabic(row []string) bool { return slices.ContainsFunc(row, isArabic) }

func cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}
