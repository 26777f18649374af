package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"bayan/pipeline/dataset"
	"bayan/pipeline/learn"
)

// learningFlags are what train and eval share.
type learningFlags struct {
	formatFlags
	Labels  []string `placeholder:"FILE" sep:"none" help:"A table of texts (CSV, TSV or xlsx), over the data set's own."`
	Seed    uint64   `default:"1" help:"The same seed and takes give the same phrasebook."`
	Steps   uint     `placeholder:"N" help:"Training steps (default: by the number of entries)."`
	NoCache bool     `help:"Do not keep the landmarks of videos in the user's cache folder."`
}

// load finds the signs in data sets, and names the takes that have none.
func (f *learningFlags) load(ctx context.Context, dirs ...string) (*dataset.Set, error) {
	set, err := dataset.Scan(dirs, dataset.Options{Format: f.format(), Labels: f.Labels})
	if err != nil {
		return nil, err
	}
	var cache string
	if dir, err := os.UserCacheDir(); err == nil && !f.NoCache {
		cache = filepath.Join(dir, "bayan", "landmarks")
	}
	if err := set.Load(ctx, cache, progress("reading takes", len(set.Takes))); err != nil {
		return nil, err
	}
	for _, take := range set.Takes {
		if take.Err != nil {
			slog.Warn(fmt.Sprintf("%s: %v", take.Path, take.Err))
		} else if take.Sign() == nil {
			slog.Warn(take.Path + ": no signing was found")
		}
	}
	return set, nil
}

func (f *learningFlags) options(what string) learn.Options {
	var advance func()
	return learn.Options{Seed: f.Seed, Steps: int(f.Steps), Progress: func(step, steps int, _ float64) {
		if step == 1 {
			advance = progress(what, steps)
		}
		advance()
	}}
}
