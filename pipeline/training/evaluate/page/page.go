// Package page writes an evaluation as one HTML file that needs nothing beside it.
package page

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/google/renameio/v2"

	"bayan/pipeline/segment"
	"bayan/pipeline/training/evaluate"
)

//go:embed page.html
var source string

// mostInMatrix is as many entries as a confusion matrix can show and still be read.
const mostInMatrix = 60

// view is a report with the further sums that the page shows. The template calls its methods.
type view struct {
	Title string
	*evaluate.Report
}

// Write writes the page.
func Write(path, title string, report *evaluate.Report) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"percent": func(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) },
		"between": func(i evaluate.Interval) string { return fmt.Sprintf("%.1f–%.1f", 100*i[0], 100*i[1]) },
		"text":    func(entry string) string { return cmp.Or(report.Texts[entry], entry) },
	}).Parse(source)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := t.Execute(&page, view{title, report}); err != nil {
		return err
	}
	return renameio.WriteFile(path, page.Bytes(), 0o644)
}

type entryRow struct {
	evaluate.Tally
	Scores evaluate.Scores
}

func (v view) Entries() (rows []entryRow) {
	trials := map[string][]evaluate.Trial{}
	for _, t := range v.Trials {
		trials[t.Entry] = append(trials[t.Entry], t)
	}
	for _, tally := range evaluate.Tallies(v.Trials) {
		rows = append(rows, entryRow{tally, evaluate.Score(trials[tally.Entry], nil)})
	}
	slices.SortStableFunc(rows, func(a, b entryRow) int { return cmp.Compare(a.F1(), b.F1()) })
	return rows
}

type confusion struct {
	Signed, Guessed string
	Count           int
	Share           float64 // of the takes of what was signed
}

func (v view) counts() map[[2]string]int {
	counts := map[[2]string]int{}
	for _, t := range v.Trials {
		counts[[2]string{t.Entry, t.Guess()}]++
	}
	return counts
}

// Matrix has a row and a column for each entry or, in a large set, for those with the lowest F1.
func (v view) Matrix() (rows [][]confusion) {
	entries, counts := v.Entries(), v.counts()
	entries = entries[:min(len(entries), mostInMatrix)]
	slices.SortFunc(entries, func(a, b entryRow) int { return cmp.Compare(a.Entry, b.Entry) })
	for _, signed := range entries {
		var row []confusion
		for _, guessed := range entries {
			n := counts[[2]string{signed.Entry, guessed.Entry}]
			row = append(row, confusion{signed.Entry, guessed.Entry, n, float64(n) / float64(max(signed.Takes, 1))})
		}
		rows = append(rows, row)
	}
	return rows
}

func (v view) Confused() (pairs []confusion) {
	for pair, n := range v.counts() {
		if pair[0] != pair[1] && pair[1] != "" {
			pairs = append(pairs, confusion{Signed: pair[0], Guessed: pair[1], Count: n})
		}
	}
	slices.SortFunc(pairs, func(a, b confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Signed, b.Signed), cmp.Compare(a.Guessed, b.Guessed))
	})
	return pairs[:min(len(pairs), 12)]
}

// Failures are the takes that were spoken wrong, and then those whose entry did not come first.
func (v view) Failures() (failed []evaluate.Trial) {
	for _, t := range slices.Concat(v.Trials, v.Unknown) {
		if t.Spoken == evaluate.SpokenWrong {
			failed = append(failed, t)
		}
	}
	for _, t := range v.Trials {
		if !t.Right && t.Spoken != evaluate.SpokenWrong {
			failed = append(failed, t)
		}
	}
	return failed
}

// Lengths scores the takes by how long their sign lasts.
func (v view) Lengths() (rows []evaluate.Fold) {
	names := []string{"a photo, or nothing found", "up to 1 s", "1 to 2 s", "2 to 3 s", "3 to 5 s", "over 5 s"}
	groups := make([][]evaluate.Trial, len(names))
	for _, t := range v.Trials {
		group, _ := slices.BinarySearch([]float64{0, 1, 2, 3, 5}, t.Seconds)
		groups[group] = append(groups[group], t)
	}
	for i, trials := range groups {
		if trials != nil {
			rows = append(rows, evaluate.Fold{Name: names[i], Scores: evaluate.Score(trials, nil)})
		}
	}
	return rows
}

type latency struct{ Median, Slow, Rest time.Duration }

func (v view) Latency() latency {
	times := []time.Duration{0}
	for _, t := range v.Trials {
		if t.Latency > 0 {
			times = append(times, t.Latency.Round(10*time.Microsecond))
		}
	}
	slices.Sort(times)
	return latency{times[len(times)/2], times[len(times)*95/100], time.Duration(v.Segment.Rest * float64(time.Second))}
}

type cutting struct {
	segment.Settings
	Default         bool
	None, One, More float64
}

// Cuttings says how many segments the takes give, under each of several settings.
func (v view) Cuttings() (rows []cutting) {
	clips := slices.DeleteFunc(slices.Clone(v.Trials), func(t evaluate.Trial) bool { return t.Cuts == nil })
	for i, settings := range v.Segment.Variations() {
		share := func(segments int) float64 {
			return evaluate.Fraction(clips, func(t *evaluate.Trial) bool { return min(t.Cuts[i], 2) == segments })
		}
		if len(clips) > 0 {
			rows = append(rows, cutting{settings, settings == v.Segment, share(0), share(1), share(2)})
		}
	}
	return rows
}
