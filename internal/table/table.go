// Package table reads the rows of CSV, TSV and Excel files, as people save them.
package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"

	"bayan/internal/problem"
	"bayan/internal/textfile"
)

// Reading is one sheet of a workbook, or a text under one separator.
type Reading struct {
	// Rows are those that are not empty, with their cells trimmed.
	Rows [][]string
	// Separator is zero for a sheet.
	Separator rune
	// Unclosed is set where a quotation mark was left open, and has run several lines together.
	Unclosed bool
}

// Read returns the header and the rows of a file. The header is the first row that isHeader accepts, and
// titles above it are dropped. It is nil if there is none.
func Read(path string, in encoding.Encoding, isHeader func([]string) bool) (header []string, rows [][]string, err error) {
	for reading, err := range Readings(path, in) { // The right one is that which reveals the header.
		if err != nil {
			return nil, nil, err
		}
		at := slices.IndexFunc(reading.Rows, isHeader)
		if at < 0 {
			continue
		}
		header = reading.Rows[at]
		isRepeat := func(row []string) bool { return slices.Equal(row, header) }
		return header, slices.DeleteFunc(reading.Rows[at+1:], isRepeat), nil
	}
	return nil, nil, nil
}

// Readings gives each sheet of an Excel file, or a text file under each separator in turn, the tab first.
// An error ends them.
func Readings(path string, in encoding.Encoding) iter.Seq2[Reading, error] {
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return sheets(path)
	}
	return func(yield func(Reading, error) bool) {
		text, err := textfile.Read(path, in)
		if err != nil {
			yield(Reading{}, err)
			return
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
		for _, separator := range "\t,;|" {
			if !yield(split(text, separator), nil) {
				return
			}
		}
	}
}

func split(text []byte, separator rune) Reading {
	parse := func(lazy bool) ([][]string, error) {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
		reader.TrimLeadingSpace = separator != '\t'
		return reader.ReadAll()
	}
	rows, err := parse(false)
	if err == nil {
		return Reading{Rows: tidy(rows), Separator: separator}
	}
	rows, _ = parse(true) // Lazy quotes admit any text.
	rows = tidy(rows)
	spansLines := func(row []string) bool { return strings.Contains(strings.Join(row, ""), "\n") }
	return Reading{rows, separator, slices.ContainsFunc(rows, spansLines)}
}

func sheets(path string) iter.Seq2[Reading, error] {
	unreadable := func(err error) error {
		return fmt.Errorf("%s: %w", path, problem.New("not an Excel workbook that can be read: %w", err))
	}
	return func(yield func(Reading, error) bool) {
		book, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: textfile.MaxSize, UnzipXMLSizeLimit: textfile.MaxSize})
		if err != nil {
			yield(Reading{}, unreadable(err))
			return
		}
		defer book.Close()
		for _, sheet := range book.GetSheetList() {
			rows, err := book.GetRows(sheet)
			if err != nil {
				yield(Reading{}, unreadable(err))
				return
			}
			if !yield(Reading{Rows: tidy(rows)}, nil) {
				return
			}
		}
	}
}

func tidy(rows [][]string) [][]string {
	for _, row := range rows {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" })
}
