package dataset

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bayan/internal/arabic"
	"bayan/models/phrasebook"
)

// columns maps the headings that tables use, in lower case and letters only, to what they hold.
var columns = map[string]string{
	"id": "id", "signid": "id", "sentenceid": "id", "label": "id", "الرقم": "id",
	"arabic": "text", "signarabic": "text", "arabictext": "text", "النص": "text",
	"sentence": "any text", "text": "any text",
	"english": "english", "signenglish": "english", "englishtext": "english",
	"entry": "entry", "speech": "speech", "kind": "kind", "recording": "recording", "gloss": "gloss",
}

func column(heading string) string {
	return columns[strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)]
}

// key is the form in which ids are compared. A spreadsheet turns 0293 into 293, or 293.0.
func key(id string) string {
	id = arabic.Key(id)
	if digits := strings.TrimSuffix(strings.TrimSuffix(id, ".0"), ".00"); strings.Trim(digits, "0123456789") == "" {
		return cmp.Or(strings.TrimLeft(digits, "0"), "0")
	}
	return id
}

// leftOut, in a table's entry column, keeps a label's takes out of the set.
const leftOut = "-"

// label is what the tables say of one. Its ID is from their entry column.
type label struct {
	phrasebook.Entry
	gloss string
}

// labels are the rows of a table, by the key of their ids.
type labels map[string]label

// tableName matches our own labels table, KArSL's and ArabSign's.
var tableName = regexp.MustCompile(`(?i)^(.*labels|.*groundtruth|sentences)\.(tsv|csv|txt|xlsx)$`)

// ownLabels reads the table at the top of a data set, if it has one.
func ownLabels(dir string, format Format) (table labels, path string, err error) {
	files, _ := os.ReadDir(dir) // a data set that is one file has none
	for _, file := range files {
		if name := file.Name(); !tableName.MatchString(name) || hidden(name) {
			continue
		}
		earlier, earlierPath := table, path
		path = filepath.Join(dir, file.Name())
		if table, err = readLabels(path, format); err != nil {
			return nil, "", err
		}
		for id, e := range earlier {
			if table[id].Text != e.Text {
				return nil, "", fmt.Errorf("%s and %s differ over id %s: keep one of them", earlierPath, path, id)
			}
		}
	}
	return table, path, nil
}

func readLabels(path string, format Format) (labels, error) {
	// ArabSign's ground truth is id, Arabic and gloss, whatever its header calls them.
	fixed := strings.Contains(strings.ToLower(filepath.Base(path)), "groundtruth")
	header, rows, err := format.table(path, func(row []string) bool {
		known := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return column(cell) == "" })
		return fixed && len(row) > 2 || len(known) > 1 && slices.ContainsFunc(known, func(cell string) bool { return column(cell) == "id" })
	})
	switch {
	case err != nil:
		return nil, err
	case header == nil:
		return nil, fmt.Errorf("%s: no header row: it needs a column named id, and one named arabic, english, speech, kind, gloss or entry", path)
	case fixed:
		rows, header = append(rows, header), append([]string{"id", "arabic", "gloss"}, make([]string, len(header)-3)...)
	}
	table := labels{}
	for _, row := range rows {
		cells := map[string]string{}
		for i, cell := range row {
			if column(header[min(i, len(header)-1)]) != "" && strings.ContainsAny(cell, "\n\t") {
				return nil, fmt.Errorf("%s: a cell in the row of %.20q runs over several lines: is a quotation mark left open?", path, row[0])
			}
			if i < len(header) {
				cells[column(header[i])] = cmp.Or(cells[column(header[i])], norm.NFC.String(cell))
			} else if cell != "" {
				return nil, fmt.Errorf("%s: the row of %q has more cells than the header: put quotes round a text that holds the separator", path, row[0])
			}
		}
		id, e := cells["id"], phrasebook.Entry{
			ID: cells["entry"], Kind: phrasebook.Kind(strings.ToLower(cells["kind"])),
			Text: cmp.Or(cells["text"], cells["any text"]), English: cells["english"], Speech: cells["speech"],
		}
		if old, twice := table[key(id)]; id != "" && twice && old.Text != e.Text {
			return nil, fmt.Errorf("%s: id %s is both %q and %q", path, id, old.Text, e.Text)
		}
		if strings.HasPrefix(e.Text, "??") {
			return nil, fmt.Errorf("%s: the Arabic of id %s was lost in saving, and is now %q: save the table as UTF-8", path, id, e.Text)
		}
		if name := cells["recording"]; name != "" { // as Windows or Linux writes a path, and within the table's folder
			if e.Recording, err = fs.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Clean(strings.ReplaceAll(name, `\`, "/"))); err != nil {
				return nil, fmt.Errorf("%s: the recording of id %s, which must be in or under this table's folder: %w", path, id, err)
			}
		}
		if id != "" {
			table[key(id)] = label{e, cells["gloss"]}
		}
	}
	return table, nil
}

// apply gives an entry whatever the table says of a label.
func (l labels) apply(e *label, id string) {
	row := l[key(id)]
	if row.Text != "" && row.Text != e.Text && e.Text != "" { // or one sentence would be shown, and another spoken
		e.English, e.Speech, e.Recording = "", "", nil
	}
	if row.Recording != nil {
		e.Recording = row.Recording
	}
	e.gloss = cmp.Or(row.gloss, e.gloss)
	e.ID, e.Kind = cmp.Or(row.ID, e.ID), cmp.Or(row.Kind, e.Kind)
	e.Text, e.English, e.Speech = cmp.Or(row.Text, e.Text), cmp.Or(row.English, e.English), cmp.Or(row.Speech, e.Speech)
}

// KindOf guesses the kind of an entry whose table does not give it.
func KindOf(text string) phrasebook.Kind {
	switch {
	case strings.TrimFunc(text, unicode.IsDigit) == "":
		return phrasebook.Digit
	case len([]rune(strings.Trim(text, "ـ"))) == 1:
		return phrasebook.Letter
	case strings.Contains(text, " "):
		return phrasebook.Sentence
	}
	return phrasebook.Word
}
