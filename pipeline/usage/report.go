package usage

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"bayan/internal/problem"
)

// The layouts of a period's name. Each is the start of the next.
const (
	YearLayout  = "2006"
	MonthLayout = "2006-01"
)

// Report is the figures of a month or a year, as the pages show them.
type Report struct {
	Period string `json:"period"`
	Total  Counts `json:"total"`
	// Steps has a row for each day of a month, or each month of a year.
	Steps []Row `json:"steps"`
	// Entries are in the order in which they are worth teaching again.
	Entries []EntryRow `json:"entries"`
	// A hub also gives a row for each of these.
	Sites    []Row `json:"sites,omitempty"`
	Counters []Row `json:"counters,omitempty"`
}

// Row is the counts of a day, a month or a place.
type Row struct {
	Name string `json:"name"`
	Counts
}

// EntryRow is those of an entry. Its text is empty if no phrasebook at hand has it.
type EntryRow struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	EntryCounts
}

// NewReport returns an empty one for a period such as 2027-01 or 2027, or for this month.
func NewReport(period string) (*Report, error) {
	r := &Report{Period: cmp.Or(period, time.Now().Format(MonthLayout)), Entries: []EntryRow{}}
	if first, err := time.Parse(MonthLayout, r.Period); err == nil {
		for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
			r.Steps = append(r.Steps, Row{Name: day.Format(time.DateOnly)})
		}
		return r, nil
	}
	first, err := time.Parse(YearLayout, r.Period)
	if err != nil {
		return nil, problem.New("the period must be a month such as 2027-01, or a year")
	}
	for month := range 12 {
		r.Steps = append(r.Steps, Row{Name: first.AddDate(0, month, 0).Format(MonthLayout)})
	}
	return r, nil
}

// Add counts a day or a month, and reports whether it is within the period.
func (r *Report) Add(date string, counts Counts) bool {
	at := slices.IndexFunc(r.Steps, func(step Row) bool { return strings.HasPrefix(date, step.Name) })
	if at >= 0 {
		r.Steps[at].Add(counts)
		r.Total.Add(counts)
	}
	return at >= 0
}

// SetEntries gives the report its entries' counts, with the text of each id.
func (r *Report) SetEntries(entries map[string]EntryCounts, texts map[string]string) {
	for id, counts := range entries {
		r.Entries = append(r.Entries, EntryRow{id, texts[id], counts})
	}
	slices.SortFunc(r.Entries, func(a, b EntryRow) int {
		return cmp.Or(b.trouble()-a.trouble(), b.Spoken-a.Spoken, strings.Compare(a.ID, b.ID))
	})
}

// WriteCSV writes one of the report's tables: "entries", "sites", "counters", or else its steps.
func (r *Report) WriteCSV(w io.Writer, table string) error {
	const byteOrderMark = "\ufeff" // Excel needs it to read UTF-8.
	var rows [][]string
	switch table {
	case "entries":
		rows = [][]string{append([]string{byteOrderMark + "id", "text"}, EntryCountNames...)}
		for _, e := range r.Entries {
			rows = append(rows, cells(e.Fields(), e.ID, e.Text))
		}
	case "sites":
		rows = countRows(byteOrderMark+"site", r.Sites)
	case "counters":
		rows = countRows(byteOrderMark+"counter", r.Counters)
	default:
		rows = countRows(byteOrderMark+"date", r.Steps)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func countRows(heading string, all []Row) [][]string {
	rows := [][]string{append([]string{heading}, CountNames...)}
	for _, row := range all {
		rows = append(rows, cells(row.Fields(), row.Name))
	}
	return rows
}

// cells puts an apostrophe before a text that a spreadsheet would take for a formula.
func cells(counts []*int, texts ...string) (row []string) {
	for _, text := range texts {
		if strings.IndexAny(text, "=+-@\t\r") == 0 {
			text = "'" + text
		}
		row = append(row, text)
	}
	for _, count := range counts {
		row = append(row, strconv.Itoa(*count))
	}
	return row
}
