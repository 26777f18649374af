package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"bayan/models/phrasebook"
	"bayan/pipeline/dataset"
	"bayan/pipeline/evaluate"
	"bayan/pipeline/learn"
)

type eval struct {
	learningFlags
	Protocol   string `default:"loso" enum:"loso" help:"loso trains a fold for each signer."`
	Phrasebook string `placeholder:"FILE" help:"Only test this phrasebook, and train nothing."`
	Unknown    string `placeholder:"DATASET" help:"Signs outside the data set, none of which should be spoken."`
	JSON       bool   `name:"json" help:"Print one object of JSON."`
	Dataset    string `arg:"" help:"A folder of <signer>/<label>/<take>."`
}

func (c *eval) Run(ctx context.Context, out io.Writer) error {
	report, err := c.measure(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(out).Encode(report)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "fold\ttakes\taccuracy\ttop 3\tmacro F1\tspoken right\tspoken wrong\tunknown spoken\t")
	for _, f := range append(report.Folds, evaluate.Fold{Name: report.Protocol, Scores: report.Scores}) {
		fmt.Fprintf(table, "%s\t%d\t", f.Name, f.Takes)
		for _, fraction := range []float64{f.Accuracy, f.Top3, f.MacroF1, f.SpokenRight, f.SpokenWrong} {
			fmt.Fprintf(table, "%.1f%%\t", 100*fraction)
		}
		fmt.Fprintf(table, "%.0f of %d\t\n", f.UnknownSpoken*float64(f.UnknownTakes), f.UnknownTakes)
	}
	return table.Flush()
}

func (c *eval) measure(ctx context.Context) (*evaluate.Report, error) {
	set, err := c.load(ctx, c.Dataset)
	if err != nil {
		return nil, err
	}
	unknown := new(dataset.Set)
	if c.Unknown != "" {
		if unknown, err = c.load(ctx, c.Unknown); err != nil {
			return nil, err
		}
	}
	if c.Phrasebook != "" {
		book, err := phrasebook.Open(c.Phrasebook)
		if err != nil {
			return nil, err
		}
		return evaluate.Test(book, set, unknown.Takes)
	}
	return evaluate.LOSO(ctx, set, unknown.Takes, func(fold string) learn.Options { return c.options("without " + fold) })
}
