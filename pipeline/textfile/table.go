package textfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
)

// Table returns the header and the rows of a CSV, TSV or Excel file, with their cells trimmed.
// The header is the first row that isHeader accepts: titles above it and empty rows are dropped.
// It is nil if there is none.
func Table(path string, in encoding.Encoding, isHeader func([]string) bool) (header []string, rows [][]string, err error) {
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return workbook(path, isHeader)
	}
	text, err := Read(path, in)
	if err != nil {
		return nil, nil, err
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for _, separator := range "\t,;|" { // the right one is that which reveals the header
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		all, err := reader.ReadAll()
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		if header, rows = split(all, isHeader); header != nil {
			break
		}
	}
	return header, rows, nil
}

func workbook(path string, isHeader func([]string) bool) (header []string, rows [][]string, err error) {
	book, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: MaxSize, UnzipXMLSizeLimit: MaxSize})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: not an Excel workbook that can be read: %w", path, err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		all, err := book.GetRows(sheet)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		if header, rows = split(all, isHeader); header != nil {
			break
		}
	}
	return header, rows, nil
}

func split(all [][]string, isHeader func([]string) bool) (header []string, rows [][]string) {
	for _, row := range all {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		switch {
		case !slices.ContainsFunc(row, func(cell string) bool { return cell != "" }):
		case header == nil && isHeader(row):
			header = row
		case header != nil && !slices.Equal(row, header):
			rows = append(rows, row)
		}
	}
	return header, rows
}
