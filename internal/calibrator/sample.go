package main

import (
	"errors"
	"log"
	"slices"
	"sync"

	"bayan/internal/trial"
	"bayan/models/body"
	"bayan/pipeline/recognise"
)

// sample is one word that the decoder found.
type sample struct {
	candidates []recognise.Candidate
	right      int // the place of the right one, or -1
	weight     float64
}

// samplesOf decodes every study's lines.
func samplesOf(studies []study) ([]sample, error) {
	samples, failures := make([][]sample, len(studies)), make([]error, len(studies))
	var group sync.WaitGroup
	for i, s := range studies {
		group.Go(func() { samples[i], failures[i] = s.samples() })
	}
	group.Wait()
	return slices.Concat(samples...), errors.Join(failures...)
}

func (s study) samples() (all []sample, err error) {
	model, err := recognise.Load(s.book)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	for _, g := range s.groups {
		var samples []sample
		for _, line := range g.lines {
			stretches, err := model.Decode(&line.Sign)
			if err != nil {
				return nil, err
			}
			for _, stretch := range stretches {
				text := signedDuring(line, stretch)
				right := slices.IndexFunc(stretch.Candidates, func(c recognise.Candidate) bool { return c.Entry != nil && c.Entry.Text == text })
				samples = append(samples, sample{candidates: stretch.Candidates, right: right})
			}
		}
		log.Printf("%s, %s: %d words in %d lines", s.name, g.name, len(samples), len(g.lines))
		for i := range samples {
			samples[i].weight = s.weight * g.weight / float64(len(samples))
		}
		all = append(all, samples...)
	}
	return all, nil
}

// signedDuring returns the text of the sign that a stretch mostly covers. It returns none for a stretch
// that has swallowed a second sign, since to speak it would be to leave that one out.
func signedDuring(line trial.Line, stretch recognise.Stretch) string {
	if len(line.Spans) == 1 {
		return line.Texts[0]
	}
	const swallowed = 0.6 // of a sign
	from, to := stretch.Start*body.Rate, stretch.End*body.Rate
	var text string
	var most float64
	covered := 0
	for i, span := range line.Spans {
		overlap := min(to, float64(span.To)) - max(from, float64(span.From))
		if overlap > most {
			text, most = line.Texts[i], overlap
		}
		if overlap > swallowed*float64(span.To-span.From) {
			covered++
		}
	}
	if covered > 1 {
		return ""
	}
	return text
}
