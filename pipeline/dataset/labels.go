package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bayan/models/phrasebook"
	"bayan/pipeline/textfile"
)

// columns maps the headings that tables use, in lower case and letters only, to what they hold.
var columns = map[string]string{
	"id": "id", "signid": "id", "sentenceid": "id", "label": "id", "entry": "id", "الرقم": "id",
	"arabic": "text", "signarabic": "text", "sentence": "text", "text": "text", "النص": "text",
	"english": "english", "signenglish": "english",
	"speech": "speech", "kind": "kind",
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
	id = strings.Map(func(r rune) rune {
		switch {
		case r >= '٠' && r <= '٩':
			return r - '٠' + '0'
		case unicode.Is(unicode.Cf, r): // marks of direction, which cannot be seen
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(id))
	if digits := strings.TrimSuffix(strings.TrimSuffix(id, ".0"), ".00"); strings.Trim(digits, "0123456789") == "" {
		return cmp.Or(strings.TrimLeft(digits, "0"), "0")
	}
	return id
}

// labels are the rows of a table, by the key of their ids.
type labels map[string]phrasebook.Entry

func readLabels(path string) (labels, error) {
	header, rows, err := textfile.Table(path, func(row []string) bool {
		known := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return column(cell) == "" })
		return len(known) > 1 && slices.ContainsFunc(known, func(cell string) bool { return column(cell) == "id" })
	})
	if err != nil {
		return nil, err
	}
	if header == nil {
		return nil, fmt.Errorf("%s: no header row: it needs a column named id, and one named arabic, english, speech or kind", path)
	}
	table := labels{}
	for _, row := range rows {
		cells := map[string]string{}
		for i, cell := range row {
			if i < len(header) {
				cells[column(header[i])] = cmp.Or(cells[column(header[i])], norm.NFC.String(cell))
			} else if cell != "" {
				return nil, fmt.Errorf("%s: the row of %q has more cells than the header: put quotes round a text that holds the separator", path, row[0])
			}
		}
		if cells["id"] == "" {
			continue
		}
		e := phrasebook.Entry{Text: cells["text"], English: cells["english"], Speech: cells["speech"], Kind: phrasebook.Kind(strings.ToLower(cells["kind"]))}
		if old, twice := table[key(cells["id"])]; twice && old.Text != e.Text {
			return nil, fmt.Errorf("%s: id %s is both %q and %q", path, cells["id"], old.Text, e.Text)
		}
		table[key(cells["id"])] = e
	}
	return table, nil
}

// apply gives an entry whatever the table says of it.
func (l labels) apply(e *phrasebook.Entry) {
	row := l[key(e.ID)]
	e.Text, e.English = cmp.Or(row.Text, e.Text), cmp.Or(row.English, e.English)
	e.Speech, e.Kind = cmp.Or(row.Speech, e.Speech), cmp.Or(row.Kind, e.Kind)
}

// kindOf guesses the kind of an entry whose table does not give it.
func kindOf(text string) phrasebook.Kind {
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
