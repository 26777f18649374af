// Package trial sets up the trials that the calibrator is fitted on, and that accuracy is measured by:
// phrasebooks made from some people's recordings, and lines spliced from other people's.
package trial

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/site"
	"bayan/pipeline/training/augment"
	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// Load reads a data set, with the landmarks of its videos kept in the user's cache.
func Load(ctx context.Context, path string, labels ...string) (*dataset.Set, error) {
	set, err := dataset.Scan([]string{path}, dataset.Options{Labels: labels})
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	return set, set.Load(ctx, segment.Defaults, filepath.Join(cache, "bayan", "landmarks"), func() {})
}

// Only returns a set with the takes that are wanted.
func Only(set *dataset.Set, wanted func(*dataset.Take) bool) *dataset.Set {
	kept, _ := set.Split(func(t *dataset.Take) bool { return !wanted(t) })
	return kept
}

// By returns a set with the takes of some signers.
func By(set *dataset.Set, signers ...string) *dataset.Set {
	return Only(set, func(t *dataset.Take) bool { return slices.Contains(signers, t.Signer) })
}

// First splits off each signer's first few takes of each entry.
func First(set *dataset.Set, takes int) (first, rest *dataset.Set) {
	seen := map[[2]string]int{}
	rest, held := set.Split(func(t *dataset.Take) bool {
		seen[[2]string{t.Signer, t.Entry}]++
		return seen[[2]string{t.Signer, t.Entry}] <= takes
	})
	first = new(*rest)
	first.Takes = held
	return first, rest
}

// Teach returns a book with a lesson for each take of a set.
func Teach(book *phrasebook.Book, set *dataset.Set) (*phrasebook.Book, error) {
	book = book.Clone()
	for _, take := range set.Takes {
		sign := take.Sign()
		if sign == nil || sign.Motion == nil || sign.Flaw != "" {
			continue
		}
		taught := phrasebook.NewTake(take.Signer, sign.Motion, len(sign.Shakes) > 0)
		if _, err := site.Add(book, site.Words{Text: set.Text(take.Entry)}, []phrasebook.Take{taught}); err != nil {
			return nil, err
		}
	}
	return book, learn.Teach(book)
}

// Line is some signs in a row, with the text of each and its place. A sign from outside the phrasebook
// has no text.
type Line struct {
	feature.Sign
	Texts []string
	Spans []body.Span
}

// Singles returns a line for the longest sign of each take.
func Singles(set *dataset.Set) (lines []Line) {
	for _, take := range set.Takes {
		if sign := take.Sign(); sign != nil {
			lines = append(lines, Line{*sign, []string{set.Text(take.Entry)}, []body.Span{{To: max(len(sign.Motion), 1)}}})
		}
	}
	return lines
}

// Outside is Singles for a set of signs that are no entries.
func Outside(set *dataset.Set) []Line {
	lines := Singles(set)
	for i := range lines {
		lines[i].Texts = []string{""}
	}
	return lines
}

// Splice runs single signs together with the hands kept up, and with two to five postures of travel.
func Splice(d augment.Dice, singles ...Line) Line {
	var line Line
	var takes []body.Motion
	for _, single := range singles {
		takes = append(takes, single.Motion)
		line.Texts = append(line.Texts, single.Texts[0])
	}
	motion, spans := body.Join(func() int { return 2 + d.IntN(4) }, takes...)
	line.Sign, line.Spans = feature.SignOf(motion, false), spans
	return line
}

// Lines splices a number of lines, each of two to four different signs by one of a set's signers. If any
// outside signs are given, one of those takes the place of a sign in each line.
func Lines(d augment.Dice, set *dataset.Set, count int, outside []Line) (lines []Line) {
	unusable := func(l Line) bool { return l.Motion == nil || l.Flaw != "" }
	outside = slices.DeleteFunc(slices.Clone(outside), unusable)
	var signers [][]Line
	for _, signer := range set.Signers() {
		signers = append(signers, slices.DeleteFunc(Singles(By(set, signer)), unusable))
	}
	for i := range count {
		own, length := signers[i%len(signers)], 2+d.IntN(3)
		var signs []Line
		for _, place := range d.Perm(len(own)) {
			again := slices.ContainsFunc(signs, func(l Line) bool { return l.Texts[0] == own[place].Texts[0] })
			if !again && len(signs) < length {
				signs = append(signs, own[place])
			}
		}
		if len(outside) > 0 {
			signs[d.IntN(len(signs))] = augment.Pick(d, outside)
		}
		lines = append(lines, Splice(d, signs...))
	}
	return lines
}
