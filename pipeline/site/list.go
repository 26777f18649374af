package site

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"bayan/internal/table"
	"bayan/models/phrasebook"
)

// lists are model-written, and no Arabic speaker or signer has checked them.
//
//go:embed lists
var lists embed.FS

// Suggested returns the list for a "ministry", a "classroom" or an "airport".
func Suggested(place string) ([]phrasebook.Phrase, error) {
	rows, err := suggested(place)
	if err != nil {
		return nil, err
	}
	return phrases(rows, 0, 1)
}

// suggested returns the rows of a list that is built in, below its title and its header.
func suggested(name string) (rows [][]string, err error) {
	file, err := lists.ReadFile("lists/" + name + ".tsv")
	if err != nil {
		return nil, errors.New("there is no such list")
	}
	for line := range strings.Lines(string(file)) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows[2:], nil
}

var (
	arabicHeading  = regexp.MustCompile(`(?i)^(ar|arabic.*|sentences?|phrases?|text|(ال|بال)?عربية?|النص.*|الجمل[ةه]?|العبار(ة|ات))$`)
	englishHeading = regexp.MustCompile(`(?i)^(en|english.*|translation|(ال|بال)?[إا]نجليزية?|الترجمة|المعنى)$`)
)

// ReadList reads a table of sentences. Its letters tell the Arabic column from the English, and a
// header is needed only where there are several of either.
func ReadList(path string) ([]phrasebook.Phrase, error) {
	var rows [][]string
	best := -1
	for reading, err := range table.Readings(path, encoding.Nop) {
		if err != nil {
			return nil, err
		}
		if fit := fitness(reading); fit > best {
			rows, best = reading, fit
		}
	}
	header, rows := behead(rows)
	for _, row := range rows {
		if header != nil && len(row) > len(header) && strings.Join(row[len(header):], "") != "" {
			return nil, fmt.Errorf("the row of %.30q has more cells than the header: put quotes round a text that holds the separator", row[0])
		}
	}
	arabic, err := column(header, rows, arabicHeading, "Arabic", func(cell string) bool { return has(cell, unicode.Arabic) || strings.HasPrefix(cell, "??") })
	if err != nil || arabic < 0 {
		return nil, cmp.Or(err, errors.New("the list has no Arabic sentences"))
	}
	english, err := column(header, rows, englishHeading, "English", func(cell string) bool { return has(cell, unicode.Latin) && !has(cell, unicode.Arabic) })
	if err != nil {
		return nil, err
	}
	return phrases(rows, arabic, english)
}

// fitness is highest for the reading in which most Arabic rows have several cells.
func fitness(rows [][]string) int {
	var arabic, several int
	for _, row := range rows {
		if has(strings.Join(row, ""), unicode.Arabic) {
			if arabic++; len(row) > 1 {
				several++
			}
		}
	}
	if 2*several < arabic { // a single column, with a comma here and there
		return 1
	}
	return 2 * several
}

// behead takes off a header and any title. A lone cell is a header only above all the sentences.
func behead(rows [][]string) (header []string, rest [][]string) {
	for i, row := range rows[:min(len(rows), 4)] {
		if slices.ContainsFunc(row, arabicHeading.MatchString) && (len(row) > 1 || i == 0) {
			return row, slices.DeleteFunc(rows[i+1:], func(other []string) bool { return slices.Equal(other, row) })
		}
	}
	for len(rows) > 0 && !has(strings.Join(rows[0], ""), unicode.Arabic) {
		rows = rows[1:]
	}
	return nil, rows
}

// column returns the one that holds texts of a language, or -1.
func column(header []string, rows [][]string, heading *regexp.Regexp, language string, is func(cell string) bool) (int, error) {
	var found []int
	for _, row := range rows {
		for i, cell := range row {
			if is(cell) && !slices.Contains(found, i) {
				found = append(found, i)
			}
		}
	}
	if len(found) == 0 {
		return -1, nil
	} else if len(found) > 1 {
		found = slices.DeleteFunc(found, func(i int) bool { return !heading.MatchString(cell(header, i)) })
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("several columns hold %s: put the header %s over the right one, and quotes round a text that holds the separator", language, strings.ToLower(language))
	}
	return found[0], nil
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
	if len(rows) > phrasebook.MaxEntries {
		return nil, fmt.Errorf("the list has %d sentences, and the limit is %d", len(rows), phrasebook.MaxEntries)
	}
	for i, row := range rows {
		w := Words{Text: cell(row, arabic), English: cell(row, english)}.Clean()
		switch err := w.Check(); {
		case err != nil:
			return nil, fmt.Errorf("sentence %d: %w", i+1, err)
		case strings.HasPrefix(w.Text, "??"):
			return nil, fmt.Errorf("sentence %d: its Arabic was lost in saving: save the table as UTF-8 or xlsx", i+1)
		case !strings.ContainsFunc(w.Text, func(r rune) bool { return unicode.Is(unicode.Arabic, r) || unicode.IsDigit(r) }):
			return nil, fmt.Errorf("sentence %d, %.30q, is not in Arabic", i+1, w.Text)
		case strings.Contains(strings.TrimSpace(strings.Join(row, "")), "\n"):
			return nil, fmt.Errorf("sentence %d runs over several lines: is a quotation mark left open?", i+1)
		}
		list = append(list, phrasebook.Phrase{Text: w.Text, English: w.English})
	}
	return list, nil
}
