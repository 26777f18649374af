package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"bayan/pipeline/site"
	"bayan/pipeline/training/evaluate"
	"bayan/pipeline/training/evaluate/page"
	"bayan/pipeline/training/learn"
)

type eval struct {
	learningFlags
	Protocol   string   `default:"loso" enum:"loso,fixed,kfold" help:"loso trains a fold for each signer; fixed holds one out; kfold is for sets without signers."`
	Signer     string   `placeholder:"NAME" help:"Whom fixed holds out (default: the set's test folders, or its last signer)."`
	Folds      int      `default:"5" help:"The folds of kfold."`
	Report     string   `placeholder:"DIR" help:"Write a page of results as DIR/index.html."`
	Phrasebook string   `placeholder:"FILE" help:"Only test this phrasebook, and train nothing."`
	Unknown    []string `placeholder:"DATASET" sep:"none" help:"Signs outside the data set, none of which should be spoken."`
	JSON       bool     `name:"json" help:"Print one object of JSON."`
	Dataset    string   `arg:"" help:"A folder of takes, or a table of hand landmarks."`
}

func (c *eval) Run(ctx context.Context, out io.Writer) error {
	if c.Report != "" {
		if err := os.MkdirAll(c.Report, 0o750); err != nil { // before the work, not after it
			return err
		}
	}
	report, err := c.measure(ctx)
	if err != nil {
		return err
	}
	if c.Report != "" {
		if err := page.Write(filepath.Join(c.Report, "index.html"), filepath.Base(c.Dataset), report); err != nil {
			return err
		}
	}
	if c.JSON {
		return json.NewEncoder(out).Encode(report)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "fold\ttakes\taccuracy\ttop 3\tmacro F1\tword error\tspoken right\tspoken wrong\tunknown spoken\t")
	for _, f := range append(report.Folds, evaluate.Fold{Name: report.Protocol, Scores: report.Scores}) {
		fmt.Fprintf(table, "%s\t%d\t", f.Name, f.Takes)
		for _, fraction := range []float64{f.Accuracy, f.Top3, f.MacroF1, f.WordError, f.SpokenRight, f.SpokenWrong} {
			fmt.Fprintf(table, "%.1f%%\t", 100*fraction)
		}
		fmt.Fprintf(table, "%.0f of %d\t\n", f.UnknownSpoken*float64(f.UnknownTakes), f.UnknownTakes)
	}
	if report.SignerDependent {
		fmt.Fprintln(table, "Signer-dependent: the tested signers were also trained on, so this says little of strangers.")
	}
	return table.Flush()
}

func (c *eval) measure(ctx context.Context) (*evaluate.Report, error) {
	set, err := c.load(ctx, c.Dataset)
	if err != nil {
		return nil, err
	}
	unknown, err := c.loadSome(ctx, c.Unknown)
	if err != nil {
		return nil, err
	}
	if c.Phrasebook != "" {
		book, err := site.Open(c.Phrasebook)
		if err != nil {
			return nil, err
		}
		return evaluate.Test(book, set, unknown)
	}
	var protocol evaluate.Protocol
	switch c.Protocol {
	case "fixed":
		protocol, err = evaluate.Fixed(set, c.Signer)
	case "kfold":
		protocol, err = evaluate.KFold(set, c.Folds)
	default:
		protocol, err = evaluate.LOSO(set)
	}
	if err != nil {
		return nil, err
	}
	options, err := c.options(ctx)
	if err != nil {
		return nil, err
	}
	return evaluate.Run(ctx, protocol, set, unknown, func(fold string) learn.Options { return options("fold " + fold + ": ") })
}
