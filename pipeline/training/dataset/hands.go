package dataset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"bayan/internal/textfile"
	"bayan/models/body"
	"bayan/pipeline/feature"
)

// handRow is one hand of a landmark table.
type handRow struct {
	where, label, signer string
	hand                 body.Hand
	err                  error
}

// readHands reads a data set that is one table, with a hand's 21 points in each row.
func readHands(path string, format Format) ([]Take, error) {
	read := handsInTable
	if strings.EqualFold(filepath.Ext(path), ".json") {
		read = handsInJSON
	}
	rows, err := read(path, format)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("data set %s holds no hands", path)
	}
	// Some tables hold hands that were centred on the wrist and all turned the same way. Those
	// that hold fractions of a picture are mostly from webcams.
	turned, aspect := true, 1.0
	first := slices.IndexFunc(rows, func(r handRow) bool { return r.err == nil })
	for _, row := range rows {
		if wrist := row.hand[body.HandWrist]; row.err == nil {
			axis := row.hand[body.MiddleKnuckle].Sub(wrist).Unit()
			turned = turned && axis.Distance(rows[first].hand[body.MiddleKnuckle].Unit()) < 0.02
			if wrist.X > 0 && wrist.X < 1 {
				aspect = 4.0 / 3
			}
		}
	}
	stretch := float32(cmp.Or(format.Aspect, aspect))
	takes := make([]Take, len(rows))
	for i, row := range rows {
		takes[i] = Take{Path: path + ":" + row.where, Signer: row.signer, Entry: row.label, Err: row.err}
		if row.err == nil {
			hand := row.hand.Map(func(p body.Point) body.Point { return body.Point{X: p.X * stretch, Y: p.Y} })
			takes[i].Signs = []feature.Sign{{Photo: &feature.Shape{Hand: hand, Turned: turned}}}
		}
	}
	return takes, nil
}

// setHand fills the row's hand from x and y, or x, y and z, for each point.
func (r *handRow) setHand(values []float64) {
	per := len(values) / body.HandPoints
	if per < 2 || per > 3 || len(values)%body.HandPoints != 0 {
		r.err = fmt.Errorf("it has %d values, not 42 or 63", len(values))
		return
	}
	for i := range r.hand {
		r.hand[i] = body.Point{X: float32(values[per*i]), Y: float32(values[per*i+1])}
	}
	if size := float64(r.hand.Size()); !r.hand.Found() || math.IsNaN(size) || math.IsInf(size, 0) {
		r.err = errors.New("its points are not a hand")
	}
}

// handsInJSON reads an object with a list of hands for each label.
func handsInJSON(path string, _ Format) (rows []handRow, err error) {
	text, err := textfile.Read(path, encoding.Nop)
	if err != nil {
		return nil, err
	}
	var hands map[string][][]float64
	if err := json.Unmarshal(text, &hands); err != nil {
		return nil, fmt.Errorf(`%s is not of the form {"label": [[x, y, ...], ...]}: %w`, path, err)
	}
	for _, label := range slices.Sorted(maps.Keys(hands)) {
		for i, values := range hands[label] {
			row := handRow{where: fmt.Sprintf("%s[%d]", label, i), label: label}
			row.setHand(values)
			rows = append(rows, row)
		}
	}
	return rows, nil
}

var (
	labelHeading  = regexp.MustCompile(`(?i)^(class|label|letter|sign)$`)
	signerHeading = regexp.MustCompile(`(?i)^(signer|source|user)$`)
	pointNumber   = regexp.MustCompile(`\d+`)
	// The headings of a coordinate are such as x0, y_12 and landmark_3_x.
	axisHeadings = [2]*regexp.Regexp{regexp.MustCompile(`(?i)^x[ _]?\d+$|\d[ _]?x$`), regexp.MustCompile(`(?i)^y[ _]?\d+$|\d[ _]?y$`)}
)

func handsInTable(path string, format Format) (rows []handRow, err error) {
	var axes [2][]int
	header, cells, err := format.table(path, func(row []string) bool {
		axes = [2][]int{}
		for i, heading := range row {
			for axis, pattern := range axisHeadings {
				if pattern.MatchString(heading) {
					axes[axis] = append(axes[axis], i)
				}
			}
		}
		return len(axes[0]) == body.HandPoints && len(axes[1]) == body.HandPoints && slices.ContainsFunc(row, labelHeading.MatchString)
	})
	if err != nil {
		return nil, err
	}
	if header == nil {
		return nil, fmt.Errorf("%s is not a folder, or a table with a column named label or class and the x and y of 21 points", path)
	}
	number := func(column int) int {
		n, _ := strconv.Atoi(pointNumber.FindString(header[column])) // each heading matched with digits
		return n
	}
	for _, columns := range axes {
		slices.SortStableFunc(columns, func(a, b int) int { return number(a) - number(b) })
	}
	label, signer := slices.IndexFunc(header, labelHeading.MatchString), slices.IndexFunc(header, signerHeading.MatchString)
	for i, cell := range cells {
		cell = append(cell, make([]string, max(len(header)-len(cell), 0))...)
		row := handRow{where: "row " + strconv.Itoa(i+1), label: cell[label]}
		if row.label == "" {
			return nil, fmt.Errorf("%s: %s under the header has no label", path, row.where)
		}
		if signer >= 0 {
			row.signer = cell[signer]
		}
		var values []float64
		for j := range 2 * body.HandPoints {
			text := cell[axes[j%2][j/2]]
			value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // no coordinate has thousands
			if values = append(values, value); err != nil {
				row.err = fmt.Errorf("%q is not a number", text)
			}
		}
		if row.err == nil {
			row.setHand(values)
		}
		rows = append(rows, row)
	}
	return rows, nil
}
