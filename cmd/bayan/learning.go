package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"bayan/pipeline/training/dataset"
	"bayan/pipeline/training/learn"
)

// learningFlags are what train and eval share.
type learningFlags struct {
	formatFlags
	segmentFlag
	Labels  []string `placeholder:"FILE" sep:"none" help:"A table of texts (CSV, TSV or xlsx), over the data set's own."`
	Outside []string `placeholder:"DATASET" sep:"none" help:"Other signs, which are then not taken for the entries that they resemble."`
	Seed    uint64   `default:"1" help:"The same seed and takes give the same phrasebook."`
	Steps   uint     `placeholder:"N" help:"Steps of tuning (default: by the number of entries)."`
	NoCache bool     `help:"Do not keep the landmarks of videos in the user's cache folder."`
}

// load finds the signs in data sets, and names the takes that are amiss.
func (f *learningFlags) load(ctx context.Context, dirs ...string) (*dataset.Set, error) {
	set, err := dataset.Scan(dirs, dataset.Options{Format: f.format(), Labels: f.Labels})
	if err != nil {
		return nil, err
	}
	waits, err := f.waits()
	if err != nil {
		return nil, err
	}
	var cache string
	if dir, err := os.UserCacheDir(); err == nil && !f.NoCache {
		cache = filepath.Join(dir, "bayan", "landmarks")
	}
	if err := set.Load(ctx, waits, cache, progress("reading takes", len(set.Takes))); err != nil {
		return nil, err
	}
	for _, take := range set.Takes {
		switch {
		case take.Err != nil:
			slog.Warn(fmt.Sprintf("%s: %v", take.Path, take.Err))
		case take.Sign() == nil:
			slog.Warn(take.Path + ": no signing was found")
		case len(take.Signs) > 1:
			slog.Warn(take.Path + ": the hands come to rest within it, and only its longest part is used")
		case take.Sign().Flaw != "":
			slog.Warn(take.Path + ": a counter would not speak it: " + take.Sign().Flaw)
		}
	}
	return set, nil
}

// loadSome is load for a flag that may be empty.
func (f *learningFlags) loadSome(ctx context.Context, paths []string) (*dataset.Set, error) {
	if len(paths) == 0 {
		return new(dataset.Set), nil
	}
	// The flags that describe the data set do not describe these.
	return (&learningFlags{segmentFlag: f.segmentFlag, NoCache: f.NoCache}).load(ctx, paths...)
}

// options returns training's, given a prefix for its progress bars.
func (f *learningFlags) options(ctx context.Context) (func(prefix string) learn.Options, error) {
	outside, err := f.loadSome(ctx, f.Outside)
	if err != nil {
		return nil, err
	}
	return func(prefix string) learn.Options {
		return learn.Options{Seed: f.Seed, Steps: int(f.Steps), Outside: outside, Progress: func(stage string, steps int) func() {
			return progress(prefix+stage, steps)
		}}
	}, nil
}
