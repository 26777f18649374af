package list

import (
	"regexp"
	"slices"
	"strings"

	"bayan/internal/arabic"
	"bayan/internal/problem"
	"bayan/internal/table"
)

// These match a heading as arabic.Fold gives it.
var (
	arabicHeading = regexp.MustCompile(`^(ar|arabic.*|(sentences?|phrases?|text)( in)?( arabic| ar)?|` +
		`(باللغه |اللغه )?(ال|بال)?عربيه?|(ال)?(نص|جمله?|عباره|عبارات|كلمه|كلمات)( (باللغه )?(ال|بال)?عربيه?)?)$`)
	englishHeading = regexp.MustCompile(`^(eng?|.*english.*|translations?|meaning|.*انجليزيه?|.*انكليزيه?|الترجمه|المعني)$`)
)

func isArabicHeading(cell string) bool { return arabicHeading.MatchString(arabic.Fold(cell)) }

func isEnglishHeading(cell string) bool { return englishHeading.MatchString(arabic.Fold(cell)) }

// behead splits off a header, and any title above it.
func behead(rows [][]string) (title [][]string, header []string, rest [][]string) {
	const deepest = 6 // rows
	for i, row := range rows[:min(len(rows), deepest)] {
		at := slices.IndexFunc(row, isArabicHeading)
		if at < 0 {
			continue
		}
		// Below other rows, one Arabic word may as well be an entry, unless the English beside it is a heading too.
		plain := i == 0 || !isArabic(row[at]) || strings.Contains(row[at], " ") || slices.ContainsFunc(row, isEnglishHeading)
		if plain || len(row) > len(rows[i-1]) || strings.HasPrefix(row[at], "الجمل") {
			isRepeat := func(other []string) bool { return slices.Equal(other, row) }
			return rows[:i], row, slices.DeleteFunc(slices.Clone(rows[i+1:]), isRepeat)
		}
	}
	return nil, nil, rows
}

// bestReading returns the one whose separator makes columns. With none, each line is one sentence, commas and all.
func bestReading(readings []table.Reading) (table.Reading, error) {
	best := readings[0]
	for _, r := range readings[1:] {
		if columnedRows(r.Rows) > columnedRows(best.Rows) {
			best = r
		}
	}
	if best.Unclosed {
		return best, problem.New("a sentence runs over several lines: is a quotation mark left open?")
	}
	if columnedRows(best.Rows) == 0 && isTight(best.Rows) {
		return best, errArabicColumns
	}
	return best, nil
}

// columnedRows counts the rows that have Arabic beside a cell that cannot be the rest of its sentence. It is zero
// if that is a minority, as it is where some sentences have a comma.
func columnedRows(rows [][]string) int {
	_, header, rows := behead(rows)
	if len(header) > 1 {
		return len(rows) + 1
	}
	all, columned := 0, 0
	for _, row := range rows {
		if !hasArabic(row) && !slices.ContainsFunc(row, isLost) {
			continue
		}
		all++
		if len(row) > 1 && (slices.ContainsFunc(row, isEnglish) || !isArabic(row[0]) || row[len(row)-1] == "") {
			columned++
		}
	}
	if 2*columned < all {
		return 0
	}
	return columned
}

// tight matches a separator with no space after it, which prose seldom has.
var tight = regexp.MustCompile(`[,;|][^\s\d]`)

// isTight reports whether some whole lines all look like rows of a table.
func isTight(rows [][]string) bool {
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(row []string) bool { return !tight.MatchString(row[0]) })
}

var (
	errArabicColumns  = problem.New("several columns hold Arabic: put the header arabic over the right one, and quotes round a text that holds the separator")
	errEnglishColumns = problem.New("several columns hold English: put the header english over the right one, and quotes round a text that holds the separator")
)

// columns are places in a row, or -1 for a language that no column has.
type columns struct{ arabic, english int }

func findColumns(header []string, rows [][]string) (c columns, err error) {
	var sentences [][]string
	for _, row := range rows {
		if header != nil && len(row) > len(header) && strings.Join(row[len(header):], "") != "" {
			return c, problem.New("the row of %.30q has more cells than the header: put quotes round a text that holds the separator", row[0])
		}
		if hasArabic(row) || slices.ContainsFunc(row, isLost) {
			sentences = append(sentences, row)
		}
	}
	var found bool
	c.arabic, found = column(header, sentences, isArabicHeading, func(cell string) bool { return isArabic(cell) || isLost(cell) })
	if !found {
		return c, errArabicColumns
	}
	c.english, found = column(header, sentences, isEnglishHeading, isEnglish)
	if !found {
		return c, errEnglishColumns
	}
	return c, nil
}

// isRemark reports whether a heading says that the English below it is no translation, as "Notes" does.
// A heading such as "Text" may stand over either language.
func isRemark(heading string) bool {
	return heading != "" && !isEnglishHeading(heading) && !isArabicHeading(heading)
}

// column returns the one that holds texts of a language, or -1. It fails if several do and no heading chooses.
func column(header []string, rows [][]string, isHeading, isText func(string) bool) (place int, ok bool) {
	var places []int
	for _, row := range rows {
		for i, text := range row {
			if isText(text) && !slices.Contains(places, i) {
				places = append(places, i)
			}
		}
	}
	if len(places) == 0 {
		return -1, true
	}
	if len(places) > 1 {
		places = slices.DeleteFunc(places, func(i int) bool { return !isHeading(cell(header, i)) })
	}
	if len(places) != 1 {
		return 0, false
	}
	return places[0], true
}
