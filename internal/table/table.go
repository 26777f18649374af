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

	"bayan/internal/textfile"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
)

// Read returns the header and the rows of a CSV, TSV or Excel file, with their cells trimmed.
// The header is the first row that isHeader accepts: titles above it and empty rows are dropped.
// It is nil if there is none.
func Read(path string, in encoding.Encoding, isHeader func([]string) bool) (header []string, rows [][]string, err error) {
	for all, err := range Readings(path, in) { // the right one is that which reveals the header
		if err != nil {
			return nil, nil, err
		}
		if at := slices.IndexFunc(all, isHeader); at >= 0 {
			header = all[at]
			return header, slices.DeleteFunc(all[at+1:], func(row []string) bool { return slices.Equal(row, header) }), nil
		}
	}
	return nil, nil, nil
}

// Readings gives the rows that are not empty of each sheet of an Excel file, or of a text file
// under each separator in turn. An error ends them.
func Readings(path string, in encoding.Encoding) iter.Seq2[[][]string, error] {
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return sheets(path)
	}
	return func(yield func([][]string, error) bool) {
		text, err := textfile.Read(path, in)
		if err != nil {
			yield(nil, err)
			return
		}
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
		for _, separator := range "\t,;|" {
			reader := csv.NewReader(bytes.NewReader(text))
			reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
			reader.TrimLeadingSpace = separator != '\t'
			if all, err := reader.ReadAll(); !yield(tidy(path, all, err)) || err != nil {
				return
			}
		}
	}
}

func sheets(path string) iter.Seq2[[][]string, error] {
	return func(yield func([][]string, error) bool) {
		book, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: textfile.MaxSize, UnzipXMLSizeLimit: textfile.MaxSize})
		if err != nil {
			yield(nil, fmt.Errorf("%s: not an Excel workbook that can be read: %w", path, err))
			return
		}
		defer book.Close()
		for _, sheet := range book.GetSheetList() {
			if all, err := book.GetRows(sheet); !yield(tidy(path, all, err)) || err != nil {
				return
			}
		}
	}
}

func tidy(path string, rows [][]string, err error) ([][]string, error) {
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return slices.DeleteFunc(rows, func(row []string) bool {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		return !slices.ContainsFunc(row, func(cell string) bool { return cell != "" })
	}), nil
}
